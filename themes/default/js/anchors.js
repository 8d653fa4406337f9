/** Gives each heading a link to itself. Keyboards and screen readers have the table of contents, so they skip it. */

import { element } from "./dom.js";

for (const heading of document.querySelectorAll("[data-lesson-body] :is(h2, h3, h4)[id]")) {
  const href = `#${encodeURIComponent(heading.id)}`;
  heading.append(element("a", { className: "anchor", href, tabIndex: -1, "aria-hidden": "true" }));
}
