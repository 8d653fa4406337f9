/** Options to choose from: those of a question or an exercise, and the lines of a `spot-bug`. */

import { all } from "../dom.js";
import { _ } from "../i18n.js";
import { inputsOf, kinds } from "../kinds.js";

/** @param {HTMLElement} box */
const chosen = (box) => inputsOf(box).filter((input) => input.checked);

kinds["questions/choice"] = {
  isAnswered: (box) => chosen(box).length > 0,

  judge(box) {
    const options = chosen(box).map((input) => /** @type {Element} */ (input.closest("[data-option]")));
    const noneIsWrong = options.every((option) => option.matches("[data-correct]"));
    return {
      isRight: noneIsWrong && options.length === all("[data-correct]", box).length,
      marks: options.map((option) => [option, option.matches("[data-correct]")]),
      advice: noneIsWrong ? _("There is more to choose.") : undefined,
    };
  },

  save: (box) => chosen(box).map((input) => input.value),

  restore(box, saved) {
    for (const input of inputsOf(box)) input.checked = saved.includes(input.value);
  },

  options: (box) =>
    all("[data-option]", box).map((option) => ({
      value: inputsOf(option)[0].value,
      // What stands beside the input, without a line's number or an explanation.
      text: option.firstElementChild?.lastElementChild?.textContent ?? "",
      isRight: option.matches("[data-correct]"),
    })),

  shuffle(box) {
    const options = all("[data-option]", box);
    const list = options[0].parentElement;
    while (options.length) list?.append(...options.splice(Math.floor(Math.random() * options.length), 1));
  },
};
