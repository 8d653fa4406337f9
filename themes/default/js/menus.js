/** The language menu and the outline open without script; this adds the manners. */

import { keepInView } from "./scroll.js";

for (const menu of /** @type {NodeListOf<HTMLDetailsElement>} */ (document.querySelectorAll("[data-menu]"))) {
  for (const type of ["click", "focusin"]) {
    document.addEventListener(type, (event) => {
      if (!event.composedPath().includes(menu)) menu.open = false;
    });
  }
  menu.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    menu.open = false;
    menu.querySelector("summary")?.focus();
  });
}

const outline = document.getElementById("cg-outline");
const current = outline?.querySelector("[aria-current]");
document.addEventListener("focusin", ({ target }) => {
  const isBehind = !(/** @type {Element} */ (target).closest("#cg-outline, header.site-header"));
  if (isBehind && outline?.matches(":popover-open")) outline.hidePopover();
});
if (outline && current) {
  outline.addEventListener("toggle", () => keepInView(outline, current));
  keepInView(outline, current);
}
