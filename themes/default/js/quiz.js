/** A page's questions: checking each, remembering the answers, the lesson's score, and trying again. */

import { all, element } from "./dom.js";
import { _, ngettext } from "./i18n.js";
import { inputsOf, kindOf } from "./kinds.js";
// It records each verdict, so on a slow connection no question may be checked before it has come.
import "./progress/lesson.js";
import { quizScore } from "./progress/record.js";
import { isAnswered, pointsOf, reset, showVerdict, shuffle, ungrade } from "./question.js";
import { answerIn } from "./remember/answer.js";
import { MARKS_KEY, readSheet, SHEET_KEY, saveAnswer, saveFirstTry } from "./remember/sheet.js";
import { reveal } from "./scroll.js";
import { course, lesson } from "./site.js";
import { follow, watch, write } from "./storage.js";

/** Those in the lesson's body too. */
const questions = all("[data-question]");
const scoreLine = document.querySelector("[data-score]");
const retry = document.querySelector("[data-quiz] [data-action=retry]");

/** Shows the verdict. Screen readers also hear the explanations that have just appeared. @param {HTMLElement} question */
async function check(question) {
  const verdict = question.querySelector("[data-verdict]");
  if (!isAnswered(question)) {
    verdict?.replaceChildren(_("Give an answer first."));
    return;
  }
  try {
    const loading = kindOf(question).load?.();
    if (loading) await loading;
  } catch {
    verdict?.replaceChildren(verdict.getAttribute("data-unavailable") ?? "");
    return;
  }
  // Check may have been pressed twice meanwhile, and in an assessment the first answer counts.
  if (inputsOf(question)[0].disabled) return;
  const correct = showVerdict(question);
  const spoken = element("span", { className: "visually-hidden" });
  spoken.lang = question.closest("[lang]")?.getAttribute("lang") ?? "";
  for (const why of question.querySelectorAll(":scope [data-state] > [data-why], [data-state=correct] > [data-why]")) {
    spoken.append(" ", why.textContent ?? "");
  }
  verdict?.append(spoken);
  reveal(verdict);
  saveFirstTry(question, correct);
  saveAnswer(question, answerIn(question, correct));
  const detail = { id: question.dataset.question, correct };
  question.dispatchEvent(new CustomEvent("coursegen:answered", { bubbles: true, detail }));
}

/** @param {HTMLElement} question @param {string} [said] of the change */
function edited(question, said = "") {
  ungrade(question);
  question.querySelector("[data-verdict]")?.append(said);
  saveAnswer(question, answerIn(question));
}

/** @param {HTMLElement} question */
function enhance(question) {
  const button = /** @type {HTMLElement} */ (question.querySelector("[data-action=check]"));
  shuffle(question);
  button.hidden = false;
  button.addEventListener("click", () => check(question));
  // For browsers whose styles cannot see that a child is open.
  const answer = /** @type {HTMLDetailsElement | null} */ (question.querySelector("[data-answer]"));
  answer?.addEventListener("toggle", () => question.toggleAttribute("data-revealed", answer.open));
  for (const input of inputsOf(question)) {
    // Or the browser puts back its own, older, idea of the answer.
    input.setAttribute("autocomplete", "off");
    const { action } = input.dataset;
    if (action) {
      input.addEventListener("click", () => edited(question, kindOf(question).act?.(question, action, input)));
      continue;
    }
    input.addEventListener("input", () => edited(question));
    input.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && !event.isComposing && input.matches("input")) button.click();
    });
  }
}

/** The outline's own score, where the lesson has one. */
function showScore() {
  const sheet = readSheet();
  const verdicts = questions.map((question) => sheet.get(question.dataset.question)?.isRight);
  const recorded = quizScore(course, lesson);
  const correct = recorded.total ? recorded.correct : pointsOf(questions.filter((_question, index) => verdicts[index]));
  const total = pointsOf(questions);
  const isStarted = recorded.total > 0 || verdicts.some((isRight) => isRight !== undefined);
  const score =
    total > questions.length
      ? _("Points: {correct} of {total}", { correct, total })
      : ngettext("{count} correct answer out of {total}", "{count} correct answers out of {total}", correct, { total });
  const text = isStarted ? score : "";
  if (scoreLine && scoreLine.textContent !== text) scoreLine.textContent = text;
  retry?.toggleAttribute("hidden", !isStarted);
}

questions.forEach(enhance);
retry?.addEventListener("click", () => {
  questions.forEach(reset);
  write(SHEET_KEY, undefined);
  write(MARKS_KEY, undefined);
  inputsOf(/** @type {HTMLElement} */ (retry.closest("[data-quiz]")))[0].focus();
});
watch(showScore);
follow([SHEET_KEY, MARKS_KEY], async () => (await import("./remember/questions.js")).restoreQuestions());
