/** Cuts text into words, and removes the differences in spelling that a reader would not type. */

// Scripts whose words are found inside longer runs: they have no spaces, or join endings and compounds freely.
const UNSPACED = String.raw`\u0e00-\u0eff\u1000-\u109f\u1780-\u17d3\u3005\u3041-\u30fa\u30fc-\u30fe\u3400-\u9fff\uac00-\ud7af\uf900-\ufaff\uff66-\uff9f\u{20000}-\u{323af}`;
const RTL_LETTERS = String.raw`\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u05d0-\u05f2\u0610-\u061a\u0620-\u065f\u066e-\u06d3\u06d5-\u06ed\u0750-\u077f\ufb1d-\ufdfb\ufe70-\ufefc`;
const OTHER_LETTER = String.raw`(?![${UNSPACED}${RTL_LETTERS}])[\p{L}\p{M}\p{N}_]`;
const JOINERS = String.raw`'’\u00ad\u200c\u200d`;

// A change of script ends a word, so `الـRidge` and `用Ridge` both hold `Ridge`.
const WORD = new RegExp(
  [
    `[${UNSPACED}]+`,
    `[${RTL_LETTERS}]+(?:[${JOINERS}"׳״][${RTL_LETTERS}]+)*`,
    String.raw`(?:\w|${OTHER_LETTER}|(?<=\p{L})[${JOINERS}](?=${OTHER_LETTER})|(?<=\p{Nd})[.٫](?=\p{Nd}))+(?:(?:\+\+|#)(?!\w))?`,
  ].join("|"),
  "gu",
);
const STARTS_UNSPACED = new RegExp(`^[${UNSPACED}]`, "u");

// Accents, Hebrew points, Arabic vowels and hamzas, and the Japanese long-vowel mark. The breve of й is a letter's.
const IGNORED = /(?<!и)\u0306|[\u0300-\u0305\u0307-\u036f\u0591-\u05c7\u0610-\u061a\u064b-\u065f\u0670\u06d6-\u06ed]/g;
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

/** @param {string} word */
export const fold = (word) =>
  /^[\u4e00-\u9fff]+$/.test(word)
    ? word
    : word
        .normalize("NFKD")
        .toLowerCase()
        .replace(IGNORED, "")
        .replace(UNSEEN, "")
        .replace(VARIANT, plainLetter)
        .normalize("NFC");

/** The parts of a name such as `max_features` or `GridSearchCV`, or of a joined word such as `l'arbre`. @param {string} word */
export const parts = (word) => word.split(/[_'’\u200c]+|(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll})/u);
