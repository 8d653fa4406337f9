/** Six flags to a character. */

const DIGITS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz-_";

/** @param {boolean[]} bits */
export const pack = (bits) =>
  (
    bits
      .map(Number)
      .join("")
      .match(/.{1,6}/g) ?? []
  )
    .map((six) => DIGITS[parseInt(six.padEnd(6, "0"), 2)])
    .join("");

/** @param {string} text */
export const unpack = (text) =>
  [...text].flatMap((digit) => [32, 16, 8, 4, 2, 1].map((bit) => Boolean(Math.max(0, DIGITS.indexOf(digit)) & bit)));
