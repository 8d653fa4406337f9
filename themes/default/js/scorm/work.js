/** Stored entries that bits cannot hold, for whatever room is left in `cmi.suspend_data`. */

import { parseKey, storedKeys, withPlace } from "../progress/keys.js";
import { isSound } from "../progress/merge.js";
import { asResult } from "../progress/record.js";
import { course } from "../site.js";
import { read, readEntry, VERSION, writeEntry } from "../storage.js";

/** @typedef {import("./suspend.js").Plan} Plan */

/** The learner is warned if one of these is left out. */
const PRECIOUS = ["name", "code", "attempt"];
/** In the order in which they get room. `solved` and `quiz` are here too so that they outlast a new layout. */
const KINDS = [...PRECIOUS, "solved", "input", "undo", "card", "puzzle", "quiz", "answers", "verdict"];

/** Base64, since an LMS may mangle quotes, line breaks and all that is not ASCII. @param {unknown} value */
function encode(value) {
  const bytes = new TextEncoder().encode(JSON.stringify(value));
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")).replace(/=+$/, "");
}

/** @param {string} text @returns {any[]} empty if it is damaged */
function decode(text) {
  try {
    const bytes = Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
    return [...JSON.parse(new TextDecoder().decode(bytes))];
  } catch {
    return [];
  }
}

/** The lessons or assessments that an entry may belong to; none for a name or a card. @param {Plan} plan @param {string} kind */
function ownersOf(plan, kind) {
  if (kind === "name" || kind === "card") return null;
  return kind === "attempt" ? plan.assessments : plan.lessons;
}

/** With the plan's short key for its lesson, which outlasts a rename. @param {Plan} plan @param {string} key */
function shortKey(plan, key) {
  const { kind, place } = parseKey(key);
  const owner = ownersOf(plan, kind)?.find(({ id }) => `${course}/${id}` === place);
  return owner ? withPlace(key, owner.keys[0]) : key;
}

/** @param {Plan} plan @param {string} key */
function fullKey(plan, key) {
  const { kind, place } = parseKey(key);
  const owner = ownersOf(plan, kind)?.find(({ keys }) => keys.includes(place));
  return owner ? withPlace(key, `${course}/${owner.id}`) : key;
}

/** By kind, and the latest first within a kind. */
function keysByWorth() {
  const entries = storedKeys().map((key) => ({ key, rank: KINDS.indexOf(parseKey(key).kind), at: readEntry(key)?.at }));
  return entries
    .filter(({ rank }) => rank >= 0)
    .sort((one, other) => one.rank - other.rank || Number(other.at) - Number(one.at))
    .map(({ key }) => key);
}

/**
 * Only the verdicts, so that a long assessment fits. A finished attempt has left its result, and needs no room.
 * @param {string} key @returns {Record<string, number> | undefined}
 */
function shortAttempt(key) {
  const checked = Object.entries(read(key) ?? {}).filter(([, answer]) => answer?.isRight !== undefined);
  const best = asResult(read(`assessment:${parseKey(key).place}`));
  if (checked.length === best?.total) return undefined;
  return Object.fromEntries(checked.map(([id, answer]) => [id, Number(answer.isRight)]));
}

/** @param {unknown} verdicts */
function fullAttempt(verdicts) {
  const answers = Object.entries(verdicts ?? {}).map(([id, bit]) => [id, { at: Date.now(), isRight: Boolean(bit) }]);
  return Object.fromEntries(answers);
}

/** @param {string} key */
const isAttempt = (key) => parseKey(key).kind === "attempt";

/** @param {Plan} plan @param {number} room in characters */
export function packWork(plan, room) {
  let text = "";
  let isWorkLeftOut = false;
  for (const key of keysByWorth()) {
    const value = isAttempt(key) ? shortAttempt(key) : read(key);
    if (value === undefined) continue;
    const item = `${encode([shortKey(plan, key), value])},`;
    if (text.length + item.length <= room) text += item;
    else if (PRECIOUS.includes(parseKey(key).kind)) isWorkLeftOut = true;
  }
  return { text, isWorkLeftOut };
}

/** @param {Plan} plan @param {string} text */
export function unpackWork(plan, text) {
  // Times are not packed. These keep the order, and are older than anything done in this sitting.
  for (const [at, item] of text.split(",").reverse().entries()) {
    const [key, value] = decode(item);
    if (typeof key !== "string") continue;
    const entry = { version: VERSION, at, value: isAttempt(key) ? fullAttempt(value) : value };
    if (isSound(key, entry)) writeEntry(fullKey(plan, key), entry);
  }
}
