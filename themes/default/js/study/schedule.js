/** When a flashcard comes back: each recall moves it up a Leitner box, and a lapse returns it to the first. */

import { read, write } from "../storage.js";

/** @typedef {{box: number, due: number, missed?: number}} Schedule `missed` is the time of the last lapse. */

const DAYS_BY_BOX = [0, 1, 3, 7, 16, 35, 90, 180];

/** @param {any} value @returns {Schedule} a card never seen, or damaged, is due now */
export function asSchedule(value) {
  const isSound = Number.isInteger(value?.box) && value.box >= 0 && Number.isSafeInteger(value.due);
  return isSound ? value : { box: 0, due: 0 };
}

/** @param {string} key */
export const scheduleOf = (key) => asSchedule(read(key));

/** @param {string} key */
export const isDue = (key) => scheduleOf(key).due <= Date.now();

/** @param {string} key @param {boolean} wasRecalled */
export function review(key, wasRecalled) {
  // Another tab has already moved it up.
  if (wasRecalled && !isDue(key)) return;
  let { box, missed } = scheduleOf(key);
  if (wasRecalled) {
    box = Math.min(box + 1, DAYS_BY_BOX.length - 1);
  } else {
    box = 0;
    missed = Date.now();
  }
  const due = new Date();
  // From midnight, so that a card learnt in the evening is ready the next morning.
  due.setHours(24 * DAYS_BY_BOX[box], 0, 0, 0);
  write(key, { box, due: due.getTime(), missed });
}
