/** The exercises that run no code. The script of each one's kind grades it. */

import { one } from "../dom.js";
import { _ } from "../i18n.js";
import { kindOf, mark, unmark } from "../kinds.js";
import { answerIn } from "../remember/answer.js";
import { recall } from "../remember/recall.js";
import { reveal } from "../scroll.js";
import { read, write } from "../storage.js";
import { keyOf } from "./saved.js";
import { announceIfSolved, conclude, recallSolved, say } from "./verdict.js";

/** @param {HTMLElement} box */
const puzzleOf = (box) => one("[data-graded-by]", box);

/** What `act` has to wait for. @param {HTMLElement} box */
export const load = (box) => kindOf(puzzleOf(box)).load?.();

/** @param {HTMLElement} box @param {string} action @param {Element} target */
export function act(box, action, target) {
  if (action === "check") return check(box);
  if (action === "restore") return restore(box);
  const puzzle = puzzleOf(box);
  unmark(box);
  say(box, action === "edit" ? "" : (kindOf(puzzle).act?.(puzzle, action, target) ?? ""));
  write(keyOf("puzzle", box), answerIn(puzzle));
}

/** @param {HTMLElement} box @returns {boolean} whether it is solved */
function showVerdict(box) {
  const puzzle = puzzleOf(box);
  const { isRight, advice } = mark(puzzle);
  puzzle.dataset.state = isRight ? "pass" : "fail";
  conclude(box, isRight, advice ?? _("Not quite. Try again."));
  return isRight;
}

/** @param {HTMLElement} box */
function check(box) {
  const puzzle = puzzleOf(box);
  if (!kindOf(puzzle).isAnswered(puzzle)) return say(box, _("Give an answer first."));
  write(keyOf("puzzle", box), answerIn(puzzle, showVerdict(box)));
  announceIfSolved(box);
  reveal(one("[data-status]", box));
}

/** @param {HTMLElement} box */
function restore(box) {
  const puzzle = puzzleOf(box);
  const answer = read(keyOf("puzzle", box));
  unmark(box);
  say(box, "");
  if (!answer) kindOf(puzzle).restore(puzzle, []);
  else if (recall(puzzle, answer) === "checked") showVerdict(box);
  recallSolved(box);
}
