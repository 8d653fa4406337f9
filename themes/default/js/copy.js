/** Adds a copy button to each listing. */

import { element } from "./dom.js";
import { _ } from "./i18n.js";

const status = element("p", { className: "visually-hidden", role: "status" });
status.lang = document.documentElement.lang;

/** @param {HTMLElement} pre @param {HTMLElement} button */
async function copy(pre, button) {
  try {
    await navigator.clipboard.writeText(pre.textContent ?? "");
  } catch {
    // Plain http has no clipboard API. Should the old command fail too, the code is left selected.
    getSelection()?.selectAllChildren(pre);
    if (!document.execCommand("copy")) return;
  }
  button.after(status);
  button.dataset.copied = "";
  status.textContent = _("Copied");
  setTimeout(() => {
    delete button.dataset.copied;
    status.textContent = "";
  }, 2000);
}

for (const pre of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("main div[dir] > pre[tabindex]"))) {
  if (pre.parentElement?.matches("[data-lang=output], [data-lang=error]")) continue;
  const button = element("button", {
    type: "button",
    className: "icon-button copy",
    title: _("Copy code"),
    lang: status.lang,
  });
  button.setAttribute("aria-label", button.title);
  button.dataset.copy = "";
  button.addEventListener("click", () => copy(pre, button));
  pre.before(button);
}
