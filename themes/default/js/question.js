/** One question of `partials/quiz.html`, given as its fieldset. Importing this changes nothing on the page. */

import { isAccepted } from "./answers.js";

/** Not the checkboxes that a question's own text may hold. @param {HTMLElement} question */
export const inputsOf = (question) => [
  .../** @type {NodeListOf<HTMLInputElement>} */ (question.querySelectorAll("input[name^=cg-]")),
];

/** @param {HTMLElement} question */
export const isAnswered = (question) => inputsOf(question).some((input) => input.checked || isTyped(input));

/** @param {HTMLInputElement} input */
const isTyped = (input) => input.type === "text" && input.value.trim() !== "";

/** @param {HTMLElement} question */
export const isCorrect = (question) =>
  inputsOf(question).every((input) =>
    input.dataset.accept
      ? isAccepted(input.value, JSON.parse(input.dataset.accept))
      : input.checked === Boolean(input.closest("[data-correct]")),
  );

/**
 * Sets `data-state`, by which the styles show the marks and explanations.
 * @param {HTMLElement} question @returns {boolean} whether the answer is right
 */
export function grade(question) {
  const correct = isCorrect(question);
  question.dataset.state = correct ? "correct" : "incorrect";
  return correct;
}

/** Takes the marks away, and keeps the answer. @param {HTMLElement} question */
export function ungrade(question) {
  delete question.dataset.state;
  question.querySelector("[data-verdict]")?.replaceChildren();
  question.querySelector("[data-answer]")?.removeAttribute("open");
}

/** Only if the question asks for it. @param {HTMLElement} question */
export function shuffle(question) {
  if (!("shuffle" in question.dataset)) return;
  const options = [...question.querySelectorAll("[data-option]")];
  const list = options[0]?.parentElement;
  while (options.length) list?.append(...options.splice(Math.floor(Math.random() * options.length), 1));
}

/** Makes it ready for a new attempt. @param {HTMLElement} question */
export function reset(question) {
  ungrade(question);
  for (const input of inputsOf(question)) {
    if (input.type === "text") input.value = "";
    else input.checked = false;
  }
  shuffle(question);
}
