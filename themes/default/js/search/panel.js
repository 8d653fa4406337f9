/** A search field and its results, for both the dialog and the search page. */

import { element } from "../dom.js";
import { _, ngettext } from "../i18n.js";
import { course, lang, root } from "../site.js";
import { resultItem } from "./results.js";

const RESULTS_AT_A_TIME = 20;
const folder = new URL(`${lang}/`, root).href;

/** Safari ends a composition just before the key that ended it, and marks that key with 229. @param {KeyboardEvent} event */
const isComposing = (event) => event.isComposing || event.keyCode === 229;

/**
 * @param {HTMLElement} panel holds the field; the results are added to it
 * @param {HTMLInputElement} input
 * @param {(query: string) => void} [onQuery]
 */
export function connect(panel, input, onQuery) {
  const status = element("p", { className: "search-status", role: "status" });
  const list = panel.querySelector("ol") ?? element("ol");
  const more = element("button", { className: "button", type: "button", hidden: true }, _("More results"));
  list.dataset.searchResults = "";
  list.ariaBusy = "true";
  panel.append(status, element("div", { className: "search-scroll" }, list, more));

  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  let query = "";
  let limit = RESULTS_AT_A_TIME;
  let shown = "";
  let isBroken = false;
  /** @type {(() => void) | null} what to do once the answer is shown */
  let next = null;

  function ask() {
    if (isBroken) return;
    list.ariaBusy = "true";
    worker.postMessage({ folder, lang, course, query, limit });
  }

  function readField() {
    if (input.value === query) return;
    query = input.value;
    limit = RESULTS_AT_A_TIME;
    next = null;
    list.parentElement?.scrollTo(0, 0);
    onQuery?.(query);
    ask();
  }

  /** @param {import("./worker.js").Answer} answer */
  function show({ results, total, languages, isComplete, hasGaps }) {
    // Results that stream in must not take the focus away, nor replace a link that is being pressed.
    if (shown !== JSON.stringify(results)) {
      shown = JSON.stringify(results);
      const focused = list.querySelector("a:focus")?.getAttribute("href");
      list.replaceChildren(...results.map((result) => resultItem(result, folder, languages)));
      if (focused) ([...list.querySelectorAll("a")].find((link) => link.href === focused) ?? input).focus();
    }
    const count = total ? ngettext("{count} result", "{count} results", total) : _("No results");
    const gaps = hasGaps ? ` · ${_("Some courses could not be searched.")}` : "";
    const message = query.trim() ? (isComplete ? count + gaps : _("Searching…")) : "";
    if (status.textContent !== message) status.textContent = message;
    list.ariaBusy = String(!isComplete);
    next?.();
    next = null;
    more.hidden = results.length >= total;
  }

  worker.onmessage = ({ data }) => data.query === query && show(data);
  worker.onerror = () => {
    isBroken = true;
    status.textContent = _("Some courses could not be searched.");
    list.ariaBusy = "false";
  };
  input.addEventListener("input", (event) => /** @type {InputEvent} */ (event).isComposing || readField());
  input.addEventListener("compositionend", readField);
  more.addEventListener("click", () => {
    const first = limit;
    limit += RESULTS_AT_A_TIME;
    next = () => list.children[first]?.querySelector("a")?.focus();
    ask();
  });
  panel.addEventListener("keydown", (event) => {
    if (isComposing(event)) return;
    const stops = [input, ...list.querySelectorAll("a")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) stops[stops.indexOf(/** @type {HTMLInputElement} */ (event.target)) + step]?.focus();
    else if (event.key === "Enter" && event.target === input) {
      const follow = () => list.querySelector("a")?.click();
      if (list.ariaBusy === "false") follow();
      else {
        next = follow;
        ask();
      }
    } else return;
    event.preventDefault();
  });

  query = input.value;
  ask();
}
