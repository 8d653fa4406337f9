/** Numbers as people write them. Every text here is in its keyboard form: see `words.js`. */

/** @typedef {{decimal: string, group: string}} Signs a language's decimal sign, and its sign for thousands */
/** @typedef {Signs & {keyDecimal: string}} Rules */
/**
 * @typedef {object} Reading
 * @property {number} value
 * @property {string} digits as written, with a decimal point and nothing between thousands
 * @property {boolean} isFraction
 */

const FRACTION = /^(?:(\d+) )?(\d+) ?\/ ?(\d+)$/;
const POWER = / ?(?:e|[×x*·⋅] ?10\^)\(?([-+]?\d+)\)?$/i;
// In threes, in twos as in India, or not at all.
const WHOLE = /^(?:\d*|[1-9]\d{0,2}([ ,.'٬])(?:\d{2,3}\1)*\d{3})$/;
const MAY_BE_THOUSANDS = /^[1-9]\d{0,2}[.,]\d{3}$/;
const HAS_IDLE_ZEROS = /^0\d|\.\d*0$/;
const IN_TEXT = /(\d+(?:[.,٫٬]\d+)*)/;

/** Only `1,500` and its like can be read in two ways, and there the language decides. @param {string} text @param {Signs} signs */
function plainDigits(text, { decimal, group }) {
  if (MAY_BE_THOUSANDS.test(text)) {
    const sign = text.at(-4) ?? "";
    const isGrouped = sign !== decimal && (sign === "," || sign === group);
    return text.replace(sign, isGrouped ? "" : ".");
  }
  if (WHOLE.test(text)) return text.replace(/\D/g, "");
  const [, whole, sign, decimals] = text.match(/^(.*)([.,٫])(\d+)$/) ?? [];
  if (!sign || whole.includes(sign) || !WHOLE.test(whole)) return "";
  return `${whole.replace(/\D/g, "") || "0"}.${decimals}`;
}

/** @param {string} text @param {Signs} signs @returns {Reading | undefined} */
export function readNumber(text, signs) {
  const sign = text.startsWith("-") ? -1 : 1;
  const unsigned = text.replace(/^[-+] ?/, "").replace(/(\d)\.$/, "$1");
  const [fraction, whole = "0", above, below] = unsigned.match(FRACTION) ?? [];
  if (fraction) {
    const value = (sign * (Number(whole) * Number(below) + Number(above))) / Number(below);
    // 6/2 is a sum that is still to be done.
    if (!Number.isFinite(value) || Number.isInteger(value)) return undefined;
    return { value, digits: `/${below}`, isFraction: true };
  }
  const digits = plainDigits(unsigned.replace(POWER, ""), signs);
  if (!digits) return undefined;
  return { value: sign * Number(`${digits}e${unsigned.match(POWER)?.[1] ?? 0}`), digits, isFraction: false };
}

/** @param {string} answer @param {Rules} rules @returns {Reading[]} */
function readingsOf(answer, { keyDecimal }) {
  // `1,2` in English is a list.
  if (keyDecimal === "." && /^[^.]*,(?!\d{3}(\D|$))\d*$/.test(answer)) return [];
  // Authors write a decimal point in any language, so 3.142 in German has two readings.
  const readings = [".", ""].map((group) => readNumber(answer, { decimal: keyDecimal, group }));
  return readings.filter((reading) => reading !== undefined);
}

/** @param {Reading} typed @param {Reading} key */
function isEqual(typed, key) {
  // 3.10 and 007 are names, 2/4 is not 1/2 in its lowest terms, and past 15 digits a value is rounded.
  const mustBeSpelt = key.isFraction ? typed.isFraction : HAS_IDLE_ZEROS.test(key.digits) || key.digits.length > 15;
  return typed.value === key.value && (!mustBeSpelt || typed.digits === key.digits);
}

/** For an answer that is one number, perhaps a percentage. @param {string} typed @param {string} answer @param {Rules} rules */
export function isSameNumber(typed, answer, rules) {
  const percent = /^% ?| ?%$/;
  if (percent.test(typed) !== percent.test(answer)) return false;
  const reading = readNumber(typed.replace(percent, ""), rules);
  return !!reading && readingsOf(answer.replace(percent, ""), rules).some((key) => isEqual(reading, key));
}

/**
 * For numbers among words, as in `2,5 kg`. They keep their zeros, as `Python 3.10` must.
 * @param {string} typed @param {string} answer @param {Rules} rules
 * @param {(typed: string, answer: string) => boolean} isSameWords
 */
export function isSameWithNumbers(typed, answer, rules, isSameWords) {
  const theirs = answer.split(IN_TEXT);
  const respelt = typed.split(IN_TEXT).map((piece, index) => {
    const digits = index % 2 && readNumber(piece, rules)?.digits;
    const isSame = digits && readingsOf(theirs[index] ?? "", rules).some((key) => key.digits === digits);
    return isSame ? theirs[index] : piece;
  });
  return isSameWords(respelt.join(""), answer);
}
