/** What is typed into an exercise or a run block, and where that is stored. */

import { all } from "../dom.js";
import { lessonKey } from "../progress/record.js";
import { course, lesson } from "../site.js";
import { read, write } from "../storage.js";

/** @param {"code" | "undo" | "input" | "verdict" | "puzzle" | "solved"} kind @param {HTMLElement} box */
export function keyOf(kind, box) {
  const part = box.dataset.exercise ?? `run:${box.dataset.run}`;
  return lessonKey(kind, course, lesson, part);
}

/** @param {HTMLElement} box */
export const codeAreas = (box) => /** @type {HTMLTextAreaElement[]} */ (all("textarea[data-code]", box));

/** @param {HTMLElement} box */
export const typedCode = (box) => Object.fromEntries(codeAreas(box).map((area) => [area.dataset.code, area.value]));

/** @param {HTMLElement} box */
export const hasStarterCode = (box) => codeAreas(box).every((area) => area.value === area.defaultValue);

/**
 * As an edit, which the editor's undo can take back.
 * @param {HTMLElement} box @param {any} [code] by language; where it has none, the starter is used
 */
export function setCode(box, code) {
  for (const area of codeAreas(box)) {
    const given = code?.[area.dataset.code ?? ""];
    const text = typeof given === "string" ? given : area.defaultValue;
    if (text === area.value) continue;
    area.dispatchEvent(new InputEvent("beforeinput", { inputType: "insertReplacementText" }));
    area.value = text;
    area.dispatchEvent(new Event("input", { bubbles: true }));
  }
}

/** @param {HTMLElement} box */
export function saveCode(box) {
  if (hasStarterCode(box)) {
    write(keyOf("code", box), undefined);
    return;
  }
  write(keyOf("code", box), typedCode(box));
  // Undoing a reset would now overwrite newer work.
  if (read(keyOf("undo", box))) write(keyOf("undo", box), undefined);
}
