/** The certificate for passing a final assessment. */

import { one } from "../dom.js";
import { _, formatDate } from "../i18n.js";
import { read, write } from "../storage.js";

const section = one("[data-certificate]");

/** Does nothing on a checkpoint's page. @param {import("../progress/record.js").Result} [best] */
export function showCertificate(best) {
  if (!section) return;
  const wasHidden = section.hidden;
  section.hidden = !best?.passed;
  document.body.toggleAttribute("data-certified", !section.hidden);
  // The browser could not scroll to it while it was hidden.
  if (wasHidden && location.hash === `#${section.id}`) section.scrollIntoView();
  if (!best) return;
  const stored = read("name") ?? read("offered-name");
  const name = typeof stored === "string" ? stored : "";
  const field = /** @type {HTMLInputElement} */ (one("input", section));
  if (field.value !== name) field.value = name;
  one("[data-name]", section).textContent = name;
  one("[data-awarded]", section).textContent = _("Passed the final assessment on {date}, scoring {percent}%", {
    date: formatDate(best.date),
    percent: Math.floor((100 * best.correct) / best.total),
  });
}

if (section) {
  section.addEventListener("input", ({ target }) => write("name", /** @type {HTMLInputElement} */ (target).value));
  one("[data-action=print]", section).addEventListener("click", () => print());
}
