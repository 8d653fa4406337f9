/** Matching in Chinese, Japanese, Korean and Thai, where a query is looked for inside the text. */

import { fold } from "./fold.js";
import { subjectsInRun } from "./questions.js";

/** @typedef {import("./text-index.js").TextIndex} TextIndex */

const PARTICLE = /^[的了和与與及或是在]$/;
const KOREAN_PARTICLE = /(..)(?:에서|으로|이란|[은는이가을를의에와과로란])$/;
const SHORTEST_PHRASE = 4;

/** The words of a run, which a page may hold apart. @param {TextIndex} index @param {string} run @returns {string[]} */
export function pieces(index, run) {
  return subjectsInRun(run.replace(/\p{Cf}/gu, "")).flatMap((subject) => {
    if (/[가-힣]/.test(subject)) return subject.replace(KOREAN_PARTICLE, "$1");
    // Beside kanji or katakana, hiragana spell particles and inflections.
    if (/[ぁ-ゖ]/.test(subject) && /[^ぁ-ゖー]/.test(subject)) return subject.split(/[ぁ-ゖ]+/).filter(Boolean);
    return dictionaryWords(subject).flatMap((word) => heldWords(index, word));
  });
}

/** A lone character stays with its neighbour, so `超参` never becomes `超` and `参`. @param {string} run */
function dictionaryWords(run) {
  if (run.length < SHORTEST_PHRASE || !Intl.Segmenter) return [run];
  let spaced = "";
  for (const { segment } of new Intl.Segmenter(undefined, { granularity: "word" }).segment(run))
    spaced += segment.length > 1 ? `|${segment}|` : segment.replace(PARTICLE, " ");
  const joined = spaced.replace(/\|([^| ])(?=[| ]|$)/g, "$1").replace(/(^| )([^| ])\|/g, "$1$2");
  const found = joined.split(/[| ]+/).filter(Boolean);
  return found.length && found.every((piece) => piece.length > 1) ? found : [run];
}

/**
 * Cuts a run into the longest stretches that the site holds. A browser's dictionary lacks a subject's own terms,
 * and Firefox before 125 has none.
 * @param {TextIndex} index @param {string} run
 */
function heldWords(index, run) {
  if (run.length < SHORTEST_PHRASE || index.holds(run)) return [run];
  const letters = [...run];
  const found = [];
  while (letters.length) {
    let length = 1;
    while (length < letters.length && index.holds(letters.slice(0, length + 1).join(""))) length++;
    const piece = letters.splice(0, length).join("");
    if (length > 1) found.push(piece);
    else if (!PARTICLE.test(piece)) return [run];
  }
  return found.length ? found : [run];
}

/**
 * Where a folded needle lies in a run as it is written.
 * @param {string} run @param {string} needle @returns {[number, number][]}
 */
export function locate(run, needle) {
  let folded = "";
  const starts = [];
  for (const { 0: letter, index } of run.matchAll(/.[\u3099\u309aﾞﾟーｰ]*/gu)) {
    folded += fold(letter);
    while (starts.length < folded.length) starts.push(index);
  }
  /** @type {[number, number][]} */
  const spans = [];
  for (let at = folded.indexOf(needle); at >= 0; at = folded.indexOf(needle, at + needle.length))
    spans.push([starts[at], starts[at + needle.length] ?? run.length]);
  return spans;
}
