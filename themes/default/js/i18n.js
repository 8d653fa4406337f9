/** Interface strings. Give `_` and `ngettext` plain string literals, so that they can be extracted. */

import { fingerprint } from "./fingerprint.js";

/**
 * `strings/<language>.js` has run first. If it did not arrive, the page works in English.
 * A message's key is the fingerprint of its English, which so is not sent twice.
 * @type {{messages?: Record<string, string[]>, plurals?: string, locale?: string}}
 */
const { messages = {}, plurals = "", locale = "en" } = Reflect.get(globalThis, "coursegenStrings") ?? {};
const numbers = new Intl.NumberFormat(locale);

/** @typedef {Record<string, string | number>} Values */

/** @param {number} number */
export const formatNumber = (number) => numbers.format(number);

/** @param {number} time in ms since 1970 */
export const formatDate = (time) => new Date(time).toLocaleDateString(locale, { dateStyle: "long" });

/** @param {string} text @param {Values} values */
const fill = (text, values) =>
  text.replace(/\{(\w+)\}/g, (whole, name) => {
    const value = values[name] ?? whole;
    return typeof value === "number" ? formatNumber(value) : value;
  });

/** @param {string} message @param {Values} [values] */
export const _ = (message, values = {}) => fill(messages[fingerprint(message)]?.[0] ?? message, values);

/**
 * `{count}` stands for the number.
 * @param {string} singular @param {string} plural @param {number} count @param {Values} [values]
 */
export function ngettext(singular, plural, count, values = {}) {
  // `plurals` gives the form for 0 to 199; past that, every language's rule repeats with each hundred.
  const form = Number(plurals[count < 200 ? count : 100 + (count % 100)]);
  return fill(messages[fingerprint(singular)]?.[form] ?? (count === 1 ? singular : plural), { count, ...values });
}
