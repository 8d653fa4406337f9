/** Scores a checkpoint or the final assessment. The quiz script grades each question; the first answer counts. */

import { all, element, one } from "../dom.js";
import { _ } from "../i18n.js";
import { inputsOf } from "../kinds.js";
import { scoreText } from "../progress/outline.js";
import { asResult, isBetter } from "../progress/record.js";
import { pointsOf, reset } from "../question.js";
import { readSheet, SHEET_KEY } from "../remember/sheet.js";
import { reveal } from "../scroll.js";
import { course } from "../site.js";
import { read, watch, write } from "../storage.js";
import { showCertificate } from "./certificate.js";

const panel = one("[data-result]");
const status = one("[data-status]", panel);
const key = `assessment:${course}/${panel.dataset.result}`;
const questions = all("[data-question]");
const total = pointsOf(questions);

/** @param {number} correct @param {number} date */
function conclude(correct, date) {
  const passed = correct * 100 >= Number(panel.dataset.passMark) * total;
  const result = { correct, total, passed, date, isWeighted: total > questions.length || undefined };
  panel.dataset.state = passed ? "passed" : "failed";
  const verdict = element("strong", {}, passed ? _("You passed") : _("Not passed yet"));
  say(verdict, " ", scoreText(result));
  if (asResult(result) && isBetter(result, asResult(read(key)))) write(key, result);
}

/** Only what is new, since a screen reader reads out each change. @param {(Node | string)[]} parts */
function say(...parts) {
  const line = element("span", {}, ...parts);
  if (line.textContent !== status.textContent) status.replaceChildren(line);
}

/** @param {HTMLElement} question @param {boolean} isLocked */
function lock(question, isLocked) {
  // A disabled control cannot keep the focus, and Tab must go on from here.
  if (isLocked && question.contains(document.activeElement)) {
    question.tabIndex = -1;
    question.focus({ preventScroll: true });
  }
  for (const input of inputsOf(question)) input.disabled = isLocked;
  one("[data-action=check]", question).hidden = isLocked;
}

function showAttempt() {
  const sheet = readSheet();
  const checked = [];
  for (const question of questions) {
    const answer = sheet.get(question.dataset.question);
    const isChecked = answer?.isRight !== undefined;
    if (isChecked) checked.push(answer);
    lock(question, isChecked);
  }
  if (checked.length === questions.length) {
    const right = questions.filter((question) => sheet.get(question.dataset.question)?.isRight);
    conclude(pointsOf(right), Math.max(...checked.map((answer) => answer.at)));
    return;
  }
  delete panel.dataset.state;
  say(_("{answered} of {total} answered", { answered: checked.length, total: questions.length }));
}

function showBest() {
  const best = asResult(read(key));
  const line = one("[data-best]");
  line.hidden = !best;
  if (best) line.textContent = _("Your best: {correct} of {total}", { correct: best.correct, total: best.total });
  showCertificate(best);
}

document.addEventListener("coursegen:answered", () => {
  if (panel.dataset.state) reveal(panel);
});

one("[data-action=retry]", panel).addEventListener("click", () => {
  questions.forEach(reset);
  write(SHEET_KEY, undefined);
  inputsOf(questions[0])[0].focus();
});

panel.hidden = false;
watch(showAttempt);
watch(showBest);
