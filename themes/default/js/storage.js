/** What a learner's browser keeps: one versioned entry a key, apart from other sites on the same origin. */

import { root } from "./site.js";

/** @typedef {{version: number, at: number, value: any}} Entry `at` is when it was written, in ms since 1970. */

export const VERSION = 1;
export const PREFIX = `coursegen:${root.pathname}:`;

/** What the browser refused to store, so that this page still works and can export it. @type {Map<string, Entry?>} */
export const unsaved = new Map();

/** @param {string} key @returns {Entry | null} null if it is missing or damaged */
export function readEntry(key) {
  try {
    const entry = unsaved.has(key) ? unsaved.get(key) : JSON.parse(localStorage.getItem(PREFIX + key) ?? "null");
    return entry?.version === VERSION ? entry : null;
  } catch {
    return null;
  }
}

/** @param {string} key @param {Entry | null} entry null removes it @returns {boolean} whether it was stored */
export function writeEntry(key, entry) {
  try {
    if (entry) localStorage.setItem(PREFIX + key, JSON.stringify(entry));
    else localStorage.removeItem(PREFIX + key);
    unsaved.delete(key);
    return true;
  } catch {
    unsaved.set(key, entry);
    return false;
  }
}

/** @param {string} key @returns {any} the entry's value, or undefined */
export const read = (key) => readEntry(key)?.value;

/**
 * Stores a value, or removes it if undefined. If storage is blocked or full, `coursegen:storage-failed` fires.
 * @param {string} key @param {unknown} value @returns {boolean} whether it was stored
 */
export function write(key, value) {
  const isStored = writeEntry(key, value === undefined ? null : { version: VERSION, at: Date.now(), value });
  if (!isStored) {
    document.dispatchEvent(new Event("coursegen:storage-failed"));
    import("./progress/warning.js");
  }
  document.dispatchEvent(new Event("coursegen:stored"));
  return isStored;
}

/** Calls `show` now, and after each change, in this tab or another. @param {() => void} show */
export function watch(show) {
  document.addEventListener("coursegen:stored", show);
  addEventListener("storage", show);
  addEventListener("pageshow", (event) => event.persisted && show());
  show();
}

/** Moves entries from a lesson's earlier ids, which the page lists. Where the present id has its own, both stay. */
export function followRenames() {
  for (const rename of document.querySelectorAll("[data-renamed]")) {
    for (const kind of ["finished", "quiz", "solved", "code"]) {
      const [before, now] = ["data-renamed", "data-to"].map((name) => `${kind}:${rename.getAttribute(name)}`);
      const entry = readEntry(before);
      if (entry && !readEntry(now) && writeEntry(now, entry)) writeEntry(before, null);
    }
  }
}

// Here, so that it comes before any script's first read.
followRenames();
