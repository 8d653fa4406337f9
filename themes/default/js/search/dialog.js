/** The search dialog. It is loaded when first opened. */

import { element } from "../dom.js";
import { _ } from "../i18n.js";
import { addStylesheet } from "../stylesheet.js";
import { connect } from "./panel.js";

const input = element("input", { type: "search", dir: "auto", "aria-label": _("Search"), placeholder: _("Search") });
input.autocomplete = "off";
input.enterKeyHint = "go";
const close = element("button", { className: "button", type: "button" }, _("Close"));
const panel = element("div", { className: "search" }, element("div", { className: "search-field" }, input, close));
const dialog = element("dialog", { className: "search-dialog", "aria-label": _("Search") }, panel);

dialog.addEventListener("click", ({ target }) => {
  // A result may be on this very page, which then stays.
  if (target === dialog || target === close || /** @type {Element} */ (target).closest("a")) dialog.close();
});
input.addEventListener("keydown", (event) => {
  // A search field would take the first Escape to clear itself.
  if (event.key !== "Escape" || event.isComposing) return;
  event.preventDefault();
  dialog.close();
});
const askAgain = connect(panel, input);
document.body.append(dialog);

const isStyled = addStylesheet("search");

/** @param {() => string} readTyped gives what was typed while the dialog was loading */
export async function open(readTyped) {
  await isStyled;
  const typed = readTyped();
  if (!dialog.open) dialog.showModal();
  input.focus();
  if (typed) {
    input.value = typed;
    input.dispatchEvent(new Event("input"));
  } else {
    input.select();
    askAgain();
  }
}
