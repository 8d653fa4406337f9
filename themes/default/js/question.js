/** One question of `partials/quiz.html`, given as its fieldset. Importing this changes nothing on the page. */

import { _ } from "./i18n.js";
import { kindOf, mark, unmark } from "./kinds.js";

/** @param {HTMLElement} question */
export const isAnswered = (question) => kindOf(question).isAnswered(question);

/** @param {HTMLElement} question */
export const isCorrect = (question) => kindOf(question).judge(question).isRight;

/** What they are worth together. @param {HTMLElement[]} questions */
export const pointsOf = (questions) => questions.reduce((sum, { dataset }) => sum + Number(dataset.points ?? 1), 0);

/**
 * Sets `data-state`, by which the styles show the marks and explanations.
 * @param {HTMLElement} question @returns {boolean} whether the answer is right
 */
export function grade(question) {
  const { isRight } = mark(question);
  question.dataset.state = isRight ? "correct" : "incorrect";
  return isRight;
}

/** Grades it, and says the verdict. @param {HTMLElement} question @returns {boolean} whether the answer is right */
export function showVerdict(question) {
  const isRight = grade(question);
  const miss = kindOf(question).judge(question).advice ?? _("Not quite.");
  question.querySelector("[data-verdict]")?.replaceChildren(isRight ? _("Correct!") : miss);
  return isRight;
}

/** Takes the marks away, and keeps the answer. @param {HTMLElement} question */
export function ungrade(question) {
  unmark(question);
  question.querySelector("[data-verdict]")?.replaceChildren();
  question.querySelector("[data-answer]")?.removeAttribute("open");
}

/** Only if the question asks for it. @param {HTMLElement} question */
export function shuffle(question) {
  if ("shuffle" in question.dataset) kindOf(question).shuffle?.(question);
}

/** Makes it ready for a new attempt. @param {HTMLElement} question */
export function reset(question) {
  ungrade(question);
  kindOf(question).restore(question, []);
  shuffle(question);
}
