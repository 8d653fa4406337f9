/** Turns a match into what the reader sees: its title, its best section, and an excerpt, with the words found marked. */

import { isUnspaced, wordMatches } from "./fold.js";
import { placesOfOperator } from "./signs.js";
import { locate } from "./unspaced.js";

/** @typedef {import("./library.js").Library} Library */
/** @typedef {import("./text-index.js").Hits} Hits */
/** @typedef {[start: number, end: number, word: number]} Mark */
/** @typedef {{text: string, lang: string, marks: Mark[]}} Marked */

/**
 * @typedef {object} Result
 * @property {string} url relative to the language's folder
 * @property {import("./library.js").Page["kind"]} kind
 * @property {import("./library.js").Text} course
 * @property {Marked} title
 * @property {Marked | null} heading
 * @property {Marked | null} excerpt
 * @property {boolean} isCode whether the excerpt is names from a listing
 * @property {{url: string, heading: Marked}[]} others further sections that have every word
 */

const LENGTH = 170;
const OTHER_SECTIONS = 3;
const BODIES = ["text", "code"];

/** @param {Library} library @param {Hits[]} hits @param {string} text */
function marksIn({ index }, hits, text) {
  /** @type {Mark[]} */
  const marks = [];
  for (const { 0: word, index: at } of wordMatches(text)) {
    const spelling = index.spellings.get(word);
    hits.forEach(({ spellings, needle }, number) => {
      if (spelling && spellings.has(spelling)) marks.push([at, at + word.length, number]);
      else if (needle && isUnspaced(word))
        for (const [start, end] of locate(word, needle)) marks.push([at + start, at + end, number]);
    });
  }
  hits.forEach(({ operator }, number) => {
    if (operator) for (const at of placesOfOperator(text, operator)) marks.push([at, at + operator.length, number]);
  });
  marks.sort((one, other) => one[0] - other[0] || other[1] - one[1]);
  let reached = 0;
  return marks.filter(([start, end]) => {
    if (start < reached) return false;
    reached = end;
    return true;
  });
}

/** The stretch that shows most of the query's words, cut between words. @param {Marked} whole @returns {Marked} */
function shortened({ text, lang, marks }) {
  const length = /[\u3040-\u9fff]{2}/.test(text) ? LENGTH / 2 : LENGTH;
  const lead = Math.floor(length / 4);
  const worth = marks.slice(0, 200).map(([from], first) => {
    const near = marks.slice(first, first + 20).filter(([, end]) => end <= from + length - lead);
    return new Set(near.map((mark) => mark[2])).size;
  });
  const [from, to] = marks[worth.indexOf(Math.max(...worth))] ?? [0, 0];
  const earliest = Math.max(0, from - lead);
  const before = text.slice(earliest, from);
  const sentence = /^.*(?:\n|[.!?؟] |[。！？])/s.exec(before);
  const start = earliest + (sentence?.[0].length ?? (earliest && before.search(/\s/) + 1));
  const latest = Math.max(start + length, to);
  const end = latest + Math.max(0, text.slice(latest, latest + 24).search(/\s|[。，]|$/) % 24);
  const opening = start && !sentence ? "… " : "";
  const shift = opening.length - start;
  return {
    text: (opening + text.slice(start, end) + (end < text.length ? " …" : "")).replace(/\p{Cs}/gu, " "),
    lang,
    marks: marks
      .filter((mark) => mark[0] >= start && mark[1] <= end)
      .map(([a, b, word]) => [a + shift, b + shift, word]),
  };
}

/** @param {Library} library @param {{hits: Hits[], all: number}} query @param {import("./rank.js").Match} match @returns {Result} */
export function describe(library, { hits, all }, { page, title, places }) {
  /** @param {string} text @param {string} lang */
  const marked = (text, lang) => ({ text, lang, marks: marksIn(library, hits, text) });
  /** @param {string} id */
  const urlOf = (id) => page.url + (id && `#${encodeURIComponent(id)}`);

  // A page whose title answers the query is opened at its top.
  const section = title?.found === all ? library.openings.get(page) : places[0]?.section;
  const bodies = (section?.fields ?? []).filter((number) => BODIES.includes(library.fields[number].kind));
  const number = bodies.find((number) => hits.some(({ quality }) => quality[number]));
  const body = library.fields[number ?? bodies[0]];
  const isCode = body?.kind === "code";
  let excerpt = body ? marked(body.text, body.section.lang) : null;
  if (excerpt && isCode) {
    const names = excerpt.marks.slice(0, 8).map(([start, end]) => body.text.slice(start, end));
    excerpt = names.length ? marked(names.join("  "), excerpt.lang) : null;
  }
  return {
    url: urlOf(section?.id ?? ""),
    kind: page.kind,
    course: page.course.title,
    title: marked(page.title.text, page.title.lang),
    heading: section?.heading ? marked(section.heading, section.lang) : null,
    excerpt: excerpt && shortened(excerpt),
    isCode,
    others: places
      .filter((place) => place.found === all && place.section !== section && place.section.heading)
      .slice(0, OTHER_SECTIONS)
      .map(({ section: { id, heading, lang } }) => ({ url: urlOf(id), heading: marked(heading, lang) })),
  };
}
