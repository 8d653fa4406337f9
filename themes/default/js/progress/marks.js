/** The latest verdict on each question of a lesson, as a `quiz:` entry holds them. */

import { listed } from "./record.js";

/** @typedef {{at: number, isRight: boolean}} Mark `at` is when the answer was checked. */

/** @param {import("../storage.js").Entry | null} entry @returns {Map<string, Mark>} by question */
export function marksIn(entry) {
  const correct = listed(entry?.value?.correct);
  // Without a time of its own, a right answer is as old as its entry, and a wrong one leaves no trace.
  /** @type {any[][]} */
  const times = [...correct.map((id) => [id, entry?.at]), ...Object.entries(entry?.value?.checked ?? {})];
  return new Map(times.map(([id, at]) => [id, { at: Number(at) || 0, isRight: correct.includes(id) }]));
}

/** @param {string[]} questions all that the lesson has @param {Map<string, Mark>} marks */
export function quizValue(questions, marks) {
  const ids = [...marks.keys()].sort();
  return {
    questions,
    correct: ids.filter((id) => marks.get(id)?.isRight),
    checked: Object.fromEntries(ids.map((id) => [id, marks.get(id)?.at])),
  };
}
