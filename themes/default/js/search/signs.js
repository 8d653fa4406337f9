/** Finds operators, such as `//` and `!=`. They are not words, so the index lacks them, and the text is read instead. */

const SIGN = String.raw`[-+*/%=!<>&|^~?:.@#$\\]`;
const OPERATOR = new RegExp(`^${SIGN}{1,4}$`);
const RUN = new RegExp(`${SIGN}+`, "g");

/** @param {string} word */
export const isOperator = (word) => OPERATOR.test(word);

/** Those typed on their own. A single sign among words is taken for punctuation. @param {string} query */
export function operatorsIn(query) {
  const typed = query.normalize("NFKC").trim().split(/\s+/);
  return typed.filter((word) => isOperator(word) && (word.length > 1 || typed.length === 1));
}

/**
 * Where the operator stands whole: `==` is not found in `===`, nor `//` in an address, nor `-` in `well-known`.
 * @param {string} text @param {string} operator @returns {number[]}
 */
export function placesOfOperator(text, operator) {
  if (!text.includes(operator)) return [];
  const places = [];
  for (const { 0: run, index = 0 } of text.matchAll(RUN)) {
    // A sentence may end right after it, and a number's sign may follow.
    const isWhole = run.startsWith(operator) && /^[.:?!-]?$/.test(run.slice(operator.length));
    const isPunctuation = operator.length === 1 && /[\w)]/.test(text[index - 1] ?? "");
    if (isWhole && !isPunctuation) places.push(index);
  }
  return places;
}
