/** Compares what a learner typed with what is accepted. `questions/typed.js` loads this when it is needed. */

import { isSameCode } from "./answers/code.js";
import { isSameNumber, isSameWithNumbers, readNumber } from "./answers/numbers.js";
import { isSameWords, keyboardForm } from "./answers/words.js";
import { _ } from "./i18n.js";
import { judgeParts } from "./parts.js";

/**
 * How to compare, as the build states it.
 * @typedef {{as: "exact"} | WordRules | NumberRules | CodeRules} Rules
 * @typedef {import("./answers/numbers.js").Signs} Signs those of the page's language
 * @typedef {Signs & {as: "words", lang: string, keyDecimal: string}} WordRules the last two are the answer's own
 * @typedef {Signs & {as: "number", least: number, most: number, unit: string}} NumberRules
 * @typedef {{as: "code", language: string, isInString: boolean}} CodeRules
 */

/** Marks of direction come along unseen when text is pasted. @param {string} text */
export const asSeen = (text) =>
  text
    .replace(/[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]/g, "")
    .normalize("NFC")
    .trim();

/** @param {string} typed @param {string} answer @param {WordRules} rules */
function isSameAnswer(typed, answer, rules) {
  const [ours, theirs] = [typed, answer].map(keyboardForm);
  /** @param {string} words @param {string} key */
  const isAlike = (words, key) => isSameWords(words, key, rules.lang);
  return isAlike(typed, answer) || isSameNumber(ours, theirs, rules) || isSameWithNumbers(ours, theirs, rules, isAlike);
}

/** Any case will do, except in m and M, which are milli and mega. @param {string} text */
const unitForm = (text) =>
  keyboardForm(text)
    .replace(/[\s^°·⋅*]/g, "")
    .replace(/[μµ]/g, "u")
    .replace(/[^M]/gu, (letter) => letter.toLowerCase());

/** The unit may stand after the number, or before it as `$` does. @param {string} typed @param {NumberRules} rules */
export function quantityIn(typed, rules) {
  const text = keyboardForm(typed);
  const unit = unitForm(rules.unit);
  const numbers = [text];
  for (let cut = 1; unit && cut < Math.min(text.length, 100); cut++) {
    if (unitForm(text.slice(cut)) === unit) numbers.push(text.slice(0, cut));
    if (unitForm(text.slice(0, cut)) === unit) numbers.push(text.slice(cut));
  }
  const withFactor = numbers.map((number) => number.trim().replace(/^10\^/, "1×10^"));
  return withFactor.map((number) => readNumber(number, rules)).find(Boolean)?.value;
}

/**
 * @param {string} typed @param {string[]} accepted @param {Rules} rules
 * @returns {"right" | "wrong" | "not a number"}
 */
function compare(typed, accepted, rules) {
  const text = asSeen(typed);
  if (rules.as === "number") {
    const value = quantityIn(text, rules);
    if (value === undefined) return "not a number";
    return rules.least <= value && value <= rules.most ? "right" : "wrong";
  }
  const isRight = accepted.map(asSeen).some((answer) => {
    if (rules.as === "words") return isSameAnswer(text, answer, rules);
    if (rules.as === "code") return isSameCode(text, answer, rules);
    return text === answer;
  });
  return isRight ? "right" : "wrong";
}

/** @param {HTMLInputElement[]} inputs the boxes of one question or exercise */
export function judge(inputs) {
  const outcomes = inputs.map(({ value, dataset }) =>
    compare(value, JSON.parse(dataset.accept ?? ""), JSON.parse(dataset.rules ?? "")),
  );
  const judgement = judgeParts(inputs.map((input, index) => [input, outcomes[index] === "right"]));
  if (outcomes.includes("not a number")) judgement.advice = _("Type just a number.");
  return judgement;
}
