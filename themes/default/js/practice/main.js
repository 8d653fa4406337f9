/** Restores and saves exercise code, and loads the rest at first use. Nothing here runs a learner's code. */

import { course, lesson } from "../site.js";
import { read, write } from "../storage.js";

const key = `code:${course}/${lesson}`;

/** @param {HTMLElement} box @returns {NodeListOf<HTMLTextAreaElement>} */
export const codeAreas = (box) => box.querySelectorAll("textarea[data-code]");

/** @param {HTMLElement} box */
export const typedCode = (box) =>
  Object.fromEntries([...codeAreas(box)].map((area) => [area.dataset.code, area.value]));

/** @type {NodeListOf<HTMLElement>} */
const boxes = document.querySelectorAll("[data-exercise], [data-run]");
for (const box of boxes) {
  const { program, kind } = box.dataset;
  const areas = codeAreas(box);
  const saved = areas.length ? read(key) : undefined;
  for (const area of areas) {
    const code = saved?.[area.dataset.code ?? ""];
    if (typeof code === "string") area.value = code;
  }
  const save = () => {
    const isStarter = [...codeAreas(box)].every((area) => area.value === area.defaultValue);
    write(key, isStarter ? undefined : typedCode(box));
  };
  // On a slow connection, typing can start before this script does.
  if (!saved && [...areas].some((area) => area.value !== area.defaultValue)) save();

  /** @param {string} action @param {Element} target */
  const act = async (action, target) => {
    const status = /** @type {HTMLElement} */ (box.querySelector("[data-status]"));
    const module = await import(program ? "./workbench.js" : "./puzzles.js").catch(() => {
      status.textContent = status.dataset.unavailable ?? "";
    });
    module?.act(box, action, target);
  };

  // From a CDN, the editor waits for the focus: a reader who only reads contacts no third party.
  if (program && document.querySelector("meta[data-vendored]")) {
    const watcher = new IntersectionObserver((entries) => {
      for (const { isIntersecting, target } of entries) if (isIntersecting) act("enhance", target);
    });
    for (const area of areas) watcher.observe(area);
  }

  box.addEventListener("click", ({ target }) => {
    const button = /** @type {Element} */ (target).closest("button[data-action]");
    if (button) act(button.getAttribute("data-action") ?? "", button);
  });
  /** @param {Event} event */
  const edited = (event) => {
    const target = /** @type {Element} */ (event.target);
    if (target.matches("[data-code]")) save();
    if (kind) act("edit", target);
  };
  box.addEventListener("input", edited);
  box.addEventListener("coursegen:edited", edited);
  box.addEventListener("focusin", (event) => {
    const target = /** @type {Element} */ (event.target);
    if (target.matches("[data-code]")) act("enhance", target);
  });
  box.addEventListener(
    "keydown",
    (event) => {
      const target = /** @type {Element} */ (event.target);
      const isShortcut = program ? event.ctrlKey || event.metaKey : target.matches("input");
      if (event.key !== "Enter" || event.isComposing || !isShortcut) return;
      event.preventDefault();
      event.stopPropagation();
      act(program ? "run" : "check", target);
    },
    true,
  );
}
