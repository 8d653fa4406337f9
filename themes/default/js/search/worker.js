/** Loads one language's search data and answers queries, off the page's thread. */

import { resultsFor } from "./answer.js";
import { Library } from "./library.js";
import { Loader } from "./loader.js";

/** @typedef {import("./loader.js").Languages} Languages */
/** @typedef {{folder: string, lang: string, course: string, query: string, limit: number}} Question */

/**
 * @typedef {object} Answer
 * @property {string} query
 * @property {import("./excerpt.js").Result[]} results
 * @property {number} total
 * @property {boolean} isRespelt whether the results are those of similar spellings
 * @property {Languages} languages
 * @property {boolean} isComplete whether loading has ended
 * @property {boolean} hasGaps whether some file could not be had
 */

const MS_BETWEEN_UPDATES = 400;

/** @type {Loader} */
let loader;
/** @type {Question} */
let question;
let isLoading = false;
let hasLoadedOnce = false;
let isAnswerDue = false;
let answeredAt = 0;

function answer() {
  isAnswerDue = false;
  /** @type {Answer} */
  const message = {
    query: question.query,
    ...resultsFor(loader.library, question, hasLoadedOnce),
    languages: loader.languages,
    isComplete: !isLoading,
    hasGaps: loader.failed.length > 0,
  };
  postMessage(message);
  answeredAt = performance.now();
}

function answerNowAndThen() {
  if (!answeredAt || performance.now() - answeredAt > MS_BETWEEN_UPDATES) answer();
}

/** @param {Promise<void>} loading */
async function answerAfter(loading) {
  isLoading = true;
  await loading;
  isLoading = false;
  hasLoadedOnce = true;
  answer();
}

addEventListener("message", ({ data }) => {
  question = data;
  if (!loader) {
    loader = new Loader(new Library(question.lang), question.folder, question.course);
    answerAfter(loader.load(answerNowAndThen));
  } else if (!isLoading && loader.failed.length) answerAfter(loader.retry(answerNowAndThen));
  if (answeredAt && !isAnswerDue) {
    // Keystrokes that queued up behind slow work get one answer, to the last.
    isAnswerDue = true;
    setTimeout(answer);
  }
});
