/** The scripts that grade questions and puzzles. Each registers itself, and `data-graded-by` names it. */

/**
 * @typedef {object} Judgement
 * @property {boolean} isRight
 * @property {[Element, boolean][]} marks the parts of the answer, each right or wrong
 * @property {string} [advice] what to say of a wrong answer, if there is more to say than that
 */

/** @typedef {{value: string, text: string, isRight: boolean}} Option `value` is what `save` gives for it. */

/**
 * Each function takes the element that has `data-graded-by`.
 * @typedef {object} Kind
 * @property {() => Promise<void> | undefined} [load] what `judge` has to wait for, if anything
 * @property {(box: HTMLElement) => boolean} isAnswered
 * @property {(box: HTMLElement) => Judgement} judge changes nothing
 * @property {(box: HTMLElement) => string[]} save the answer as it stands
 * @property {(box: HTMLElement, saved: string[]) => void} restore an empty list clears the answer
 * @property {(box: HTMLElement) => Option[]} [options] needed if what it saves are positions, which an edit can move
 * @property {(box: HTMLElement) => void} [shuffle]
 * @property {(box: HTMLElement, action: string, button: Element) => string} [act] for its own buttons; what to say
 */

/** @type {Record<string, Kind>} */
export const kinds = {};

/** @param {HTMLElement} box */
export const kindOf = (box) => kinds[box.dataset.gradedBy ?? ""];

/** Not the checkboxes that a question's own text may hold. @param {HTMLElement} box */
export const inputsOf = (box) => /** @type {HTMLInputElement[]} */ ([...box.querySelectorAll("[name^=cg-]")]);

/** @param {HTMLElement} box */
export const valuesOf = (box) => inputsOf(box).map((input) => input.value);

/** Judges the answer, and shows a mark on each of its parts. @param {HTMLElement} box */
export function mark(box) {
  const judgement = kindOf(box).judge(box);
  for (const [part, isRight] of judgement.marks) {
    part.setAttribute("data-state", isRight ? "pass" : "fail");
    if (part.matches("[name]")) part.setAttribute("aria-invalid", String(!isRight));
  }
  return judgement;
}

/** Takes the marks away, and keeps the answer. @param {HTMLElement} box */
export function unmark(box) {
  for (const part of [box, ...box.querySelectorAll("[data-state]")]) {
    part.removeAttribute("data-state");
    part.removeAttribute("aria-invalid");
  }
}
