/** Characters that keyboards vary, in words and in code alike. */

const DIGIT = /\p{Nd}/u;

/** Every script's digits are runs of ten, from zero. @param {string} digit */
function digitValue(digit) {
  const point = digit.codePointAt(0) ?? 0;
  let zero = point;
  while (DIGIT.test(String.fromCodePoint(zero - 1))) zero--;
  return String((point - zero) % 10);
}

/** @param {string} text */
export const westernDigits = (text) => text.replace(/\p{Nd}/gu, digitValue);

/** Phones curl quotes as they are typed. @param {string} text */
export const straightQuotes = (text) => text.replace(/[‘’‚‛]/g, "'").replace(/[“”„‟]/g, '"');
