/** Records what a learner does in a lesson. */

import { course, lesson } from "../site.js";
import { readEntry, VERSION, watch, write, writeEntry } from "../storage.js";
import "./outline.js";
import { one } from "../dom.js";
import { answersOf, isFinished, lessonKey, marksIn, quizValue, solvedIn } from "./record.js";

/** @param {HTMLElement} button */
function track(button) {
  const id = `${course}/${lesson}`;
  /** @type {string[]} */
  const questions = JSON.parse(button.dataset.questions ?? "");
  const quiz = { questions, points: button.dataset.points?.split(",").map(Number) };

  function finishIfAllDone() {
    const isPractised = !("hasExercise" in button.dataset) || solvedIn(course, lesson).every(Boolean);
    const { correct } = answersOf(course, lesson);
    if (isPractised && questions.every((question) => correct.includes(question))) write(`finished:${id}`, true);
  }

  document.addEventListener("coursegen:answered", (event) => {
    const { detail } = /** @type {CustomEvent} */ (event);
    // Read afresh, since another tab may have answered other questions.
    const marks = marksIn(readEntry(`quiz:${id}`)).set(detail.id, { at: Date.now(), isRight: detail.correct });
    write(`quiz:${id}`, quizValue(quiz, marks));
    finishIfAllDone();
  });
  document.addEventListener("coursegen:solved", ({ target }) => {
    write(lessonKey("solved", course, lesson, /** @type {HTMLElement} */ (target).dataset?.exercise), true);
    finishIfAllDone();
  });
  button.addEventListener("click", () => write(`finished:${id}`, !isFinished(course, lesson)));

  const answers = answersOf(course, lesson);
  const wasQuizEdited =
    answers.questions.length && `${[answers.questions, answers.points]}` !== `${[questions, quiz.points]}`;
  if (wasQuizEdited) write(`quiz:${id}`, quizValue(quiz, marksIn(readEntry(`quiz:${id}`))));
  // Someone who only reads is not warned about storage.
  writeEntry(`visit:${course}`, { version: VERSION, at: Date.now(), value: lesson });

  watch(() => button.setAttribute("aria-pressed", `${isFinished(course, lesson)}`));
  button.hidden = false;
}

const button = one("[data-action=finish]");
if (button) track(button);
