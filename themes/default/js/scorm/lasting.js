/** Right answers and solved exercises as a hash each. Unlike bits, these outlast any update of the course. */

import { fingerprint } from "../fingerprint.js";
import { answersOf, isSolved, lessonKey } from "../progress/record.js";
import { course } from "../site.js";
import { write } from "../storage.js";

/** @typedef {import("./suspend.js").Plan["lessons"]} Lessons */

const LENGTH = 6;
/** They take their room before the learner's code does. */
const MOST = 200;

/** @param {string} lesson its key @param {"right" | "solved"} kind @param {string} id */
const hashOf = (lesson, kind, id) => fingerprint([lesson, kind, id]).padStart(LENGTH, "0").slice(-LENGTH);

/** @param {Lessons} lessons */
export function packLasting(lessons) {
  const hashes = lessons.flatMap(({ id, keys, exercises }) => {
    const solved = ["", ...exercises].filter((exercise) => isSolved(course, id, exercise));
    return [
      ...solved.map((exercise) => hashOf(keys[0], "solved", exercise)),
      ...answersOf(course, id).correct.map((question) => hashOf(keys[0], "right", question)),
    ];
  });
  return hashes.slice(0, MOST).join("");
}

/** @param {Lessons} lessons @param {string} text */
export function unpackLasting(lessons, text) {
  const hashes = new Set(text.match(new RegExp(`.{${LENGTH}}`, "g")));
  for (const { id, keys, questions, points, exercises } of lessons) {
    /** @param {"right" | "solved"} kind @param {string[]} ids */
    const kept = (kind, ids) => ids.filter((each) => keys.some((key) => hashes.has(hashOf(key, kind, each))));
    for (const exercise of kept("solved", ["", ...exercises])) write(lessonKey("solved", course, id, exercise), true);
    const correct = kept("right", questions);
    if (correct.length) write(`quiz:${course}/${id}`, { questions, points, correct });
  }
}
