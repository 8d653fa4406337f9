/** Finds which of a lesson's exercises was once its lone one. Stored work does not say, so it is told by its content. */

import { all, one } from "../dom.js";
import { kindOf } from "../kinds.js";
import { lessonKey } from "../progress/record.js";
import { recall } from "../remember/recall.js";
import { course, lesson } from "../site.js";
import { read } from "../storage.js";
import { typedCode } from "./saved.js";
import { submissionOf } from "./verdict.js";

/** @typedef {{id: string, isCertain: boolean}} Heir */

/** An answer that is judged as it was then fits best. */
const FIT = { unfit: 0, overturned: 1, unchecked: 2, checked: 2 };

/** @param {string} kind */
const stored = (kind) => read(lessonKey(kind, course, lesson));

/** @param {HTMLElement} box @param {boolean} isCertain @returns {Heir} */
const heir = (box, isCertain) => ({ id: box.dataset.exercise ?? "", isCertain });

/** @param {HTMLElement} puzzle */
async function fitOfAnswer(puzzle) {
  await import(`../${puzzle.dataset.gradedBy}.js`);
  await kindOf(puzzle).load?.();
  const copy = /** @type {HTMLElement} */ (puzzle.cloneNode(true));
  return FIT[recall(copy, stored("puzzle"))];
}

/** An answer that fits two puzzles goes to neither, since it would show one as solved. */
async function heirOfAnswer() {
  const boxes = all("[data-exercise]:not([data-program])");
  const fits = await Promise.all(boxes.map((box) => fitOfAnswer(one("[data-graded-by]", box))));
  const best = boxes.filter((_, index) => fits[index] === Math.max(FIT.overturned, ...fits));
  return best.length === 1 ? heir(best[0], true) : undefined;
}

/** @param {unknown[]} texts */
const wordsIn = (texts) => new Set(texts.join(" ").match(/[\p{L}\p{N}_]+/gu));

/** The share of words that the code has in common with a starter and its solution. @param {HTMLElement} box @param {object} code */
function likeness(box, code) {
  const typed = wordsIn(Object.values(code));
  const given = wordsIn(all("[data-code], [data-solution] pre", box).map((part) => part.textContent));
  const shared = [...typed].filter((word) => given.has(word)).length;
  return shared / (typed.size + given.size - shared || 1);
}

/** @param {object} code by language @returns {Heir | undefined} */
function heirOfCode(code) {
  const boxes = all("[data-exercise][data-program]").filter((box) =>
    Object.keys(typedCode(box)).some((language) => language in code),
  );
  const submission = stored("verdict")?.of;
  const judged = boxes.filter((box) => submissionOf(JSON.parse(box.dataset.program ?? ""), code) === submission);
  if (judged.length === 1) return heir(judged[0], true);
  const [likeliest] = boxes.sort((box, other) => likeness(other, code) - likeness(box, code));
  return likeliest && heir(likeliest, boxes.length === 1);
}

/** @returns {Promise<Heir | undefined>} */
export async function findHeir() {
  if (stored("puzzle")) return heirOfAnswer();
  return heirOfCode(Object(stored("code") ?? stored("undo")));
}
