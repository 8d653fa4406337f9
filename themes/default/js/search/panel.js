/** A search field and its results, for both the dialog and the search page. */

import { element } from "../dom.js";
import { _, ngettext } from "../i18n.js";
import { course, lang, root } from "../site.js";
import { resultItem } from "./results.js";

const RESULTS_AT_A_TIME = 20;
const folder = new URL(`${lang}/`, root).href;

/** Safari ends a composition just before the key that ended it, and marks that key with 229. @param {KeyboardEvent} event */
const isComposing = (event) => event.isComposing || event.keyCode === 229;

/** @param {import("./worker.js").Answer} answer */
function statusOf({ query, total, isComplete, isRespelt, hasGaps }) {
  if (!query.trim()) return "";
  if (!isComplete) return _("Searching…");
  const notes = [total ? ngettext("{count} result", "{count} results", total) : _("No results")];
  if (total && isRespelt) notes.push(_("Showing similar spellings."));
  if (hasGaps) notes.push(_("Some courses could not be searched."));
  return notes.join(" · ");
}

/**
 * @param {HTMLElement} panel holds the field; the results are added to it
 * @param {HTMLInputElement} input
 * @param {(query: string) => void} [onQuery]
 * @returns {() => void} asks again, which also retries what failed to load
 */
export function connect(panel, input, onQuery) {
  const status = element("p", { className: "search-status", role: "status" });
  const list = panel.querySelector("ol") ?? element("ol");
  const more = element("button", { className: "button", type: "button", hidden: true }, _("More results"));
  list.dataset.searchResults = "";
  panel.append(status, element("div", { className: "search-scroll" }, list, more));

  /** @type {Worker | null} */
  let worker = null;
  let query = "";
  let limit = RESULTS_AT_A_TIME;
  let shown = "";
  /** @type {(() => void) | null} what to do once the answer is shown */
  let next = null;

  /** @param {boolean} isBusy */
  const setBusy = (isBusy) => list.setAttribute("aria-busy", String(isBusy));

  function startWorker() {
    const started = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    started.onmessage = ({ data }) => data.query === query && show(data);
    started.onerror = () => {
      started.terminate();
      worker = null;
      status.textContent = _("Some courses could not be searched.");
      setBusy(false);
    };
    return started;
  }

  function ask() {
    setBusy(true);
    worker ??= startWorker();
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
  function show(answer) {
    const { results, total, languages, isComplete } = answer;
    // Results that stream in must not take the focus away, nor replace a link that is being pressed.
    if (shown !== JSON.stringify(results)) {
      shown = JSON.stringify(results);
      const focused = list.querySelector("a:focus")?.getAttribute("href");
      list.replaceChildren(...results.map((result) => resultItem(result, folder, languages)));
      if (focused) ([...list.querySelectorAll("a")].find((link) => link.href === focused) ?? input).focus();
    }
    const message = statusOf(answer);
    if (status.textContent !== message) status.textContent = message;
    setBusy(!isComplete);
    next?.();
    next = null;
    more.hidden = results.length >= total;
  }

  addEventListener("online", ask);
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
      if (list.getAttribute("aria-busy") === "false" && list.firstChild) follow();
      else {
        next = follow;
        ask();
      }
    } else return;
    event.preventDefault();
  });

  query = input.value;
  ask();
  return ask;
}
