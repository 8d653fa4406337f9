/** Tells the learner how an attempt went. */

import { element, one } from "../dom.js";
import { _ } from "../i18n.js";

/** @param {HTMLElement} box @param {string} text @param {string} [tone] good or bad @param {string} [subject] */
export function say(box, text, tone = "", subject = "") {
  const status = one("[data-status]", box);
  status.dataset.tone = tone;
  status.textContent = text;
  if (subject) status.append(" ", element("code", { dir: "ltr" }, subject));
}

/** @param {HTMLElement} box @param {boolean} isSolved @param {string} otherwise what to say if it is not */
export function conclude(box, isSolved, otherwise) {
  box.dataset.state = isSolved ? "pass" : "fail";
  say(box, isSolved ? _("Solved. Well done!") : otherwise, isSolved ? "good" : "bad");
  if (!isSolved) return;
  // Until now it was folded away with the solution.
  const explanation = box.querySelector("[data-explanation]");
  if (explanation) one(".exercise-help", box).before(explanation);
  box.dispatchEvent(new Event("coursegen:solved", { bubbles: true }));
}
