/** Restores and saves what is typed into exercises, and loads the rest at first use. Nothing here runs a learner's code. */

import { all, one } from "../dom.js";
import { follow, read, write } from "../storage.js";
import { codeAreas, hasStarterCode, keyOf, saveCode, setCode } from "./saved.js";

const STORED_KINDS = /** @type {const} */ (["code", "undo", "input", "verdict", "puzzle", "solved"]);
let isRestoring = false;
/** One for each box, so that actions that wait for it keep their order. @type {Map<HTMLElement, Promise<any>>} */
const scripts = new Map();

/** @param {HTMLElement} box */
async function scriptFor(box) {
  const grader = box.querySelector("[data-graded-by]")?.getAttribute("data-graded-by");
  if (!grader) return import("./workbench.js");
  const [puzzles] = await Promise.all([import("./puzzles.js"), import(`../${grader}.js`)]);
  await puzzles.load(box);
  return puzzles;
}

/** @param {HTMLElement} box @param {string} action @param {Element} target */
async function act(box, action, target) {
  const status = one("[data-status]", box);
  if (!scripts.has(box)) scripts.set(box, scriptFor(box));
  const script = await scripts.get(box)?.catch(() => {
    scripts.delete(box);
    status.textContent = status.dataset.unavailable ?? "";
  });
  script?.act(box, action, target);
}

/** The code comes at once, so that no key press can save old code over new. @param {HTMLElement} box */
function restore(box) {
  isRestoring = true;
  setCode(box, read(keyOf("code", box)));
  isRestoring = false;
  act(box, "restore", box);
}

/** The page does not hold a run block's code a third time. @param {HTMLElement} box */
function fillRunBlock(box) {
  const { language, code } = JSON.parse(box.dataset.program ?? "");
  const [area] = codeAreas(box);
  area.defaultValue = code[language].trimEnd();
  area.rows = area.defaultValue.split("\n").length;
}

/** @param {HTMLElement} box */
function remember(box) {
  // Or the browser puts back its own, older, idea of the answer.
  for (const input of all("input", box)) input.setAttribute("autocomplete", "off");
  // On a slow connection, typing can start before this script does.
  if (!read(keyOf("code", box)) && !hasStarterCode(box)) saveCode(box);
  const keys = STORED_KINDS.map((kind) => keyOf(kind, box));
  follow(keys, () => restore(box));

  /** @param {Event} event */
  const edited = (event) => {
    const target = /** @type {HTMLTextAreaElement} */ (event.target);
    if (isRestoring) return;
    if (target.matches("[data-code]")) saveCode(box);
    if (target.matches("[data-stdin]")) write(keyOf("input", box), target.value);
    act(box, "edit", target);
  };
  box.addEventListener("input", edited);
  box.addEventListener("coursegen:edited", edited);
}

/** From a CDN, the editor waits for the focus: a reader who only reads contacts no third party. @param {HTMLElement} box */
function offerEditor(box) {
  if (document.querySelector("meta[data-vendored]")) {
    const watcher = new IntersectionObserver((entries) => {
      for (const { isIntersecting, target } of entries) if (isIntersecting) act(box, "enhance", target);
    });
    for (const area of codeAreas(box)) watcher.observe(area);
  }
  box.addEventListener("focusin", (event) => {
    const target = /** @type {Element} */ (event.target);
    if (target.matches("[data-code]")) act(box, "enhance", target);
  });
}

/** @param {HTMLElement} box */
function listenToControls(box) {
  const { program } = box.dataset;
  box.addEventListener("click", ({ target }) => {
    const button = /** @type {Element} */ (target).closest("button[data-action]");
    if (button) act(box, button.getAttribute("data-action") ?? "", button);
  });
  box.addEventListener(
    "keydown",
    (event) => {
      const target = /** @type {Element} */ (event.target);
      const isShortcut = program ? event.ctrlKey || event.metaKey : target.matches("input");
      if (event.key !== "Enter" || event.isComposing || !isShortcut) return;
      event.preventDefault();
      event.stopPropagation();
      act(box, program ? "run" : "check", target);
    },
    true,
  );
}

for (const box of all("[data-exercise], [data-run]")) {
  if (box.dataset.run) fillRunBlock(box);
  remember(box);
  offerEditor(box);
  listenToControls(box);
}
