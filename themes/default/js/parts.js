/** Answers that have several parts: gaps, menus or steps. */

import { _ } from "./i18n.js";

/** It is right when all its parts are. @param {[Element, boolean][]} marks @returns {import("./kinds.js").Judgement} */
export function judgeParts(marks) {
  const right = marks.filter(([, isRight]) => isRight).length;
  const total = marks.length;
  const advice = total > 1 ? _("Right so far: {right} of {total}.", { right, total }) : undefined;
  return { isRight: right === total, marks, advice };
}
