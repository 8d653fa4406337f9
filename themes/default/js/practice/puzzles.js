/** The exercises that run no code. The script of each one's kind grades it. */

import { one } from "../dom.js";
import { _ } from "../i18n.js";
import { kindOf, mark, unmark } from "../kinds.js";
import { reveal } from "../scroll.js";
import { announceIfSolved, conclude, say } from "./verdict.js";

/** @param {HTMLElement} box */
const puzzleOf = (box) => one("[data-graded-by]", box);

/** @param {HTMLElement} box @param {string} action @param {Element} target */
export function act(box, action, target) {
  if (action === "check") return check(box);
  const puzzle = puzzleOf(box);
  unmark(box);
  say(box, action === "edit" ? "" : (kindOf(puzzle).act?.(puzzle, action, target) ?? ""));
}

/** @param {HTMLElement} box */
function check(box) {
  const puzzle = puzzleOf(box);
  if (!kindOf(puzzle).isAnswered(puzzle)) return say(box, _("Give an answer first."));
  const { isRight, advice } = mark(puzzle);
  puzzle.dataset.state = isRight ? "pass" : "fail";
  conclude(box, isRight, advice ?? _("Not quite. Try again."));
  announceIfSolved(box);
  reveal(one("[data-status]", box));
}
