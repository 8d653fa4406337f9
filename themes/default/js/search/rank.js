/** Finds the pages that hold every word of a query, and orders them and their sections. */

import { fold, isUnspaced, words } from "./fold.js";
import { phraseOf } from "./library.js";
import { subjectOf } from "./questions.js";
import { operatorsIn } from "./signs.js";
import { pieces } from "./unspaced.js";

/** @typedef {import("./library.js").Library} Library */
/** @typedef {import("./library.js").Page} Page */
/** @typedef {import("./library.js").Section} Section */

/** `found` has a bit for each word of the query. @typedef {{section: Section, score: number, found: number}} Place */
/** @typedef {{page: Page, score: number, found: number, title: Place | null, places: Place[]}} Match */

const WEIGHT = { title: 6, heading: 3, anchor: 2, text: 1, code: 0.5 };
const MOST_WORDS = 24;
const TEXTS_ASSUMED = 20;
const COMMON_SHARE = 0.4;
const USUAL_LENGTH = 600;
const CHECKED_FOR_PHRASE = 30;
const SAME_TITLE = { lesson: 3e6, course: 2e6, term: 1e6 };

/** Repeats count for less and less, and for less in a long text. @param {number} count @param {number} length */
const saturated = (count, length) => (2 * count) / (count + 0.6 + (0.4 * length) / USUAL_LENGTH);

/**
 * The query's words. An unspaced run is required word by word, and counts for more where it is whole.
 * A question's own words count, but are not required.
 * @param {Library} library @param {string} query
 */
function termsOf({ index, fields }, query) {
  const typed = words(query).filter(fold).slice(0, MOST_WORDS);
  const cut = subjectOf(typed).flatMap((word) => (isUnspaced(word) ? pieces(index, word) : word));
  const required = [...new Set([...cut.filter(fold), ...operatorsIn(query)])].slice(0, MOST_WORDS);
  return [...new Set([...required, ...typed])].map((word, number) => {
    const hits = index.find(word, query.endsWith(word));
    // A small site says little about which words are common, so it is taken to have more texts that lack them.
    let [texts, holding] = [TEXTS_ASSUMED, 0.5];
    for (let field = 0; field < fields.length; field++) {
      if (fields[field].kind !== "text") continue;
      texts++;
      holding += hits.quality[field];
    }
    return { hits, bit: number < required.length ? 1 << number : 0, share: holding / texts };
  });
}

/** @param {Library} library @param {ReturnType<typeof termsOf>} terms */
function placesOf({ fields }, terms) {
  /** @type {Map<Section, Place>} */
  const places = new Map();
  for (const { hits, bit, share } of terms) {
    const rarity = -Math.log(share);
    hits.quality.forEach((quality, number) => {
      if (!quality) return;
      const { kind, text, section } = fields[number];
      const place = places.get(section) ?? { section, score: 0, found: 0 };
      if (!place.score) places.set(section, place);
      place.score += WEIGHT[kind] * rarity * quality * saturated(hits.count[number], text.length);
      // The reader never sees an anchor, so it raises a result but makes none.
      if (kind !== "anchor") place.found |= bit;
    });
  }
  return places.values();
}

/** @param {Library} library @param {string} query @param {string} course the one being read, which is preferred */
export function rank(library, query, course) {
  const terms = termsOf(library, query);
  const all = terms.reduce((bits, { bit }) => bits | bit, 0);
  const phrase = phraseOf(query);

  /** @type {Map<Page, Match>} */
  const byPage = new Map();
  for (const place of placesOf(library, terms)) {
    const { page, fields } = place.section;
    const match = byPage.get(page) ?? { page, score: 0, found: 0, title: null, places: [] };
    if (!match.found) byPage.set(page, match);
    match.found |= place.found;
    if (place.found === all) place.score *= 2;
    if (library.fields[fields[0]].kind === "title") match.title = place;
    else match.places.push(place);
  }

  /** @param {Match} match */
  function score(match) {
    const { page, title, places } = match;
    places.sort((one, other) => other.score - one.score);
    const text = places.reduce((sum, place, position) => sum + place.score / 4 ** position, 0);
    const own = ((title?.score ?? 0) + text) * (page.course.id === course ? 1.5 : 1);
    match.score = own + (phrase && page.phrase === phrase ? SAME_TITLE[page.kind] : 0);
  }
  /** @param {Match} one @param {Match} other */
  const byScore = (one, other) => other.score - one.score || (one.page.url < other.page.url ? -1 : 1);

  const matches = [...byPage.values()].filter((match) => match.found === all);
  matches.forEach(score);
  matches.sort(byScore);
  // The index holds no positions, so only the likeliest texts are read for the words side by side.
  if (terms.length > 1) {
    for (const match of matches.slice(0, CHECKED_FOR_PHRASE)) {
      for (const place of [match.title, ...match.places.slice(0, 2)])
        if (place?.found === all && hasPhrase(library, place.section, phrase.trim())) place.score *= 3;
      score(match);
    }
    matches.sort(byScore);
  }
  // Words such as "the" are not worth marking, unless the query has no others.
  const telling = terms.filter(({ share }) => share < COMMON_SHARE);
  return { matches, all, hits: (telling.length ? telling : terms).map(({ hits }) => hits) };
}

/** @type {WeakMap<Section, string>} */
const phrases = new WeakMap();

/** @param {Library} library @param {Section} section @param {string} phrase */
function hasPhrase({ fields }, section, phrase) {
  const text = phrases.get(section) ?? section.fields.map((number) => phraseOf(fields[number].text)).join("\n");
  phrases.set(section, text);
  return text.includes(phrase);
}
