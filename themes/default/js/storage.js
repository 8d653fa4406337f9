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
  document.dispatchEvent(new CustomEvent("coursegen:stored", { detail: key }));
  return isStored;
}

/** A page that Back or Forward has woken heard no `storage` events while it slept. @param {() => void} show */
function onOutsideChange(show) {
  addEventListener("storage", show);
  addEventListener("pageshow", (event) => event.persisted && show());
}

/** Calls `show` now, and after each change, in this tab or another. @param {() => void} show */
export function watch(show) {
  document.addEventListener("coursegen:stored", show);
  onOutsideChange(show);
  show();
}

/**
 * Calls `restore` if anything is stored under the keys, and whenever another page has changed one of them.
 * @param {string[]} keys @param {() => void} restore
 */
export function follow(keys, restore) {
  /** @type {Map<string, string>} */
  const seen = new Map();
  /** @param {string} key */
  const hasChanged = (key) => {
    const before = seen.get(key);
    seen.set(key, JSON.stringify(read(key)));
    return seen.get(key) !== before;
  };
  const catchUp = () => keys.filter(hasChanged).length && restore();
  document.addEventListener("coursegen:stored", (event) => {
    const key = /** @type {CustomEvent} */ (event).detail;
    if (keys.includes(key)) hasChanged(key);
  });
  onOutsideChange(catchUp);
  catchUp();
}
