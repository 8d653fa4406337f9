/** Shows both versions of code that differs between this browser and an imported file, for the learner to choose. */

import { all, element, one } from "../dom.js";
import { formatDate } from "../i18n.js";
import { encodePath } from "../paths.js";
import { parseKey } from "./keys.js";

/** @typedef {import("./transfer.js").Dispute} Dispute */
/** @typedef {(key: string, entry: import("../storage.js").Entry) => void} Keep */

const list = one("[data-disputes]");
const template = /** @type {HTMLTemplateElement} */ (one("[data-dispute-template]"));

/** @param {HTMLElement} link @param {string} key */
function linkToLesson(link, key) {
  const { place, part } = parseKey(key);
  const [course, ...lesson] = place.split("/");
  const url = all("[data-progress]").find((bar) => bar.dataset.progress === course)?.dataset.url;
  link.textContent = `${place} ${part}`.trim();
  if (url) link.setAttribute("href", `${url}${encodePath(lesson.join("/"))}/`);
}

/** @param {Dispute} dispute @param {Keep} keep */
function question(dispute, keep) {
  const card = /** @type {HTMLElement} */ (one("[data-dispute]", template.content).cloneNode(true));
  linkToLesson(one("a", card), dispute.key);
  for (const side of /** @type {const} */ (["own", "imported"])) {
    const entry = dispute[side];
    const version = one(`[data-version=${side}]`, card);
    one("[data-date]", version).textContent = formatDate(entry.at);
    const listings = Object.values(entry.value).map((code) => element("pre", { tabIndex: 0 }, code));
    one(".code-block", version).append(...listings);
    one("button", version).addEventListener("click", () => {
      card.remove();
      keep(dispute.key, entry);
    });
  }
  return card;
}

/** Replaces any questions that are still open. @param {Dispute[]} disputes @param {Keep} keep */
export function askAbout(disputes, keep) {
  list.replaceChildren(...disputes.map((dispute) => question(dispute, keep)));
}

/** @returns {boolean} whether a question is still open */
export function focusNextDispute() {
  const next = list.querySelector("h2");
  next?.focus();
  return Boolean(next);
}
