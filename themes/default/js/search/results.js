/** One result, as an item of the list. */

import { element } from "../dom.js";
import { _ } from "../i18n.js";
import { lang } from "../site.js";
import { showText } from "./direction.js";

/** @param {import("./excerpt.js").Result} result @param {string} folder @param {import("./worker.js").Languages} languages */
export function resultItem({ url, kind, course, title, heading, excerpt, isCode, others }, folder, languages) {
  /** @param {string} className @param {{text: string, lang: string}} text */
  const span = (className, text) =>
    showText(
      element("span", { className }),
      text,
      (className !== "search-code" && languages[text.lang]) || { tag: text.lang, dir: "ltr" },
    );
  const names = element("span", { className: "search-title" }, span("", title));
  if (heading)
    names.append(
      " ",
      element("span", { className: "search-step", "aria-hidden": "true" }, "›"),
      " ",
      span("search-heading", heading),
    );
  const link = element("a", { className: "search-result", href: folder + url }, names);
  if (kind !== "course") {
    const place = element("span", { className: "search-course" }, span("", course));
    if (kind === "term") place.append(` · ${_("Glossary")}`);
    if (kind === "term" && title.lang !== lang) place.append(` · ${_("This term is not translated yet.")}`);
    link.append(" ", place);
  }
  if (excerpt) link.append(" ", span(isCode ? "search-code" : "search-excerpt", excerpt));
  const sections = others.map((other) => element("a", { href: folder + other.url }, span("", other.heading)));
  return element(
    "li",
    {},
    link,
    ...(sections.length ? [element("div", { className: "search-others" }, ...sections)] : []),
  );
}
