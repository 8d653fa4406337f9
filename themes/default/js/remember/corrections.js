/** A question with no id is stored under a hash of its words. This keeps a right answer when a typo in them is mended. */

import { kindOf } from "../kinds.js";
import { marksIn, quizValue } from "../progress/record.js";
import { read, readEntry, write } from "../storage.js";
import { answerIn, wordsOf } from "./answer.js";
import { recall } from "./recall.js";
import { MARKS_KEY, readSheet, SHEET_KEY, saveAnswer } from "./sheet.js";

/** @typedef {import("./answer.js").Answer} Answer */

const MOST_CHANGED = 3;
/** In a short question, or in Chinese, a few characters are its whole point. */
const MOST_CHANGED_SHARE = 0.1;

/** Whether they differ at most in one short stretch, which has no digit. @param {string} old @param {string} now */
function isSameButForTypo(old, now) {
  const shortest = Math.min(old.length, now.length);
  let start = 0;
  while (start < shortest && old[start] === now[start]) start++;
  let end = 0;
  while (start + end < shortest && old[old.length - 1 - end] === now[now.length - 1 - end]) end++;
  const most = Math.min(MOST_CHANGED, shortest * MOST_CHANGED_SHARE);
  const stretches = [old, now].map((text) => text.slice(start, text.length - end));
  return stretches.every((stretch) => stretch.length <= most && !/\p{N}/u.test(stretch));
}

/** If so, it is left in place. @param {HTMLElement} question @param {Answer} answer */
function isStillRight(question, answer) {
  // The typo may have been in the chosen option, which only its place can then find.
  const isRight = [answer, { ...answer, texts: undefined }].some((each) => recall(question, each) === "checked");
  if (!isRight) kindOf(question).restore(question, []);
  return isRight;
}

/** Moves all that is stored of it. @param {string} old its id @param {HTMLElement} question @param {number} at */
function move(old, question, at) {
  const id = question.dataset.question ?? "";
  for (const key of [SHEET_KEY, `first-${SHEET_KEY}`]) {
    const { [old]: moved, ...others } = read(key) ?? {};
    if (moved) write(key, { ...others, [id]: moved });
  }
  saveAnswer(question, { ...answerIn(question, true), at });
  const entry = readEntry(MARKS_KEY);
  const marks = marksIn(entry);
  if (marks.delete(old)) write(MARKS_KEY, quizValue(entry?.value, marks.set(id, { at, isRight: true })));
}

/** @param {HTMLElement[]} questions all of the page's */
export async function followCorrections(questions) {
  const ids = questions.map(({ dataset }) => dataset.question);
  for (const [old = "", answer] of readSheet()) {
    const words = answer?.words;
    if (!answer || typeof words !== "string" || ids.includes(old)) continue;
    const unanswered = questions.filter(({ dataset }) => !readSheet().has(dataset.question));
    const alike = unanswered.filter((question) => isSameButForTypo(words, wordsOf(question)));
    if (alike.length !== 1) continue;
    const [question] = alike;
    await kindOf(question).load?.();
    if (isStillRight(question, answer)) move(old, question, answer.at);
  }
}
