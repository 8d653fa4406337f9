/** Shows plain text with its marks, isolating the runs that go against its direction. Text only ever becomes text nodes. */

import { leftToRightRuns, RTL } from "./runs.js";

/** @import { Span } from "./runs.js" */
/** @typedef {{tag: string, dir: string, isolate_signs?: boolean, arithmetic?: string}} Language */

const HAS_RTL = new RegExp(`[${RTL}]`);
const RTL_PHRASE = new RegExp(`[${RTL}](?:[${RTL} ]*[${RTL}])?`, "g");
const NUMBER = /^[-+−±]?\p{Nd}[\p{Nd}.,:/٫٬]*[%٪]?$/u;
const ARITHMETIC = /^(?:\p{Nd},\p{Nd}|[\p{Nd}\s.٫٬%٪+\-−–±×÷*/=<>≤≥≠≈:()"])+$/u;
const SIGNED_NUMBER = /(^|[^\p{Nd})%٪])([-+−±]\p{Nd}[\p{Nd}.,٫]*%?)/gu;
// An excerpt does not show what was code, so an operator that stands alone is taken to be.
const OPERATOR = /[-+*/%=!<>&|^~]{2,}(?!\S*\p{Nd})/gu;

/** @param {string} text @param {Language} language @returns {Span[]} */
function leftToRightSpans(text, { isolate_signs, arithmetic }) {
  if (!HAS_RTL.test(text) && /\p{L}/u.test(text)) return [[0, text.length]];
  const spans = leftToRightRuns(text).flatMap(([start, end]) => {
    const run = text.slice(start, end);
    const hasRtlOperand = /[+×÷*−] ?$/.test(text.slice(0, start)) || /^ ?[+×÷*−]/.test(text.slice(end));
    const staysRtl = ARITHMETIC.test(run) && !/^[*/]|[*/]$/.test(run) && (arithmetic === "rtl" || hasRtlOperand);
    if (!staysRtl && !NUMBER.test(run)) return [/** @type {Span} */ ([start, end])];
    const signed = isolate_signs ? [...run.matchAll(SIGNED_NUMBER)] : [];
    return signed.map((number) => {
      const [first, last] = spanOf(number, start);
      return /** @type {Span} */ ([first + number[1].length, last]);
    });
  });
  const operators = [...text.matchAll(OPERATOR)].map((operator) => spanOf(operator, 0));
  const lone = operators.filter(([first, last]) => spans.every(([start, end]) => last <= start || first >= end));
  return [...spans, ...lone].sort((one, other) => one[0] - other[0]);
}

/** @param {RegExpExecArray} match @param {number} offset @returns {Span} */
const spanOf = (match, offset) => [offset + match.index, offset + match.index + match[0].length];

/**
 * @param {HTMLElement} element
 * @param {{text: string, marks?: number[][]}} marked
 * @param {Language} language
 */
export function showText(element, { text, marks = [] }, language) {
  const { tag, dir } = language;

  /** @param {HTMLElement} parent @param {number} from @param {number} to */
  function write(parent, from, to) {
    let at = from;
    for (const [start, end] of marks) {
      if (end <= at || start >= to) continue;
      const mark = document.createElement("mark");
      mark.textContent = text.slice(Math.max(start, at), Math.min(end, to));
      parent.append(text.slice(at, start), mark);
      at = Math.min(end, to);
    }
    parent.append(text.slice(at, to));
  }

  element.lang = tag;
  element.dir = dir;
  const isRtl = dir === "rtl";
  const spans = isRtl ? leftToRightSpans(text, language) : [...text.matchAll(RTL_PHRASE)].map((run) => spanOf(run, 0));
  let position = 0;
  for (const [start, end] of spans) {
    write(element, position, start);
    // Arabic digits reverse the signs between them even in a `bdi`.
    const name = isRtl && /[٠-٩]/.test(text.slice(start, end)) ? "bdo" : "bdi";
    const isolate = element.appendChild(document.createElement(name));
    isolate.dir = isRtl ? "ltr" : "rtl";
    write(isolate, start, end);
    position = end;
  }
  write(element, position, text.length);
  return element;
}
