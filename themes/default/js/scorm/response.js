/** A checked answer as the elements of one interaction, in SCORM 1.2's formats. */

import { asSeen, quantityIn } from "../answers.js";

/**
 * As `targets/scorm/interactions.py` describes them.
 * @typedef {object} Form
 * @property {string} shape
 * @property {string[]} [patterns]
 * @property {Record<string, string>} [labels]
 * @property {string[]} [leftLabels]
 * @property {import("../answers.js").NumberRules} [rules]
 */
/** @typedef {{id: string, key: string, question: string, weight: number, form: Form}} Interaction */

const LIMIT = 255;
const BETWEEN_GAPS = " | ";

/** At most 255 characters on one line. Half a surrogate pair would make Moodle's every commit throw. @param {string} text */
function feedback(text) {
  const line = text.replace(/[\p{Cc}\u2028\u2029]/gu, " ").trim();
  const short = line.length > LIMIT ? `${line.slice(0, LIMIT - 1)}…` : line;
  return short.replace(/\p{Cs}/gu, "");
}

/** @param {string} typed @param {import("../answers.js").NumberRules} rules */
function numeric(typed, rules) {
  const value = quantityIn(asSeen(typed), rules);
  const decimal = value?.toLocaleString("en-US", { useGrouping: false, maximumSignificantDigits: 17 });
  if (decimal && Number.isFinite(value) && decimal.length <= LIMIT) return { type: "numeric", response: decimal };
  return { type: "fill-in", response: typed };
}

/** @param {Form} form @param {string[]} given @returns {(string | undefined)[]} a label, or a pair of them, for each part */
function labelled({ shape, labels = {}, leftLabels = [] }, given) {
  if (shape === "sequencing") return given.map((step) => labels[step]);
  if (shape === "matching")
    return given.map((right, index) => labels[right] && `${leftLabels[index]}.${labels[right]}`);
  // In the author's order, however the options were shuffled.
  return Object.entries(labels).map(([option, label]) => (given.includes(option) ? label : undefined));
}

/** @param {Form} form @param {string[]} given */
function spelt(form, given) {
  if (form.rules) return numeric(given[0], form.rules);
  if (!form.labels) return { type: "fill-in", response: given.join(BETWEEN_GAPS) };
  // The types that have labels allow one character for each. Longer ones are mere text.
  const fits = [...Object.values(form.labels), ...(form.leftLabels ?? [])].every((label) => label.length === 1);
  return { type: fits ? form.shape : "fill-in", response: labelled(form, given).filter(Boolean).join(",") };
}

/**
 * The type comes before the answers, since an LMS may check them by it.
 * @param {Interaction} interaction @param {import("../remember/answer.js").Answer} answer
 * @returns {Record<string, string>} by the element's name within `cmi.interactions.n`
 */
export function elementsOf({ id, weight, form }, answer) {
  const { type, response } = spelt(form, answer.given);
  const patterns = (form.patterns ?? []).map((text, index) => [`correct_responses.${index}.pattern`, feedback(text)]);
  return {
    id,
    type,
    ...Object.fromEntries(patterns),
    weighting: String(weight),
    student_response: feedback(response),
    result: answer.isRight ? "correct" : "wrong",
    time: new Date(answer.at).toTimeString().slice(0, 8),
  };
}
