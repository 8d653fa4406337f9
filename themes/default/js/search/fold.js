/** Cuts text into words, and removes the differences in spelling that a reader would not type. */

// Scripts whose words are found inside longer runs: they have no spaces, or join endings and compounds freely.
const UNSPACED = String.raw`\u0e00-\u0eff\u1000-\u109f\u1780-\u17d3\u3005\u3041-\u30fa\u30fc-\u30fe\u3400-\u9fff\uac00-\ud7af\uf900-\ufaff\uff66-\uff9f\u{20000}-\u{323af}`;
const RTL_LETTERS = String.raw`\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u05d0-\u05f2\u0610-\u061a\u0620-\u065f\u066e-\u06d3\u06d5-\u06ed\u0750-\u077f\ufb1d-\ufdfb\ufe70-\ufefc`;
const OTHER_LETTER = String.raw`(?![${UNSPACED}${RTL_LETTERS}])[\p{L}\p{M}\p{N}_]`;
// Khmer, Thai and Burmese may be typed with invisible marks between their words.
const INVISIBLE = String.raw`\u00ad\u200b-\u200d\u2060`;
const JOINERS = String.raw`'’\u00ad\u200c\u200d`;
const BEFORE_POINT = String.raw`(?=\p{Nd}[.٫]\p{Nd})${OTHER_LETTER}.`;
const BEFORE_JOINER = String.raw`(?=\p{L}[${JOINERS}]${OTHER_LETTER})${OTHER_LETTER}.`;

// A change of script ends a word, so `الـRidge` and `用Ridge` both hold `Ridge`.
const WORD = new RegExp(
  [
    `[${UNSPACED}][${UNSPACED}${INVISIBLE}]*`,
    `[${RTL_LETTERS}]+(?:[${JOINERS}"׳״][${RTL_LETTERS}]+)*`,
    String.raw`(?:${BEFORE_POINT}|${BEFORE_JOINER}|\w|${OTHER_LETTER})+(?:(?:\+\+|#)(?!\w))?`,
  ].join("|"),
  "gu",
);
const STARTS_UNSPACED = new RegExp(`^[${UNSPACED}]`, "u");

// Accents, Hebrew points, Arabic vowels and hamzas, and the Japanese long-vowel mark. The breve of й is a letter's.
const IGNORED = /(и\u0306)|[\u0300-\u036f\u0591-\u05c7\u0610-\u061a\u064b-\u065f\u0670\u06d6-\u06ed]/g;
const UNSEEN = /[\p{Cf}'’"׳״ـー]|^_+|_+$/gu;

/** @type {Record<string, string>} */
const SAME = Object.fromEntries(
  "ıi ßss æae œoe øo łl đd ðd þth ςσ ٱا ىي یي ےي ةه ەه ہه ھه کك ٫. ךכ םמ ןנ ףפ ץצ"
    .split(" ")
    .map((pair) => [pair[0], pair.slice(1)]),
);
const VARIANT = new RegExp(`[${Object.keys(SAME).join("")}ァ-ヶ٠-٩۰-۹०-९০-৯]`, "g");

/** @param {string} letter */
function plainLetter(letter) {
  const point = letter.charCodeAt(0);
  if (letter in SAME) return SAME[letter];
  if (point > 0x3000) return String.fromCharCode(point - 0x60);
  return String((point & 15) - (point > 0x900 ? 6 : 0));
}

/** @param {string} text @returns {string[]} */
export const words = (text) => text.match(WORD) ?? [];

/** The words with their places. @param {string} text */
export const wordMatches = (text) => text.matchAll(WORD);

/** @param {string} word */
export const isUnspaced = (word) => STARTS_UNSPACED.test(word);

/** @type {Map<string, string>} */
const hanVariants = new Map();
/** @type {RegExp | null} */
let anyHanVariant = null;

/** For Chinese readers, before any text is folded. @param {string} pairs each character, then the one that stands for it */
export function setHanVariants(pairs) {
  for (let at = 0; at < pairs.length; at += 2) hanVariants.set(pairs[at], pairs[at + 1]);
  anyHanVariant = new RegExp(`[${[...hanVariants.keys()].join("")}]`, "g");
}

/** @param {string} word */
function plainLetters(word) {
  if (/^[\u4e00-\u9fff]+$/.test(word)) return word;
  return word
    .normalize("NFKD")
    .toLowerCase()
    .replace(IGNORED, "$1")
    .replace(UNSEEN, "")
    .replace(VARIANT, plainLetter)
    .normalize("NFC");
}

/** @param {string} word */
export function fold(word) {
  const plain = plainLetters(word);
  if (!anyHanVariant) return plain;
  return plain.replace(anyHanVariant, (character) => hanVariants.get(character) ?? character);
}

/** The parts of a name such as `max_features` or `GridSearchCV`, or of a joined word such as `l'arbre`. @param {string} word */
export const parts = (word) => word.replace(/\p{Ll}(?=\p{Lu})|\p{Lu}(?=\p{Lu}\p{Ll})/gu, "$&_").split(/[_'’\u200c]+/);
