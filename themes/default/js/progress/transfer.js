/** Exports, imports and erases all that this site has stored. */

import { readEntry, VERSION, writeEntry } from "../storage.js";
import { presentKey, storedKeys } from "./keys.js";
import { isCodeInDispute, isLearnersKey, isSound, merge } from "./merge.js";

/** @typedef {import("../storage.js").Entry} Entry */
/** @typedef {{key: string, own: Entry, imported: Entry}} Dispute Two versions of an exercise's code. */

const FORMAT = "coursegen-progress";

const learnersKeys = () => storedKeys().filter(isLearnersKey);

export function exportText() {
  const entries = learnersKeys().flatMap((key) => {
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
  const entries = listed.filter(([key, entry]) => entry?.version === VERSION && isSound(key, entry));
  return { entries, skipped: listed.length - entries.length };
}

/**
 * Merges entries into storage. Where code differs, the browser's own stays, and the learner is to be asked.
 * @param {[string, Entry][]} entries @returns {{disputes: Dispute[], isStored: boolean}}
 */
export function importEntries(entries) {
  const disputes = [];
  let isStored = true;
  for (const [keyInFile, imported] of entries) {
    const key = presentKey(keyInFile);
    const own = readEntry(key);
    if (!isSound(key, own)) isStored = writeEntry(key, imported) && isStored;
    else if (isCodeInDispute(key, own, imported)) disputes.push({ key, own, imported });
    else isStored = writeEntry(key, merge(key, own, imported)) && isStored;
  }
  return { disputes, isStored };
}

/** @returns {boolean} whether all was removed */
export const erase = () =>
  learnersKeys()
    .map((key) => writeEntry(key, null))
    .every(Boolean);
