/** A figure at its own size, over the page. It is loaded when first opened. */

import { element } from "./dom.js";
import { _ } from "./i18n.js";
import { addStylesheet } from "./stylesheet.js";

const isStyled = addStylesheet("enlarged");

/**
 * @param {HTMLElement} figure @param {number} width in pixels
 * @param {HTMLElement} opener gets the focus back @param {MouseEvent} click
 */
export async function open(figure, width, opener, click) {
  await isStyled;
  if (document.querySelector(".enlarged")) return;
  const name = figure.getAttribute("aria-label") ?? figure.getAttribute("alt") ?? "";
  // The arrow keys move the figure while this has the focus.
  const view = element("div", { dir: "ltr", tabIndex: 0, role: "group", "aria-label": name }, copyOf(figure, width));
  const close = element("button", { className: "button", type: "button" }, _("Close"));
  const dialog = element("dialog", { className: "enlarged", "aria-label": name }, close, view);
  close.onclick = () => dialog.close();
  dialog.onclose = () => {
    dialog.remove();
    opener.focus({ preventScroll: true });
  };
  document.body.append(dialog);
  dialog.showModal();
  view.focus();
  if (click.target === opener) return;
  // What the reader touched comes to the middle.
  const shown = figure.getBoundingClientRect();
  const scale = width / shown.width;
  view.scrollLeft = (click.clientX - shown.left) * scale - view.clientWidth / 2;
  view.scrollTop = (click.clientY - shown.top) * scale - view.clientHeight / 2;
}

/** @param {HTMLElement} figure @param {number} width */
function copyOf(figure, width) {
  const copy = /** @type {HTMLElement} */ (figure.cloneNode(true));
  Object.assign(copy.style, { width: `${width}px`, height: "auto", maxWidth: "none", maxHeight: "none" });
  // On a fallback page, the figure's language is not the page's.
  copy.setAttribute("lang", figure.closest("[lang]")?.getAttribute("lang") ?? "");
  if (copy instanceof HTMLImageElement) {
    copy.removeAttribute("id");
    copy.loading = "eager";
    copy.sizes = `${width}px`;
  }
  return copy;
}
