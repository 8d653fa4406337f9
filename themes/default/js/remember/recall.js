/** Puts a stored answer back, in a page that may have been edited since, or be in another language. */

import { fingerprint } from "../fingerprint.js";
import { kindOf } from "../kinds.js";
import { listed } from "../progress/record.js";
import { lang } from "../site.js";
import { shapeOf } from "./answer.js";

/** @typedef {import("./answer.js").Answer} Answer */

/** The chosen options, wherever their texts now are. @param {HTMLElement} box @param {Answer} answer */
function foundByText(box, { given, texts }) {
  const options = kindOf(box).options?.(box);
  if (!options || !texts) return null;
  const values = listed(texts).map((text, index) => {
    const alike = options.filter((option) => fingerprint(option.text) === text);
    return (alike.find((option) => option.value === given[index]) ?? alike[0])?.value;
  });
  return values.every(Boolean) ? values : null;
}

/** @param {HTMLElement} box @param {Answer} answer @returns {string[] | null} null if it has no counterpart here */
function counterpart(box, answer) {
  // A translation has other words in the same places. In the same language, other words are other options.
  const isPlaceEnough = answer.shape === shapeOf(box) && (answer.lang !== lang || !answer.texts);
  return foundByText(box, answer) ?? (isPlaceEnough ? listed(answer.given) : null);
}

/**
 * Shows no marks. A stored verdict is never trusted: it stands only if this page gives the same one.
 * @param {HTMLElement} box @param {Answer} answer
 * @returns {"unchecked" | "checked" | "overturned" | "unfit"} An "overturned" answer is back in place, but the author
 * has changed what is right. An "unfit" one is not: its option is gone, or this language would judge it otherwise.
 */
export function recall(box, answer) {
  const kind = kindOf(box);
  const given = Array.isArray(answer.given) && counterpart(box, answer);
  kind.restore(box, given || []);
  if (!given) return "unfit";
  if (answer.isRight === undefined) return "unchecked";
  if (kind.isAnswered(box) && kind.judge(box).isRight === answer.isRight) return "checked";
  if (answer.lang === lang) return "overturned";
  kind.restore(box, []);
  return "unfit";
}
