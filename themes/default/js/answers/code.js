/** Code is the same if its language would read it the same. In a language not known here, case and spaces count. */

import { straightQuotes, westernDigits } from "./characters.js";

const CASELESS = /^(\w*sql\w*|html|css|excel|vba?|basic|pascal|fortran|powershell)$/;
const FREELY_SPACED =
  /^(\w*sql\w*|py|python3?|js|javascript|ts|typescript|json|java|c|cpp|c\+\+|cs|csharp|go|rust|kotlin|php|lua|r|excel|pascal)$/;
const EITHER_QUOTE = /^(py|python3?|js|javascript|ts|typescript|lua|r|html|xml|css)$/;
/** Where a space means nothing, in languages in which others do. @type {Record<string, RegExp>} */
const IDLE_SPACES = { css: / ?([,;{}>]) ?|([:(]) | (\))/g, html: / ?(=) ?/g, xml: / ?(=) ?/g };

const STRING = /("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|`[^`]*`)/;
const TOKEN =
  /[\p{L}\p{M}\p{N}_$]+(?:\.\d+)?|\.\d+|\.{3}|[=!]==|(?:\*\*|\/\/|<<|>>>?|&&|\|\||\?\?|[-+*/%&|^<>=!:])=|\*\*|\/\/|<<|>>>?|&&|\|\||\?[?.]|\+\+|--|[-=]>|<[->]|::|\S/gu;

/** @param {string} literal with its quotes @param {string} language */
function stringForm(literal, language) {
  if (!EITHER_QUOTE.test(language) || literal.startsWith("`")) return literal;
  const unescaped = literal.slice(1, -1).replace(/\\(["'])|(\\.)/g, "$1$2");
  return JSON.stringify(unescaped);
}

/** @param {string} code that lies outside strings @param {string} language @returns {string[]} */
function tokensOf(code, language) {
  let text = westernDigits(code.replace(/[！-～]/g, (wide) => wide.normalize("NFKC"))).replace(/\s+/g, " ");
  if (CASELESS.test(language)) text = text.toLowerCase();
  // Only R has the arrow; elsewhere `a<-1` is a comparison.
  if (language !== "r") text = text.replace(/<-/g, FREELY_SPACED.test(language) ? "< -" : "$&");
  if (FREELY_SPACED.test(language)) return text.match(TOKEN) ?? [];
  if (!Object.hasOwn(IDLE_SPACES, language)) return [text];
  return [text.replace(IDLE_SPACES[language], (spaced) => spaced.trim())];
}

/** @param {string} code @param {string} language */
function codeForm(code, language) {
  const pieces = code.split(STRING);
  return pieces.flatMap((piece, index) => (index % 2 ? stringForm(piece, language) : tokensOf(piece, language)));
}

/** @param {string} typed @param {string} answer @param {import("../answers.js").CodeRules} rules */
export function isSameCode(typed, answer, { language, isInString }) {
  const [ours, theirs] = [typed, answer].map(straightQuotes);
  if (isInString) return ours === theirs;
  return codeForm(ours, language).join("\n") === codeForm(theirs, language).join("\n");
}
