/** The results for a query, or for what it may have meant. */

import { describe } from "./excerpt.js";
import { rank } from "./rank.js";
import { respellings } from "./typos.js";

/** @typedef {import("./library.js").Library} Library */

// After this many, a less likely spelling is not worth its time.
const ENOUGH_RESULTS = 20;

/** A page that several queries find is listed under the first. @param {Library} library @param {string[]} queries @param {string} course */
function matchesOf(library, queries, course) {
  const byPage = new Map();
  for (const query of queries) {
    if (byPage.size >= ENOUGH_RESULTS) break;
    const ranking = rank(library, query, course);
    for (const match of ranking.matches) {
      if (!byPage.has(match.page)) byPage.set(match.page, { ranking, match });
    }
  }
  return [...byPage.values()];
}

/**
 * @param {Library} library @param {{query: string, course: string, limit: number}} question
 * @param {boolean} mayRespell false while the word as typed may yet be in a file that is on its way
 */
export function resultsFor(library, { query, course, limit }, mayRespell) {
  const asTyped = matchesOf(library, [query], course);
  const isRespelt = mayRespell && !asTyped.length;
  const found = isRespelt ? matchesOf(library, respellings(library.index, query), course) : asTyped;
  const results = found.slice(0, limit).map(({ ranking, match }) => describe(library, ranking, match));
  return { results, total: found.length, isRespelt };
}
