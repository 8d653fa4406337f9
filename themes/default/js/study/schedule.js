/** When a flashcard comes back: each recall moves it up a Leitner box, and a lapse returns it to the first. */

import { read, write } from "../storage.js";

const DAYS_BY_BOX = [0, 1, 3, 7, 16, 35, 90, 180];

/** @param {string} key @returns {{box: number, due: number}} a card never seen, or damaged, is due now */
export function scheduleOf(key) {
  const { box, due } = read(key) ?? {};
  return Number.isInteger(box) && box >= 0 && Number.isSafeInteger(due) ? { box, due } : { box: 0, due: 0 };
}

/** @param {string} key @param {boolean} wasRecalled */
export function review(key, wasRecalled) {
  const box = wasRecalled ? Math.min(scheduleOf(key).box + 1, DAYS_BY_BOX.length - 1) : 0;
  const due = new Date();
  // From midnight, so that a card learnt in the evening is ready the next morning.
  due.setHours(24 * DAYS_BY_BOX[box], 0, 0, 0);
  write(key, { box, due: due.getTime() });
}
