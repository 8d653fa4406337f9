/** Typed answers: that of a question, and the blanks of a `fill`. */

import { isAccepted } from "../answers.js";
import { _ } from "../i18n.js";
import { inputsOf, kinds } from "../kinds.js";

/** @param {HTMLInputElement} input */
const isRight = (input) => isAccepted(input.value, JSON.parse(input.dataset.accept ?? ""));

kinds["questions/typed"] = {
  isAnswered: (box) => inputsOf(box).some((input) => input.value.trim()),

  judge(box) {
    const inputs = inputsOf(box);
    const right = inputs.filter(isRight).length;
    const total = inputs.length;
    return {
      isRight: right === total,
      marks: inputs.map((input) => [input, isRight(input)]),
      advice: total > 1 ? _("Right so far: {right} of {total}.", { right, total }) : undefined,
    };
  },

  save: (box) => inputsOf(box).map((input) => input.value),

  restore(box, saved) {
    inputsOf(box).forEach((input, index) => {
      input.value = saved[index] ?? "";
    });
  },
};
