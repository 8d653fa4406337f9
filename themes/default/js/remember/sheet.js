/** The stored answers to this page's questions: a lesson's, or those of the present attempt at an assessment. */

import { course, lesson } from "../site.js";
import { read, write } from "../storage.js";

/** @typedef {import("./answer.js").Answer} Answer */

const section = document.querySelector("[data-result]")?.getAttribute("data-result");

export const SHEET_KEY = lesson ? `answers:${course}/${lesson}` : `attempt:${course}/${section}`;
/** What the outline shows. An assessment, and a lesson that is outside progress, have none. */
export const MARKS_KEY = `quiz:${course}/${lesson}`;

/** @returns {Map<string | undefined, Answer | undefined>} by question */
export const readSheet = () => new Map(Object.entries(read(SHEET_KEY) ?? {}));

/** Reads afresh, since another tab may have answered others. @param {HTMLElement} question @param {Answer} answer */
export function saveAnswer(question, answer) {
  write(SHEET_KEY, Object.fromEntries(readSheet().set(question.dataset.question, answer)));
}

/** For a teacher's report, so Try again leaves it. @param {HTMLElement} question @param {boolean} isRight */
export function saveFirstTry(question, isRight) {
  const key = `first-${SHEET_KEY}`;
  write(key, { [question.dataset.question ?? ""]: { at: Date.now(), isRight }, ...read(key) });
}
