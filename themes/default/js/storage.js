/** What a learner's browser keeps: one versioned entry a key, apart from other sites on the same origin. */

import { root } from "./site.js";

export const VERSION = 1;
export const PREFIX = `coursegen:${root.pathname}:`;

/**
 * An entry's value, or undefined if it is missing or damaged.
 * @param {string} key @returns {any}
 */
export function read(key) {
  try {
    const entry = JSON.parse(localStorage.getItem(PREFIX + key) ?? "null");
    return entry?.version === VERSION ? entry.value : undefined;
  } catch {
    return undefined;
  }
}

/**
 * Stores a value, or removes it if undefined. If storage is blocked or full, `coursegen:storage-failed` fires.
 * @param {string} key @param {unknown} value @returns {boolean} whether it was stored
 */
export function write(key, value) {
  try {
    if (value === undefined) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify({ version: VERSION, value }));
    return true;
  } catch {
    document.dispatchEvent(new Event("coursegen:storage-failed"));
    return false;
  }
}
