/** An answer to a question or puzzle, as it is stored. `recall.js` puts it back. */

import { all } from "../dom.js";
import { fingerprint } from "../fingerprint.js";
import { kindOf } from "../kinds.js";
import { lang } from "../site.js";

/**
 * @typedef {object} Answer
 * @property {number} at when it was given or checked
 * @property {string} lang of the page
 * @property {string[]} given as its kind saves it
 * @property {string} shape a fingerprint of its kind, and of which of its options are right
 * @property {string[]} [texts] a fingerprint of each chosen option's text
 * @property {boolean} [isRight] absent until it is checked
 * @property {string} [words] of a question with no id, if it is right
 */

/** @param {HTMLElement} box */
export function shapeOf(box) {
  const options = kindOf(box).options?.(box) ?? [];
  // Sorted, since they may have been shuffled.
  return fingerprint([box.dataset.gradedBy, options.map(({ value, isRight }) => [value, isRight]).sort()]);
}

/** @param {HTMLElement} box */
export function wordsOf(box) {
  const asked = all(".question-text, .cloze, .pair > div", box).map((part) => part.textContent);
  const options = kindOf(box).options?.(box) ?? [];
  return [...asked, ...options.map(({ text }) => text).sort()].join("\n");
}

/** @param {HTMLElement} box @param {boolean} [isRight] @returns {Answer} */
export function answerIn(box, isRight) {
  const given = kindOf(box).save(box);
  const options = kindOf(box).options?.(box);
  const texts =
    options && given.map((value) => fingerprint(options.find((option) => option.value === value)?.text ?? ""));
  const hasNoId = /^q[\da-f]{8}$/.test(box.dataset.question ?? "");
  const words = isRight && hasNoId ? wordsOf(box) : undefined;
  return { at: Date.now(), lang, given, shape: shapeOf(box), texts, isRight, words };
}
