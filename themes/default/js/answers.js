/** Compares what a learner typed with what is accepted. */

const DIGIT = /\p{Nd}/u;

/** Every script's digits are runs of ten, from zero. @param {string} digit */
function digitValue(digit) {
  const point = digit.codePointAt(0) ?? 0;
  let zero = point;
  while (DIGIT.test(String.fromCodePoint(zero - 1))) zero--;
  return String((point - zero) % 10);
}

/** Trimmed, in any case, with digits of any script. @param {string} text */
const plain = (text) =>
  text
    .normalize("NFKC")
    .replace(/\p{Nd}/gu, digitValue)
    .replace(/[\p{Cf}\u0640\u064b-\u0652]/gu, "")
    .replace(/٫/g, ".")
    .replace(/−/g, "-")
    .replace(/\s+/g, " ")
    .replace(/[İı]/g, "i")
    .trim()
    .toLowerCase();

/** @param {string} typed @param {string[]} accepted */
export const isAccepted = (typed, accepted) => accepted.some((answer) => plain(answer) === plain(typed));
