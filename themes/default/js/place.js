/** Keeps the reader's place when the language changes. */

/** The anchor in the address while it is on the screen, or else the section being read. */
function currentAnchor() {
  const top = document.querySelector(":target")?.getBoundingClientRect().top ?? -1;
  const section = /** @type {HTMLAnchorElement | null} */ (document.querySelector("[data-toc] [aria-current]"));
  if (section && (top < 0 || top > innerHeight)) return section.hash;
  return location.hash;
}

const menu = document.querySelector(".switcher");
menu?.addEventListener("click", () => {
  for (const link of menu.querySelectorAll("a:not([aria-describedby])")) {
    Object.assign(link, { search: location.search, hash: currentAnchor() });
  }
});

addEventListener("load", () => {
  if (location.hash && !document.querySelector(":target")) import("./translated-anchor.js");
});
