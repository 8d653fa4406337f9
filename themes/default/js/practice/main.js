/** Restores and saves exercise code, and loads the rest at first use. Nothing here runs a learner's code. */

import { follow, read, write } from "../storage.js";
import { codeAreas, hasStarterCode, keyOf, saveCode, setCode } from "./saved.js";

/** @type {NodeListOf<HTMLElement>} */
const boxes = document.querySelectorAll("[data-exercise], [data-run]");
for (const box of boxes) {
  const { program, kind } = box.dataset;
  const areas = codeAreas(box);

  /** @param {string} action @param {Element} target */
  const act = async (action, target) => {
    const status = /** @type {HTMLElement} */ (box.querySelector("[data-status]"));
    const grader = box.querySelector("[data-graded-by]")?.getAttribute("data-graded-by");
    const names = grader ? ["./puzzles.js", `../${grader}.js`] : ["./workbench.js"];
    const modules = await Promise.all(names.map((name) => import(name))).catch(() => {
      status.textContent = status.dataset.unavailable ?? "";
    });
    modules?.[0].act(box, action, target);
  };

  // On a slow connection, typing can start before this script does.
  if (!read(keyOf("code", box)) && !hasStarterCode(box)) saveCode(box);
  let isRestoring = false;
  const kinds = /** @type {const} */ (["code", "undo", "input", "verdict", "puzzle", "solved"]);
  follow(
    kinds.map((each) => keyOf(each, box)),
    () => {
      // At once, so that no key press can save the old code over the new.
      isRestoring = true;
      setCode(box, read(keyOf("code", box)));
      isRestoring = false;
      if (program) act("restore", box);
    },
  );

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
    if (isRestoring) return;
    if (target.matches("[data-code]")) saveCode(box);
    if (target.matches("[data-stdin]")) write(keyOf("input", box), /** @type {HTMLTextAreaElement} */ (target).value);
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
