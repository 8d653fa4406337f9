/** On a narrow screen the outline is a drawer. Without script it is a popover, which older browsers lack. */

import { keepInView } from "./scroll.js";

const outline = document.getElementById("cg-outline");
const button = /** @type {HTMLElement | null} */ (document.querySelector("[popovertarget=cg-outline]"));

if (outline) {
  const current = outline.querySelector("[aria-current]");
  const isOpen = () => outline.hasAttribute("data-open");
  /** @param {boolean} opens */
  const show = (opens) => {
    outline.toggleAttribute("data-open", opens);
    button?.setAttribute("aria-expanded", String(opens));
    if (current) keepInView(outline, current);
  };
  /** @param {Event} event @param {string} selector */
  const isWithin = (event, selector) => /** @type {Element} */ (event.target).closest(selector);

  outline.removeAttribute("popover");
  show(false);
  document.addEventListener("click", (event) => {
    if (isWithin(event, "[popovertarget=cg-outline]")) show(!isOpen());
    else if (isOpen() && !isWithin(event, "#cg-outline")) show(false);
  });
  document.addEventListener("focusin", (event) => {
    if (isOpen() && !isWithin(event, "#cg-outline, header.site-header")) show(false);
  });
  document.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape" || !isOpen()) return;
    show(false);
    button?.focus();
  });
}
