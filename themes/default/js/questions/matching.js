/** A menu of right sides for each left side. */

import { all, one } from "../dom.js";
import { inputsOf, kinds, valuesOf } from "../kinds.js";
import { judgeParts } from "../parts.js";

/** The value of a menu in which nothing is chosen. */
const NOTHING = "-";

kinds["questions/matching"] = {
  isAnswered: (box) => valuesOf(box).some((value) => value !== NOTHING),
  judge: (box) => judgeParts(inputsOf(box).map((menu) => [menu, menu.value === menu.dataset.match])),
  save: valuesOf,

  restore(box, saved) {
    inputsOf(box).forEach((menu, index) => {
      menu.value = saved[index];
      menu.value ||= NOTHING;
    });
  },

  options: (box) =>
    all("option", one("select", box)).map((option) => ({
      value: option.getAttribute("value") ?? "",
      text: option.textContent ?? "",
      isRight: true,
    })),
};
