/** Offers to open a figure that is shown too small to read. Only pages with figures load this. */

import { all, element } from "./dom.js";
import { _ } from "./i18n.js";

const LEGIBLE_SCALE = 0.8;
const SMALLEST_WIDTH = 120;

/** @param {HTMLElement} figure */
const naturalWidth = (figure) =>
  parseFloat(figure.style.getPropertyValue("--width") || figure.getAttribute("width") || "") ||
  /** @type {HTMLImageElement} */ (figure).naturalWidth;

for (const figure of all("main :is(img, .drawing):not(a *, label *, button *, summary *, [aria-hidden], [alt=''])")) {
  const button = element("button", { type: "button", title: _("Enlarge") });
  const offer = element("span", { className: "enlarge" }, button);
  button.onclick = figure.onclick = async (event) => {
    if (offer.isConnected) (await import("./enlarged.js")).open(figure, naturalWidth(figure), button, event);
  };
  new ResizeObserver(([{ contentRect }]) => {
    offer.style.width = `${contentRect.width}px`;
    const isShrunk = contentRect.width > SMALLEST_WIDTH && contentRect.width < LEGIBLE_SCALE * naturalWidth(figure);
    if (!isShrunk) offer.remove();
    else if (!offer.isConnected) figure.after(offer);
  }).observe(figure);
}
