/** Words are the same if they differ only in what a keyboard, or the custom of their language, varies. */

import { straightQuotes, westernDigits } from "./characters.js";
import { OPTIONAL_MARKS, sharedForm, spellingsOf } from "./customs.js";

/** One spelling for each sign and digit. It leaves letters their case. @param {string} text */
export function keyboardForm(text) {
  const distinct = text
    // NFKC alone would make 102 of 10² and of 10₂, and 11/2 of 1½.
    .replace(/[⁰¹²³⁴-⁻ⁿ]+/g, "^$&")
    .replace(/(\d)([₀-₉])/g, "$1_$2")
    .replace(/(\p{Nd})([¼-¾⅐-⅞])/gu, "$1 $2")
    .replace(/[´`′ʹʻʼ׳]/g, "'")
    .replace(/[«»″״「」]/g, '"')
    .replace(/[º˚]/g, "°");
  return straightQuotes(westernDigits(distinct.normalize("NFKC")))
    .replace(/[‐-―−־]/g, "-")
    .replace(/[⁄∕]/g, "/")
    .replace(/[،、]/g, ",")
    .replace(/[。۔।]/g, ".")
    .replace(/٪/g, "%")
    .replace(/؟/g, "?")
    .replace(/(?!\u200c)[\p{Cf}\u0640]/gu, "")
    .replace(/\s+/g, " ")
    .trim();
}

/** Spaces count only between words, and between numbers. @param {string} text */
const withoutIdleSpaces = (text) =>
  text
    .replace(/ ?([^\p{L}\p{M}\p{N} ]|[\p{sc=Han}\p{scx=Kana}\p{sc=Hira}\p{sc=Thai}\p{sc=Khmr}]) ?/gu, "$1")
    .replace(/(\d) (?=\p{L})/gu, "$1");

/** @param {string} text in its keyboard form @param {string} lang */
function comparable(text, lang) {
  const shared = sharedForm(text, lang).replace(/\u200c/g, "");
  // A phone ends a word with a full stop when the space bar is pressed twice.
  return withoutIdleSpaces(shared).replace(/([^.])\.$/, "$1");
}

/** The text without some marks, and where each of them stood. @param {string} text @param {RegExp} pattern */
function takeMarks(text, pattern) {
  /** @type {string[]} */
  const marks = [];
  let letters = 0;
  const rest = text.replace(/\P{M}\p{M}*/gu, (cluster) => {
    const [letter, ...own] = cluster;
    const optional = own.filter((mark) => pattern.test(letter + mark));
    letters++;
    marks.push(...optional.map((mark) => letters + mark));
    return letter + own.filter((mark) => !optional.includes(mark)).join("");
  });
  return { rest, marks };
}

/** Either side may leave optional marks out, but other marks make another word. @param {string[]} texts */
function agreeInMarks(texts) {
  let remaining = texts;
  for (const pattern of OPTIONAL_MARKS) {
    const taken = remaining.map((text) => takeMarks(text, pattern));
    const [fewer, more] = taken.map(({ marks }) => marks).sort((one, other) => one.length - other.length);
    if (!fewer.every((mark) => more.includes(mark))) return false;
    remaining = taken.map(({ rest }) => rest);
  }
  return remaining[0] === remaining[1];
}

/** @param {string} typed @param {string} answer @param {string} lang the answer's */
export function isSameWords(typed, answer, lang) {
  const text = keyboardForm(typed);
  return spellingsOf(keyboardForm(answer), text, lang).some((spelling) =>
    agreeInMarks([comparable(text, lang), comparable(spelling, lang)]),
  );
}
