/** Steps to put in order, each with a button that moves it up and one that moves it down. */

import { all, one } from "../dom.js";
import { _ } from "../i18n.js";
import { kinds } from "../kinds.js";
import { reveal } from "../scroll.js";

/** @param {HTMLElement} box */
const stepsOf = (box) => all("[data-item]", box);

kinds["exercises/order"] = {
  isAnswered: () => true,

  judge(box) {
    const order = JSON.parse(one("[data-order]", box).dataset.order ?? "");
    /** @type {[Element, boolean][]} */
    const marks = stepsOf(box).map((step, index) => [step, step.dataset.item === order[index]]);
    const right = marks.filter(([, isRight]) => isRight).length;
    const total = marks.length;
    return { isRight: right === total, marks, advice: _("Right so far: {right} of {total}.", { right, total }) };
  },

  save: (box) => stepsOf(box).map((step) => step.dataset.item ?? ""),

  restore(box, saved) {
    const steps = stepsOf(box);
    /** @param {HTMLElement} step */
    const place = (step) => saved.indexOf(step.dataset.item ?? "");
    one("[data-order]", box).append(...steps.sort((first, second) => place(first) - place(second)));
  },

  act(box, action, button) {
    const step = /** @type {HTMLElement} */ (button.closest("[data-item]"));
    // The neighbour moves instead, so that the pressed button keeps the focus.
    if (action === "up" && step.previousElementSibling) step.after(step.previousElementSibling);
    if (action === "down" && step.nextElementSibling) step.before(step.nextElementSibling);
    reveal(step);
    const steps = stepsOf(box);
    return _("Position {number} of {total}.", { number: steps.indexOf(step) + 1, total: steps.length });
  },
};
