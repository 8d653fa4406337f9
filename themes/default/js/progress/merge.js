/** Joins two devices' entries for one key. No rule here depends on which of the two comes first. */

import { asSchedule } from "../study/schedule.js";
import { parseKey } from "./keys.js";
import { asResult, isBetter, marksIn, quizValue } from "./record.js";

/** @typedef {import("../storage.js").Entry} Entry */

/** @param {any} value */
const isObject = (value) => value instanceof Object && !Array.isArray(value);
/** @param {any} value */
const isText = (value) => typeof value === "string";
/** @param {any} value */
const isFlag = (value) => typeof value === "boolean";
/** @param {any} value */
const isCode = (value) => isObject(value) && Object.values(value).every(isText);
/** @param {any} value */
const isAnswers = (value) => isObject(value) && Object.values(value).every((answer) => Number.isFinite(answer?.at));

/**
 * A tie goes by content, so that both devices make the same choice.
 * @template {{at: number}} Timed @param {Timed} one @param {Timed} other
 */
export function later(one, other) {
  if (one.at !== other.at) return one.at > other.at ? one : other;
  return JSON.stringify(one) > JSON.stringify(other) ? one : other;
}

/** @template {{at: number}} Timed @param {[string, Timed][]} records @returns {Map<string, Timed>} sorted by id */
function latestOfEach(records) {
  /** @type {Map<string, Timed>} */
  const latest = new Map();
  for (const [id, record] of records) latest.set(id, later(record, latest.get(id) ?? record));
  return new Map([...latest].sort(([one], [other]) => (one < other ? -1 : 1)));
}

/**
 * Makes a rule that keeps the entry that beats the other, or the later one if neither does.
 * @param {(one: Entry, other: Entry) => boolean} beats
 */
function preferring(beats) {
  return (/** @type {Entry} */ one, /** @type {Entry} */ other) => {
    if (beats(one, other)) return one;
    if (beats(other, one)) return other;
    return later(one, other);
  };
}

/** @param {Entry} one @param {Entry} other */
function mergeMarks(one, other) {
  const newer = later(one, other);
  const marks = latestOfEach([...marksIn(one), ...marksIn(other)]);
  return { ...newer, value: quizValue(newer.value, marks) };
}

/** @param {Entry} one @param {Entry} other */
function mergeAnswers(one, other) {
  const answers = latestOfEach([...Object.entries(one.value), ...Object.entries(other.value)]);
  return { ...later(one, other), value: Object.fromEntries(answers) };
}

/** @param {Entry} one @param {Entry} other */
function mergeFirstTries(one, other) {
  const tries = [...Object.entries(one.value), ...Object.entries(other.value)];
  const latestFirst = tries.sort(([, first], [, second]) => (later(first, second) === first ? -1 : 1));
  const earliest = [...new Map(latestFirst)].sort(([first], [second]) => (first < second ? -1 : 1));
  return { ...later(one, other), value: Object.fromEntries(earliest) };
}

/** @param {Entry} card @param {Entry} other */
function wasMissedSince(card, other) {
  const missed = card.value.box === 0 ? card.at : card.value.missed;
  return missed > other.at;
}

/** @param {Entry} card @param {Entry} other */
function isTruerSchedule(card, other) {
  const [isLapsed, isOtherLapsed] = [wasMissedSince(card, other), wasMissedSince(other, card)];
  return isLapsed === isOtherLapsed ? card.value.box > other.value.box : isLapsed;
}

/**
 * All that is the learner's. Display preferences belong to the device.
 * @type {Map<string, {isSound: (value: any) => unknown, merge: (one: Entry, other: Entry) => Entry}>}
 */
const KINDS = new Map(
  Object.entries({
    finished: { isSound: isFlag, merge: later },
    solved: { isSound: (value) => value === true, merge: later },
    visit: { isSound: isText, merge: later },
    name: { isSound: isText, merge: preferring((one, other) => one.value && !other.value) },
    quiz: { isSound: (value) => Array.isArray(value?.correct), merge: mergeMarks },
    answers: { isSound: isAnswers, merge: mergeAnswers },
    // Answers from two attempts would add up to a result that nobody got.
    attempt: { isSound: isAnswers, merge: later },
    "first-answers": { isSound: isAnswers, merge: mergeFirstTries },
    "first-attempt": { isSound: isAnswers, merge: mergeFirstTries },
    assessment: {
      isSound: (value) => isFlag(asResult(value)?.passed),
      merge: preferring((one, other) => isBetter(one.value, other.value)),
    },
    card: { isSound: (value) => asSchedule(value) === value, merge: preferring(isTruerSchedule) },
    code: { isSound: isCode, merge: later },
    undo: { isSound: isCode, merge: later },
    input: { isSound: isText, merge: later },
    verdict: { isSound: isObject, merge: later },
    puzzle: { isSound: isObject, merge: later },
  }),
);

/** @param {string} key */
const kindOf = (key) => KINDS.get(parseKey(key).kind);

/** @param {string} key */
export const isLearnersKey = (key) => Boolean(kindOf(key));

/** @param {string} key @param {any} entry @returns {entry is Entry} */
export const isSound = (key, entry) => Number.isFinite(entry?.at) && Boolean(kindOf(key)?.isSound(entry.value));

/** Only the learner can settle this. @param {string} key @param {Entry} one @param {Entry} other */
export function isCodeInDispute(key, one, other) {
  if (parseKey(key).kind !== "code") return false;
  return Object.keys({ ...one.value, ...other.value }).some((name) => one.value[name] !== other.value[name]);
}

/** @param {string} key @param {Entry} one @param {Entry} other both sound */
export const merge = (key, one, other) => kindOf(key)?.merge(one, other) ?? one;
