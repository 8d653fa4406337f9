/** Tells the learner how an attempt went. */

import { element, one } from "../dom.js";
import { fingerprint } from "../fingerprint.js";
import { _ } from "../i18n.js";
import { read } from "../storage.js";
import { keyOf } from "./saved.js";

/**
 * A verdict holds only for the same code under the same checks.
 * @param {import("./protocol.js").Program} program @param {object} code by language
 */
export const submissionOf = ({ checks, files, orderMatters }, code) => fingerprint([code, checks, files, orderMatters]);

/** @param {HTMLElement} box @param {string} text @param {string} [tone] good or bad @param {string} [subject] */
export function say(box, text, tone = "", subject = "") {
  const status = one("[data-status]", box);
  status.dataset.tone = tone;
  status.textContent = text;
  if (subject) status.append(" ", element("code", { dir: "ltr" }, subject));
}

/** Until now it was folded away with the solution. @param {HTMLElement} box */
function showExplanation(box) {
  const explanation = box.querySelector("[data-explanation]");
  if (explanation) one(".exercise-help", box).before(explanation);
}

/** @param {HTMLElement} box @param {boolean} isSolved @param {string} otherwise what to say if it is not */
export function conclude(box, isSolved, otherwise) {
  box.dataset.state = isSolved ? "pass" : "fail";
  say(box, isSolved ? _("Solved. Well done!") : otherwise, isSolved ? "good" : "bad");
  if (isSolved) showExplanation(box);
}

/** For a check that the learner has just asked for, not one that is shown again. @param {HTMLElement} box */
export function announceIfSolved(box) {
  if (box.dataset.state === "pass") box.dispatchEvent(new Event("coursegen:solved", { bubbles: true }));
}

/** For an exercise that has been solved, but not by what it now holds. @param {HTMLElement} box */
export function recallSolved(box) {
  if (!read(keyOf("solved", box))) return;
  if (!box.dataset.state) say(box, _("You solved this exercise earlier."));
  showExplanation(box);
}
