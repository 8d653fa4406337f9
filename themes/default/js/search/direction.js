/** Shows plain text with its marks, isolating the runs that go against its direction. Text only ever becomes text nodes. */

/** @typedef {[start: number, end: number]} Span */

const RTL = "\u0590-\u065f\u066d-\u06ef\u06fa-\u08ff\ufb1d-\ufdff\ufe70-\ufefc";
const HAS_RTL = new RegExp(`[${RTL}]`);
const RTL_PHRASE = new RegExp(`[${RTL}](?:[${RTL} ]*[${RTL}])?`, "g");
// A stretch of other scripts, which also ends where its sentence does.
const STRETCH = new RegExp(`(?:(?![.!?:;] )[^${RTL}\n…«»])+`, "g");
const SIGNED_NUMBER = /[-+−±]\.?\p{Nd}(?:[\p{Nd}.,٫]*\p{Nd})?%?/gu;
const OPERATOR = /[-+*/%=!<>&|^~]{2,}(?!\S*\p{Nd})/gu;
const PARTNERS = { "(": ")", "[": "]", "{": "}", "“": "”", '"': '"' };

/** The part of a stretch that belongs to the name or phrase, not to the sentence around it. @param {string} stretch @param {boolean} touches @returns {Span} */
function trimmed(stretch, touches) {
  // As in `ב-Ridge`, a sign that touches a right-to-left word is that word's.
  let start = stretch.search(touches && !/^[.]\w/.test(stretch) ? /[\s\p{L}\p{N}_([]/u : /\S/);
  start += stretch.slice(start).search(/[\p{L}\p{N}_([{"“<]|[-+.*@#$/\\~]+[\p{L}\p{N}_]/u);
  let end = start + stretch.slice(start).replace(/(?:[\s.,:;!?([{“]|\s[-–—=+/])+$/, "").length;
  for (const [opening, closing] of Object.entries(PARTNERS)) {
    const inside = stretch.slice(start, end);
    const [opened, closed] = [opening, closing].map((sign) => inside.split(sign).length - 1);
    const surplus = opening === closing ? opened % 2 : opened - closed;
    if (surplus > 0 && inside.startsWith(opening)) start++;
    else if (surplus && inside.endsWith(closing)) end--;
  }
  return [start, end];
}

/** @param {string} text @param {boolean} signs @returns {Span[]} */
function leftToRightSpans(text, signs) {
  if (!HAS_RTL.test(text)) return /\p{L}/u.test(text) ? [[0, text.length]] : [];
  return [...text.matchAll(STRETCH)].flatMap(({ 0: stretch, index }) => {
    const touches = /\p{L}/u.test(text[index - 1] ?? "") && !/(^|\s)و$/.test(text.slice(0, index));
    if (/\p{L}/u.test(stretch)) return [/** @type {Span} */ (trimmed(stretch, touches).map((at) => index + at))];
    /** After a digit or a word, it is a dash. @param {RegExpExecArray} number */
    const isSigned = (number) => (number.index ? /[\s(=:]/.test(stretch[number.index - 1]) : !touches);
    const numbers = signs ? [...stretch.matchAll(SIGNED_NUMBER)].filter(isSigned) : [];
    const runs = [...numbers, ...stretch.matchAll(OPERATOR)].sort((one, other) => one.index - other.index);
    return runs.map((run) => spanOf(run, index));
  });
}

/** @param {RegExpExecArray} match @param {number} offset @returns {Span} */
const spanOf = (match, offset) => [offset + match.index, offset + match.index + match[0].length];

/**
 * @param {HTMLElement} element
 * @param {{text: string, marks?: number[][]}} marked
 * @param {{tag: string, dir: string, isolate_signs: boolean}} language
 */
export function showText(element, { text, marks = [] }, { tag, dir, isolate_signs }) {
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
  const spans = isRtl
    ? leftToRightSpans(text, isolate_signs)
    : [...text.matchAll(RTL_PHRASE)].map((run) => spanOf(run, 0));
  let position = 0;
  for (const [start, end] of spans) {
    write(element, position, start);
    const isolate = element.appendChild(document.createElement("bdi"));
    isolate.dir = isRtl ? "ltr" : "rtl";
    write(isolate, start, end);
    position = end;
  }
  write(element, position, text.length);
  return element;
}
