/** What the writers of each language vary, and still mean the same word. */

/** Each matches a letter followed by one mark that may be left out. */
export const OPTIONAL_MARKS = [
  /.[\u064b-\u0652\u0670]/u, // Arabic vowels
  /ا[\u0653-\u0655]/u, // hamza and madda on alef
  /[هہ]\u0654/u, // the Persian ezafe
  /\p{sc=Hebr}\p{M}/u, // Hebrew points
  /\p{sc=Grek}\p{M}/u, // Greek accents, which capitals go without
  /е\u0308/u, // ё
  /[аеиоуыэюяієъ][\u0300\u0301]/u, // stress in Cyrillic
  /\p{sc=Deva}\u093c/u, // nukta
];

/** @typedef {[languages: RegExp, pattern: RegExp, replacement: string]} Custom */

const ANY = /^/;
const PERSIAN_LETTERS = /^(fa|prs|ur)\b/;

/** Made alike on both sides, in lower case and decomposed. @type {Custom[]} */
const EQUAL = [
  [ANY, /ς/g, "σ"],
  [ANY, /œ/g, "oe"],
  [/^(en|fr|la)\b/, /æ/g, "ae"],
  [ANY, /ک/g, "ك"],
  [ANY, /ٱ/g, "ا"],
  [PERSIAN_LETTERS, /[يى]/g, "ی"],
  [/^ro\b/, /\u0327/g, "\u0326"],
  // The tone of oa, oe and uy is written on either vowel.
  [/^vi\b/, /([ou])([\u0300\u0301\u0303\u0309\u0323])([aey])/g, "$1$3$2"],
];

/** What may be typed for something in the answer, but not the other way about. @type {Custom[]} */
const SUBSTITUTES = [
  [ANY, /[ßẞ]/g, "ss"],
  [/^de\b/, /([aou])\u0308/gi, "$1e"],
  [/^it\b/, /[\u0300\u0301](?!\p{L})/gu, "'"],
  [/^fr\b/, /(\p{Lu})\p{M}/gu, "$1"],
  [/^ar\b/, /ة/g, "ه"],
  [/^(ar-EG|ar-SD|arz)\b/, /ي(?![\p{L}\u0654])/gu, "ى"],
  // Unpointed Hebrew spells these vowels with letters.
  [ANY, /([^ו\p{M}]\p{M}*)[\u05b9\u05bb](?!\p{M}*ו)/gu, "$1ו"],
  [ANY, /\u05b4(?!\p{M}*י)/gu, "י"],
  [ANY, /\u200c/g, " "],
  // A flat m2 or Ca2+ can mean nothing else, as a flat x2 could.
  [ANY, /((?:^|[^\p{L}])[kcdmксд]?[mмم])\^(?=[23])/gu, "$1"],
  [ANY, /([\p{L})])\^(?=\d?[-+](?!\d))/gu, "$1"],
  [ANY, /([A-Z][a-z]?\d)\^(?=[-+](?!\d))/g, "$1"],
  [ANY, /[×·]/g, "*"],
  [ANY, /×/g, "x"],
  [ANY, /→/g, "->"],
  [ANY, /≤/g, "<="],
  [ANY, /≥/g, ">="],
];

/** In lower case and decomposed. @param {string} text @param {string} lang */
export function sharedForm(text, lang) {
  // Where ı and i are two letters, I is the capital of the first.
  const dotted = /^(tr|az|crh|gag)\b/.test(lang) ? text.replace(/I(?!\u0307)/g, "ı") : text.replace(/ı/g, "i");
  let form = dotted
    .normalize("NFD")
    .toLowerCase()
    .replace(/i\u0307/g, "i");
  for (const [languages, pattern, replacement] of EQUAL) {
    if (languages.test(lang)) form = form.replace(pattern, replacement);
  }
  return form;
}

/** The ways to type an answer. @param {string} answer @param {string} typed @param {string} lang */
export function spellingsOf(answer, typed, lang) {
  const customs = [...SUBSTITUTES];
  // French capitals may go without accents.
  if (typed === typed.toUpperCase()) customs.push([/^fr\b/, /\p{M}/gu, ""]);
  if (typed.includes("\u200c")) customs.push([PERSIAN_LETTERS, / /g, ""]);
  // A Persian keyboard has one letter for these two.
  if (typed.includes("ی")) customs.push([/^ar\b/, /[يى](?!\u0654)/g, "ی"]);
  const spellings = new Set([answer.normalize("NFD")]);
  for (const [languages, pattern, replacement] of customs) {
    if (!languages.test(lang)) continue;
    for (const spelling of [...spellings]) spellings.add(spelling.replace(pattern, replacement));
  }
  return [...spellings];
}
