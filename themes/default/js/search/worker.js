/** Loads one language's search data and answers queries, off the page's thread. */

import { describe } from "./excerpt.js";
import { Library } from "./library.js";
import { rank } from "./rank.js";

/** @typedef {import("./library.js").Course} Course */
/** @typedef {Record<string, {tag: string, dir: string, isolate_signs: boolean}>} Languages */
/** @typedef {{folder: string, lang: string, course: string, query: string, limit: number}} Question */

/**
 * @typedef {object} Answer
 * @property {string} query
 * @property {import("./excerpt.js").Result[]} results
 * @property {number} total
 * @property {Languages} languages
 * @property {boolean} isComplete whether loading has ended
 * @property {boolean} hasGaps whether some file could not be had
 */

const FILES_AT_ONCE = 4;
const MS_BETWEEN_UPDATES = 400;

/** @type {Library} */
let library;
/** @type {Question} */
let question;
/** @type {Languages} */
let languages = {};
let isComplete = false;
let hasGaps = false;
let isAnswerDue = false;
let answeredAt = 0;

function answer() {
  isAnswerDue = false;
  const { query, course, limit } = question;
  const ranking = rank(library, query, course);
  const results = ranking.matches.slice(0, limit).map((match) => describe(library, ranking, match));
  /** @type {Answer} */
  const message = { query, results, total: ranking.matches.length, languages, isComplete, hasGaps };
  postMessage(message);
  answeredAt = performance.now();
}

/** The files have fixed URLs, so a cached copy is checked with the host. @param {string} path @param {(data: any) => void} add */
async function load(path, add) {
  try {
    const response = await fetch(question.folder + path, { cache: "no-cache" });
    add(await response.json());
  } catch {
    hasGaps = true;
  }
}

/** The first file of titles and the current course's text come before all else. */
async function loadAll() {
  /** @type {{courses: Course[], titleFiles: number, languages: Languages}} */
  let index = { courses: [], titleFiles: 0, languages };
  await load("search/index.json", (data) => {
    index = data;
  });
  languages = index.languages;
  const courses = new Map(index.courses.map((course) => [course.id, course]));
  for (const course of index.courses) library.addCourse(course);

  const titles = Array.from(
    { length: index.titleFiles },
    (_, number) => () =>
      load(`search/titles-${number}.json`, (rows) => {
        for (const [id, lesson, title] of rows) {
          const course = courses.get(id);
          if (course) library.addTitle(course, lesson, title);
        }
      }),
  );
  /** @param {Course} course */
  const textOf = (course) =>
    Array.from(
      { length: course.files },
      (_, number) => () =>
        load(`${encodeURIComponent(course.id)}/-/search-${number}.json`, (rows) => {
          for (const row of rows) library.addText(course, row);
        }),
    );
  const current = index.courses.filter(({ id }) => id === question.course).flatMap(textOf);
  const others = index.courses.filter(({ id }) => id !== question.course).flatMap(textOf);

  await Promise.all([...titles.splice(0, 1), ...current.splice(0, 1)].map((start) => start()));
  const queue = [...current, ...titles, ...others];
  if (queue.length) answer();
  async function drain() {
    for (let start = queue.shift(); start; start = queue.shift()) {
      await start();
      if (performance.now() - answeredAt > MS_BETWEEN_UPDATES) answer();
    }
  }
  await Promise.all(Array.from({ length: FILES_AT_ONCE }, drain));
  isComplete = true;
  answer();
}

addEventListener("message", ({ data }) => {
  question = data;
  if (!library) {
    library = new Library(question.lang);
    loadAll();
  } else if (answeredAt && !isAnswerDue) {
    // Keystrokes that queued up behind slow work get one answer, to the last.
    isAnswerDue = true;
    setTimeout(answer);
  }
});
