/** What a learner has done. Stored values may be damaged or imported, so each is checked as it is read. */

import { read } from "../storage.js";
import { lessonKey } from "./keys.js";

/** @typedef {{correct: number, total: number}} Score */
/** @typedef {Score & {passed: boolean, date: number}} Result */

/** @param {unknown} value @returns {string[]} */
export const listed = (value) => (Array.isArray(value) ? value.filter((id) => typeof id === "string") : []);

/** @param {string} course @param {string} lesson */
export const isFinished = (course, lesson) => read(`finished:${course}/${lesson}`) === true;

/** @param {string} course @param {string} lesson @param {string} [exercise] */
export const isSolved = (course, lesson, exercise) => read(lessonKey("solved", course, lesson, exercise)) === true;

/** The ids of the lesson's questions, and of those last answered rightly. @param {string} course @param {string} lesson */
export function answersOf(course, lesson) {
  const stored = read(`quiz:${course}/${lesson}`);
  return { questions: listed(stored?.questions), correct: listed(stored?.correct) };
}

/** @param {string} course @param {string} lesson @returns {Score} out of 0 until a question is answered */
export function quizScore(course, lesson) {
  const { questions, correct } = answersOf(course, lesson);
  return { correct: questions.filter((id) => correct.includes(id)).length, total: questions.length };
}

/** @param {any} value @returns {Result | undefined} */
export const asResult = (value) =>
  [value?.correct, value?.total, value?.date].every((number) => Number.isSafeInteger(number) && number >= 0) &&
  value.total > 0
    ? value
    : undefined;

/** The best result. @param {string} course @param {string} section empty for the final assessment */
export const resultOf = (course, section) => asResult(read(`assessment:${course}/${section}`));

/** A pass beats a fail whatever the scores, as the pass mark can change. @param {Result} result @param {Result} [best] */
export const isBetter = (result, best) =>
  !best || (result.passed === best.passed ? result.correct * best.total > best.correct * result.total : result.passed);
