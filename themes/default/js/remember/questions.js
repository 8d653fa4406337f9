/** Shows the page's questions as the learner left them. Loaded only if something is stored. */

import { all } from "../dom.js";
import { _ } from "../i18n.js";
import { kindOf } from "../kinds.js";
import { marksIn, quizValue } from "../progress/record.js";
import { showVerdict, ungrade } from "../question.js";
import { readEntry, write } from "../storage.js";
import { followCorrections } from "./corrections.js";
import { recall } from "./recall.js";
import { MARKS_KEY, readSheet, saveAnswer } from "./sheet.js";

/** @typedef {import("./answer.js").Answer} Answer */

let isJustOpened = true;

/** The question waits to be checked again. @param {HTMLElement} question @param {Answer} answer */
function withdrawVerdict(question, answer) {
  saveAnswer(question, { ...answer, at: Date.now(), isRight: undefined });
  const entry = readEntry(MARKS_KEY);
  const marks = marksIn(entry);
  if (marks.delete(question.dataset.question ?? "")) write(MARKS_KEY, quizValue(entry?.value, marks));
}

/** For an answer that counts, but cannot be shown. @param {HTMLElement} question @param {boolean | undefined} isRight */
function mention(question, isRight) {
  if (isRight === undefined) return;
  const note = isRight ? _("Your earlier answer was right.") : _("Your earlier answer was wrong.");
  question.querySelector("[data-verdict]")?.replaceChildren(note);
}

/**
 * @param {HTMLElement} question @param {Answer | undefined} answer
 * @param {boolean | undefined} counted the verdict in the score, which an import may have brought without its answer
 */
function restoreQuestion(question, answer, counted) {
  ungrade(question);
  const isSuperseded = answer?.isRight !== undefined && answer.isRight !== counted;
  if (!answer || isSuperseded) {
    // On a slow connection, answering can start before the scripts do.
    if (!isJustOpened) kindOf(question).restore(question, []);
    mention(question, counted);
    return;
  }
  const outcome = recall(question, answer);
  if (outcome === "checked") showVerdict(question);
  else if (outcome === "unfit") mention(question, counted);
  // A page that was opened before the answer was given may be the outdated one.
  else if (outcome === "overturned" && answer.at < performance.timeOrigin) withdrawVerdict(question, answer);
}

export async function restoreQuestions() {
  // Only once, or a tab from before the edit would take the answer back.
  if (isJustOpened) await followCorrections(all("[data-question]"));
  const answered = all("[data-question]").filter((question) => readSheet().has(question.dataset.question));
  await Promise.all(answered.map((question) => kindOf(question).load?.()));
  const sheet = readSheet();
  const marks = marksIn(readEntry(MARKS_KEY));
  for (const question of all("[data-question]")) {
    const id = question.dataset.question ?? "";
    restoreQuestion(question, sheet.get(id), (marks.get(id) ?? sheet.get(id))?.isRight);
  }
  isJustOpened = false;
}
