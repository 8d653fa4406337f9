/** Puts a glossary in its language's alphabetical order. The build only comes near it, having no such rules. */

const list = /** @type {HTMLElement} */ (document.querySelector("[data-glossary]"));
const { compare } = new Intl.Collator(list.lang, { numeric: true });

/** @param {Element} entry */
const termOf = (entry) => entry.querySelector("dt")?.textContent ?? "";

const sorted = [...list.children].sort((one, other) => compare(termOf(one), termOf(other)));
if (sorted.some((entry, index) => entry !== list.children[index])) {
  list.append(...sorted);
  list.querySelector(":target")?.scrollIntoView();
}
