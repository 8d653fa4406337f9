/** Matching in Chinese, Japanese, Korean and Thai, where a query is looked for inside the text. */

import { fold } from "./fold.js";

const PARTICLE = /^[的了和与與及或是在吗嗎]$/;
const KOREAN_PARTICLE = /(?<=..)(에서|으로|[은는이가을를의에와과로])$/;
const SHORTEST_PHRASE = 4;

/**
 * The words of a run, which a page may hold apart. A lone character stays with its neighbour,
 * so `超参` never becomes `超` and `参`.
 * @param {string} run @returns {string[]}
 */
export function pieces(run) {
  if (/[가-힣]/.test(run)) return [run.replace(KOREAN_PARTICLE, "")];
  // Beside kanji or katakana, hiragana spell particles and inflections.
  if (/[ぁ-ゖ]/.test(run) && /[^ぁ-ゖー]/.test(run)) return run.split(/[ぁ-ゖ]+/).filter(Boolean);
  if (run.length < SHORTEST_PHRASE || !Intl.Segmenter) return [run];
  let spaced = "";
  for (const { segment } of new Intl.Segmenter(undefined, { granularity: "word" }).segment(run))
    spaced += segment.length > 1 ? `|${segment}|` : segment.replace(PARTICLE, " ");
  const joined = spaced.replace(/\|([^| ])(?=[| ]|$)/g, "$1").replace(/(?<=^| )([^| ])\|/g, "$1");
  const found = joined.split(/[| ]+/).filter(Boolean);
  return found.length && found.every((piece) => piece.length > 1) ? found : [run];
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
