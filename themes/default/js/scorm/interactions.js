/**
 * Gives each checked answer a row of `cmi.interactions`.
 *
 * Moodle's table of a class has a column for each row number. So each question's first try goes to a row that is the
 * same for every learner, and later tries follow all of those. No row that has an answer is written twice.
 * Rows cannot be read back, so a ledger in `cmi.suspend_data` says which questions have been tried.
 */

import { read } from "../storage.js";
import { pack, unpack } from "./bits.js";
import { elementsOf } from "./response.js";

/** @typedef {import("./response.js").Interaction} Interaction */

/** A row cannot be skipped, so in a longer course one answer could cost thousands of empty ones. */
const MOST_FIXED_ROWS = 250;

/** @param {any} stored @param {Interaction} interaction @returns {import("../remember/answer.js").Answer | undefined} */
function answerIn(stored, { question }) {
  const answer = question ? stored?.[question] : stored;
  return Array.isArray(answer?.given) ? answer : undefined;
}

export class Interactions {
  /** Elements that the LMS has not been given yet, in order. @type {Record<string, string>} */
  #due = {};
  /** Of each interaction, in this sitting. @type {Map<Interaction, string>} */
  #lastAnswers = new Map();
  /** The times of the answers that came back from earlier sittings, perhaps on a computer with another clock. */
  #resumed;
  #firstRow = 0;
  /** Whether each fixed row has its answer. @type {boolean[]} */
  #tried = [];

  /**
   * @param {{layout: string, interactions: Interaction[]}} plan
   * @param {number} count of the rows that the LMS has @param {string} ledger as an earlier sitting left it
   */
  constructor({ layout, interactions }, count, ledger) {
    this.layout = layout;
    this.interactions = interactions;
    this.fixed = interactions.length > MOST_FIXED_ROWS ? [] : interactions;
    this.count = count;
    this.#resumed = new Set(interactions.map((each) => answerIn(read(each.key), each)?.at));
    const [, savedLayout, firstRow, tried] = ledger.match(/^(\w+)-(\d+)-(.+)$/) ?? [];
    if (savedLayout === layout) {
      this.#firstRow = Math.min(Number(firstRow), count);
      this.#tried = unpack(tried);
    } else {
      // The course's questions have changed, so the rows that there are belong to the old ones.
      this.#firstRow = count;
    }
  }

  get ledger() {
    if (!this.#tried.length) return "";
    return [this.layout, this.#firstRow, pack(Array.from(this.#tried, Boolean))].join("-");
  }

  /** Looks for newly checked answers in a stored entry. @param {string} key @returns {boolean} whether it had any */
  notice(key) {
    const stored = read(key);
    let hasNews = false;
    for (const interaction of this.interactions.filter((each) => each.key === key)) {
      const answer = answerIn(stored, interaction);
      if (answer?.isRight === undefined || this.#resumed.has(answer.at)) continue;
      hasNews = this.#record(interaction, elementsOf(interaction, answer)) || hasNews;
    }
    return hasNews;
  }

  /** What is due, which then no longer is. */
  handOver() {
    const due = this.#due;
    this.#due = {};
    return due;
  }

  /** @param {Interaction} interaction @param {Record<string, string>} elements @returns {boolean} false for a repeat */
  #record(interaction, elements) {
    const answer = `${elements.result} ${elements.student_response}`;
    if (this.#lastAnswers.get(interaction) === answer) return false;
    this.#lastAnswers.set(interaction, answer);
    const row = this.#claimRow(interaction);
    for (; this.count < row; this.count++) {
      this.#due[`cmi.interactions.${this.count}.id`] = this.fixed[this.count - this.#firstRow].id;
    }
    for (const [name, value] of Object.entries(elements)) this.#due[`cmi.interactions.${row}.${name}`] = value;
    this.count = Math.max(this.count, row + 1);
    return true;
  }

  /** @param {Interaction} interaction */
  #claimRow(interaction) {
    const position = this.fixed.indexOf(interaction);
    if (position < 0 || this.#tried[position]) return Math.max(this.count, this.#firstRow + this.fixed.length);
    this.#tried[position] = true;
    return this.#firstRow + position;
  }
}
