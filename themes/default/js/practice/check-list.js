/** Shows how each check went, and why one failed. */

import { element, one } from "../dom.js";
import { _ } from "../i18n.js";
import { addStylesheet } from "../stylesheet.js";

addStylesheet("workbench");

/** @import { Verdict } from "./protocol.js" */

/** The template has them, so that only a page with such checks carries them. @param {HTMLElement} box @returns {Record<string, string>} */
export const checkWords = (box) => JSON.parse(one(".checks", box).dataset.words ?? "{}");

/** @param {Verdict} verdict @param {Record<string, string>} words */
function explanation({ message, reason, line }, words) {
  if (reason) return [element("p", {}, words[reason])];
  const parts = [];
  if (line) parts.push(element("p", {}, _("There is an error on line {line}.", { line })));
  if (message) parts.push(element("p", { className: "check-message", dir: "auto" }, message));
  return parts;
}

/** What the program was given, and what it should have printed. @param {Verdict} verdict @param {Record<string, string>} words */
function comparison({ stdin, expected, printed }, words) {
  const texts = [
    [words.stdin, stdin || undefined],
    [words.expected, expected],
    [words.printed, printed],
  ];
  const items = texts
    .filter(([, text]) => text !== undefined)
    .map(([name = "", text = ""]) =>
      element("div", {}, element("dt", {}, name), element("dd", { dir: "ltr" }, text.trimEnd())),
    );
  return items.length ? [element("dl", { className: "check-comparison" }, ...items)] : [];
}

/** @param {HTMLElement} box @param {Verdict} verdict */
export function showVerdict(box, verdict) {
  const item = one(`[data-check="${CSS.escape(verdict.id)}"]`, box);
  item.dataset.state = verdict.passed ? "pass" : "fail";
  one(".check-state", item).textContent = verdict.passed ? _("Passed") : _("Failed");
  const words = checkWords(box);
  one(".check-note", item).replaceChildren(...explanation(verdict, words), ...comparison(verdict, words));
}
