/** Scores a checkpoint or the final assessment. The quiz script grades each question; the first answer counts. */

import { all, one } from "../dom.js";
import { _ } from "../i18n.js";
import { inputsOf } from "../kinds.js";
import { asResult, isBetter } from "../progress/record.js";
import { reset } from "../question.js";
import { reveal } from "../scroll.js";
import { course } from "../site.js";
import { read, watch, write } from "../storage.js";
import { showCertificate } from "./certificate.js";

const panel = one("[data-result]");
const status = one("[data-status]", panel);
const key = `assessment:${course}/${panel.dataset.result}`;
const questions = all("[data-question]");
const total = questions.length;
/** @type {Map<string, boolean>} */
const answers = new Map();

function conclude() {
  const correct = [...answers.values()].filter(Boolean).length;
  const passed = correct * 100 >= Number(panel.dataset.passMark) * total;
  const result = { correct, total, passed, date: Date.now() };
  if (isBetter(result, asResult(read(key)))) write(key, result);
  panel.dataset.state = passed ? "passed" : "failed";
  const verdict = document.createElement("strong");
  verdict.textContent = passed ? _("You passed") : _("Not passed yet");
  status.replaceChildren(verdict, " ", _("{correct} of {total} correct", { correct, total }));
  reveal(panel);
}

/** @param {HTMLElement} question @param {boolean} isLocked */
function lock(question, isLocked) {
  for (const input of inputsOf(question)) input.disabled = isLocked;
  one("[data-action=check]", question).hidden = isLocked;
}

function showCount() {
  if (answers.size === total) conclude();
  else status.textContent = _("{answered} of {total} answered", { answered: answers.size, total });
}

document.addEventListener("coursegen:answered", (event) => {
  const { detail, target } = /** @type {CustomEvent} */ (event);
  if (answers.has(detail.id)) return;
  answers.set(detail.id, detail.correct);
  const question = /** @type {HTMLElement} */ (target);
  // A disabled control cannot keep the focus, and Tab must go on from here.
  question.tabIndex = -1;
  question.focus({ preventScroll: true });
  lock(question, true);
  showCount();
});

one("[data-action=retry]", panel).addEventListener("click", () => {
  answers.clear();
  delete panel.dataset.state;
  for (const question of questions) {
    reset(question);
    lock(question, false);
  }
  showCount();
  inputsOf(questions[0])[0].focus();
});

watch(() => {
  const best = asResult(read(key));
  const line = one("[data-best]");
  line.hidden = !best;
  if (best) line.textContent = _("Your best: {correct} of {total}", { correct: best.correct, total: best.total });
  showCertificate(best);
});
showCount();
panel.hidden = false;
