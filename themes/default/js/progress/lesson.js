/** Records what a learner does in a lesson. */

import { course, lesson } from "../site.js";
import { VERSION, watch, write, writeEntry } from "../storage.js";
import "./outline.js";
import { one } from "../dom.js";
import { answersOf, isFinished, isSolved, quizScore } from "./record.js";

/** @param {HTMLElement} button */
function track(button) {
  const id = `${course}/${lesson}`;
  /** @type {string[]} */
  const questions = JSON.parse(button.dataset.questions ?? "");

  function finishIfAllDone() {
    const isPractised = !("hasExercise" in button.dataset) || isSolved(course, lesson);
    if (isPractised && quizScore(course, lesson).correct >= questions.length) write(`finished:${id}`, true);
  }

  document.addEventListener("coursegen:answered", (event) => {
    const { detail } = /** @type {CustomEvent} */ (event);
    // Read afresh, since another tab may have answered other questions.
    const others = answersOf(course, lesson).correct.filter((question) => question !== detail.id);
    write(`quiz:${id}`, { questions, correct: detail.correct ? [...others, detail.id] : others });
    finishIfAllDone();
  });
  document.addEventListener("coursegen:solved", () => {
    write(`solved:${id}`, true);
    finishIfAllDone();
  });
  button.addEventListener("click", () => write(`finished:${id}`, !isFinished(course, lesson)));

  const answers = answersOf(course, lesson);
  const wasQuizEdited = answers.questions.length && `${answers.questions}` !== `${questions}`;
  if (wasQuizEdited) write(`quiz:${id}`, { ...answers, questions });
  // Someone who only reads is not warned about storage.
  writeEntry(`visit:${course}`, { version: VERSION, at: Date.now(), value: lesson });

  watch(() => button.setAttribute("aria-pressed", `${isFinished(course, lesson)}`));
  button.hidden = false;
}

const button = one("[data-action=finish]");
if (button) track(button);
