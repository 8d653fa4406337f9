/** The language menu and the outline open without script; this adds the manners. */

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
const current = /** @type {HTMLElement | null | undefined} */ (outline?.querySelector("[aria-current]"));
if (outline && current) {
  // Not scrollIntoView, which would move the page and the keyboard's starting point too.
  const centre = () => {
    outline.scrollTop +=
      current.getBoundingClientRect().top - outline.getBoundingClientRect().top - outline.clientHeight / 2;
  };
  outline.addEventListener("toggle", centre);
  centre();
}
