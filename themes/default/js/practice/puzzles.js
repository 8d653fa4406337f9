/** The exercises that run no code: `order`, `spot-bug`, `fill` and `choice`. */

import { isAccepted } from "../answers.js";
import { one } from "../dom.js";
import { _ } from "../i18n.js";
import { reveal } from "../scroll.js";
import { announceIfSolved, conclude, say } from "./verdict.js";

/** @param {HTMLElement} box @param {string} action @param {Element} target */
export function act(box, action, target) {
  if (action === "check") return check(box);
  for (const each of [box, ...box.querySelectorAll("[data-state]")]) each.removeAttribute("data-state");
  for (const each of box.querySelectorAll("[aria-invalid]")) each.removeAttribute("aria-invalid");
  say(box, "");
  if (action === "up" || action === "down")
    move(box, /** @type {HTMLElement} */ (target.closest("[data-item]")), action);
}

/** Moves the neighbour instead, so that the pressed button keeps the focus. @param {HTMLElement} box @param {HTMLElement} item @param {string} way */
function move(box, item, way) {
  const neighbour = way === "up" ? item.previousElementSibling : item.nextElementSibling;
  if (neighbour) item[way === "up" ? "after" : "before"](neighbour);
  reveal(item);
  const items = [...box.querySelectorAll("[data-item]")];
  say(box, _("Position {number} of {total}.", { number: items.indexOf(item) + 1, total: items.length }));
}

/** @param {HTMLElement} box */
function check(box) {
  const puzzle = one("[data-answer-key]", box);
  const key = JSON.parse(puzzle.dataset.answerKey ?? "");
  const inputs = /** @type {HTMLInputElement[]} */ ([
    ...puzzle.querySelectorAll("[data-item] > * > input, input[data-item]"),
  ]);
  /** @param {Element | null} element @param {boolean} isRight */
  const mark = (element, isRight) => {
    element?.setAttribute("data-state", isRight ? "pass" : "fail");
    return isRight;
  };

  let results;
  let isComplete = true;
  if (box.dataset.kind === "order") {
    const items = [...puzzle.querySelectorAll("[data-item]")];
    results = items.map((item, index) => mark(item, item.getAttribute("data-item") === key[index]));
  } else if (box.dataset.kind === "fill") {
    results = inputs.map((input) => {
      const isRight = isAccepted(input.value, key[Number(input.dataset.item)]);
      input.ariaInvalid = String(!isRight);
      return mark(input, isRight);
    });
  } else {
    const chosen = inputs.filter((input) => input.checked);
    if (!chosen.length) return say(box, _("Choose an answer first."));
    const right = key.map(String);
    results = chosen.map((input) => mark(input.closest("[data-item]"), right.includes(input.value)));
    isComplete = chosen.length >= right.length;
  }

  const right = results.filter(Boolean).length;
  const isSolved = mark(puzzle, isComplete && right === results.length);
  let advice = right === results.length ? _("Right so far, but there is more to choose.") : _("Not quite. Try again.");
  if (["order", "fill"].includes(box.dataset.kind ?? "")) {
    advice = _("Right so far: {right} of {total}.", { right, total: results.length });
  }
  conclude(box, isSolved, advice);
  announceIfSolved(box);
  reveal(one("[data-status]", box));
}
