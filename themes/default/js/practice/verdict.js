/** Tells the learner how an attempt went. */

import { _ } from "../i18n.js";

/** @param {Element} box @param {string} selector */
export const part = (box, selector) => /** @type {HTMLElement} */ (box.querySelector(selector));

/** @param {HTMLElement} box @param {string} text @param {string} [tone] good or bad @param {string} [subject] */
export function say(box, text, tone = "", subject = "") {
  const status = part(box, "[data-status]");
  status.dataset.tone = tone;
  status.textContent = text;
  if (subject) status.append(" ", Object.assign(document.createElement("code"), { dir: "ltr", textContent: subject }));
}

/** @param {HTMLElement} box @param {boolean} isSolved @param {string} otherwise what to say if it is not */
export function conclude(box, isSolved, otherwise) {
  box.dataset.state = isSolved ? "pass" : "fail";
  say(box, isSolved ? _("Solved. Well done!") : otherwise, isSolved ? "good" : "bad");
  if (!isSolved) return;
  // Until now it was folded away with the solution.
  const explanation = box.querySelector("[data-explanation]");
  if (explanation) part(box, ".exercise-help").before(explanation);
  box.dispatchEvent(new Event("coursegen:solved", { bubbles: true }));
}
