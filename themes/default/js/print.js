/** The page that holds a whole course: readies for paper what a screen shows on demand. */

import { element } from "./dom.js";

document.querySelector("[data-print]")?.addEventListener("click", () => print());

for (const image of document.images) image.loading = "eager";
for (const details of document.querySelectorAll("details")) details.open = true;
for (const frame of document.querySelectorAll("iframe")) {
  const link = element("a", { href: frame.src, textContent: frame.src, dir: "ltr" });
  frame.replaceWith(link);
}
