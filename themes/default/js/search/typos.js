/** What a query that finds nothing may have meant. */

import { fold, isUnspaced, words } from "./fold.js";
import { subjectOf, subjectsInRun } from "./questions.js";
import { analyse } from "./stems.js";

/** @typedef {import("./text-index.js").TextIndex} TextIndex */

const MOST_GUESSES = 4;
const MOST_TYPOS = 3;
// A shorter word is one slip away from too many others.
const SHORTEST_WORD = 4;
const SHORTEST_RUN = 3;

/** Whether one letter was added, left out, replaced, or swapped with the next. @param {string} typed @param {string} word */
function isOneSlipFrom(typed, word) {
  if (Math.abs(typed.length - word.length) > 1 || typed === word) return false;
  let at = 0;
  while (typed[at] === word[at]) at++;
  // The first letter is seldom wrong, and a short word with another is usually another word.
  if (at === 0 && typed.length <= SHORTEST_WORD) return false;
  if (typed.length > word.length) return typed.slice(at + 1) === word.slice(at);
  if (typed.length < word.length) return typed.slice(at) === word.slice(at + 1);
  const isSwap = typed[at] === word[at + 1] && typed[at + 1] === word[at];
  const rest = at + (isSwap ? 2 : 1);
  return typed.slice(rest) === word.slice(rest);
}

/** @param {string} typed @param {string} word */
function startsOneSlipFrom(typed, word) {
  if (typed.length <= SHORTEST_WORD) return false;
  return [0, 1].some((leftOut) => isOneSlipFrom(typed, word.slice(0, typed.length + leftOut)));
}

/** Words as they are written come before bare stems, and common ones first. @param {TextIndex} index @param {string[]} stems */
function likeliestFirst(index, stems) {
  const weighed = stems.map((stem) => {
    const spellings = index.byStem.get(stem) ?? [];
    const uses = spellings.reduce((sum, { texts }) => sum + texts.length, 0);
    return { stem, uses, isWord: Number(spellings.some(({ folded }) => folded === stem)) };
  });
  weighed.sort((one, other) => other.isWord - one.isWord || other.uses - one.uses);
  return weighed.map(({ stem }) => stem);
}

/** The ways to read a word as two whose space was left out. @param {TextIndex} index @param {string} typed */
function splittings(index, typed) {
  const found = [];
  for (let at = 3; at <= typed.length - 3; at++) {
    const halves = [typed.slice(0, at), typed.slice(at)];
    if (halves.every((half) => index.byStem.has(half))) found.push(halves.join(" "));
  }
  return found;
}

/** @param {TextIndex} index @param {string} word @returns {string[]} */
function guessesForWord(index, word) {
  const typed = fold(word);
  const { bases, stems } = analyse(typed, index.lang);
  // A number that differs is another number.
  if (typed.length < SHORTEST_WORD || /^\d/.test(typed) || stems.some((stem) => index.byStem.has(stem))) return [];
  const known = [...index.byStem.keys()];
  /** @param {string[]} forms */
  const near = (forms) => known.filter((stem) => forms.some((form) => isOneSlipFrom(form, stem)));
  const attempts = [
    () => near(bases.filter((base) => base.length >= SHORTEST_WORD)),
    () => splittings(index, typed),
    () => near(stems.filter((stem) => stem.length > SHORTEST_WORD)),
    // The reader may still be typing.
    () => known.filter((stem) => startsOneSlipFrom(typed, stem)),
  ];
  for (const attempt of attempts) {
    const guesses = attempt();
    if (guesses.length) return likeliestFirst(index, guesses);
  }
  return [];
}

/** An input method's slip is a wrong character. @param {TextIndex} index @param {string} run @returns {string[]} */
function guessesForRun(index, run) {
  const letters = [...fold(run)];
  if (letters.length < SHORTEST_RUN || index.holds(run)) return [];
  const patterns = letters.map((_, at) => [...letters.slice(0, at), "\\S", ...letters.slice(at + 1)].join(""));
  const near = new RegExp(patterns.join("|"), "gu");
  /** @type {Map<string, number>} */
  const uses = new Map();
  for (const text of index.runs) {
    for (const [found] of text.matchAll(near)) uses.set(found, (uses.get(found) ?? 0) + 1);
  }
  return [...uses].sort((one, other) => other[1] - one[1]).map(([found]) => found);
}

/**
 * The query with its unknown words replaced, likeliest first.
 * @param {TextIndex} index @param {string} query @returns {string[]}
 */
export function respellings(index, query) {
  const typed = subjectOf(words(query)).flatMap((word) => (isUnspaced(word) ? subjectsInRun(word) : word));
  let queries = [typed];
  let typos = 0;
  for (const [at, word] of typed.entries()) {
    const guesses = isUnspaced(word) ? guessesForRun(index, word) : guessesForWord(index, word);
    if (!guesses.length) continue;
    if (++typos > MOST_TYPOS) return [];
    const replace = (/** @type {string} */ guess) =>
      queries.map((others) => [...others.slice(0, at), guess, ...others.slice(at + 1)]);
    queries = guesses.slice(0, MOST_GUESSES).flatMap(replace).slice(0, MOST_GUESSES);
  }
  if (typos) return queries.map((respelt) => respelt.join(" "));
  // A space or a hyphen may have strayed into a word.
  const joined = fold(typed.join(""));
  return typed.length > 1 && index.byStem.has(joined) ? [joined] : [];
}
