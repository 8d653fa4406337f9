/** Opens search on `/`, Ctrl-K or the link in the header. This is all of search that loads before then. */

const link = /** @type {HTMLAnchorElement | null} */ (document.querySelector("[data-search]"));
/** @type {string | null} what the reader types before the dialog has loaded */
let typed = null;

/** @param {Event} event */
async function open(event) {
  event.preventDefault();
  const field = /** @type {HTMLElement | null} */ (document.querySelector("main .search input"));
  if (field) return field.focus();
  typed = "";
  try {
    await (await import("./dialog.js")).open(() => typed ?? "");
  } catch {
    location.assign(link?.href ?? "");
  }
  typed = null;
}

if (link) {
  link.addEventListener("click", (event) => event.ctrlKey || event.metaKey || event.shiftKey || open(event));
  document.addEventListener("keydown", (event) => {
    const { key, code } = event;
    if (event.isComposing || event.defaultPrevented) return;
    if (event.ctrlKey || event.metaKey) {
      // On a keyboard with no Latin letters, the key is known by its place.
      if (key === "k" || (code === "KeyK" && key > "z")) open(event);
    } else if (typed !== null && key.length === 1) {
      typed += key;
      event.preventDefault();
    } else if (key === "/" && !(/** @type {Element} */ (event.target).matches(":read-write,select"))) open(event);
  });
}
