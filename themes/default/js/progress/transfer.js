/** Exports, imports and erases all that this site has stored. */

import { PREFIX, readEntry, unsaved, VERSION, writeEntry } from "../storage.js";
import { asResult, isBetter } from "./record.js";

/** @typedef {import("../storage.js").Entry} Entry */

const FORMAT = "coursegen-progress";
/** Display preferences belong to the device, so they are not among these. */
const LEARNERS_KEY = /^(?:name$|(?:finished|quiz|solved|code|visit|assessment|card):)/;

/** Those of damaged entries too. */
export function storedKeys() {
  const keys = new Set(unsaved.keys());
  try {
    for (const key of Object.keys(localStorage)) if (key.startsWith(PREFIX)) keys.add(key.slice(PREFIX.length));
  } catch {
    // Storage is blocked, so there is only what this page holds.
  }
  return [...keys].filter((key) => LEARNERS_KEY.test(key)).sort();
}

export function exportText() {
  const entries = storedKeys().flatMap((key) => {
    const entry = readEntry(key);
    return entry ? [[key, entry]] : [];
  });
  return JSON.stringify({ format: FORMAT, version: VERSION, entries: Object.fromEntries(entries) }, null, 1);
}

/**
 * An export's sound entries, and the number of others.
 * @param {string} text @returns {{entries: [string, Entry][], skipped: number} | "newer" | "foreign"}
 */
export function parseExport(text) {
  let file;
  try {
    file = JSON.parse(text);
  } catch {
    return "foreign";
  }
  if (file?.format !== FORMAT) return "foreign";
  if (file.version > VERSION) return "newer";
  if (file.version !== VERSION || !file.entries || typeof file.entries !== "object") return "foreign";
  const listed = Object.entries(file.entries);
  const entries = listed.filter(
    ([key, entry]) =>
      LEARNERS_KEY.test(key) &&
      entry?.version === VERSION &&
      Number.isFinite(entry.at) &&
      (key.startsWith("assessment:") ? asResult(entry.value) : entry.value !== undefined),
  );
  return { entries, skipped: listed.length - entries.length };
}

/** The better result wins for an assessment, and the later entry for all else. @param {[string, Entry]} imported */
export function wins([key, entry]) {
  const own = readEntry(key);
  if (!own) return true;
  return key.startsWith("assessment:") ? isBetter(entry.value, asResult(own.value)) : entry.at > (own.at || 0);
}

/** @param {[string, Entry]} imported */
export function replacesCode([key, entry]) {
  const own = key.startsWith("code:") && readEntry(key);
  return Boolean(own && JSON.stringify(own.value) !== JSON.stringify(entry.value));
}

/** @param {[string, Entry | null][]} entries @returns {boolean} whether all were stored */
export const writeAll = (entries) => entries.map(([key, entry]) => writeEntry(key, entry)).every(Boolean);

export const erase = () => writeAll(storedKeys().map((key) => [key, null]));
