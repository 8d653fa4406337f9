/** Statements to tick if they are true. */

import { inputsOf, kinds } from "../kinds.js";

kinds["questions/claims"] = {
  isAnswered: () => true,
  judge: (box) => ({ isRight: inputsOf(box).every((input) => `${input.checked}` === input.dataset.truth), marks: [] }),
  save: (box) => inputsOf(box).flatMap((input) => (input.checked ? [input.value] : [])),
  restore(box, saved) {
    for (const input of inputsOf(box)) input.checked = saved.includes(input.value);
  },
};
