/** Steps to put in order, each with a button that moves it up and one that moves it down. */

import { all, one } from "../dom.js";
import { _ } from "../i18n.js";
import { kinds } from "../kinds.js";
import { judgeParts } from "../parts.js";
import { reveal } from "../scroll.js";

/** @param {HTMLElement} box */
const stepsOf = (box) => all("[data-item]", box);

kinds["exercises/order"] = {
  isAnswered: () => true,

  judge(box) {
    const order = JSON.parse(one("[data-order]", box).dataset.order ?? "");
    return judgeParts(stepsOf(box).map((step, index) => [step, step.dataset.likeness === order[index]]));
  },

  save: (box) => stepsOf(box).map((step) => step.dataset.item ?? ""),

  restore(box, saved) {
    const list = one("[data-order]", box);
    const order = saved.length ? saved : JSON.parse(list.dataset.start ?? "");
    /** @param {HTMLElement} step */
    const place = (step) => order.indexOf(step.dataset.item ?? "");
    list.append(...stepsOf(box).sort((first, second) => place(first) - place(second)));
  },

  options: (box) =>
    stepsOf(box).map((step) => ({
      value: step.dataset.item ?? "",
      text: step.firstElementChild?.textContent ?? "",
      isRight: true,
    })),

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
