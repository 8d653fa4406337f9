/** Typed answers: words, numbers, the gaps of a cloze and the blanks of a `fill`. */

import { all } from "../dom.js";
import { inputsOf, kinds, valuesOf } from "../kinds.js";

/** @type {typeof import("../answers.js")} once it is loaded */
let answers;

async function load() {
  answers = await import("../answers.js");
}

kinds["questions/typed"] = {
  load: () => (answers ? undefined : load()),
  isAnswered: (box) => valuesOf(box).some((value) => value.trim()),
  judge: (box) => answers.judge(inputsOf(box)),
  save: valuesOf,

  restore(box, saved) {
    inputsOf(box).forEach((input, index) => {
      input.value = saved[index] ?? "";
    });
  },
};

// The comparing code is large, so it comes only as a box does into view. A failure is told at Check.
const watcher = new IntersectionObserver((entries) => {
  if (entries.some((entry) => entry.isIntersecting)) load().catch(() => {});
});
for (const input of all("[data-accept]")) watcher.observe(input);
