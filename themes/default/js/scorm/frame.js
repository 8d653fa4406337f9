/** The first script on each page of a SCORM package. It is no module, because it must run before all others. */

// The LMS is the record, and the computer may be shared, so pages get the player's storage in place of the browser's.
// Outside the player there is none, and the page says that progress cannot be saved.
Object.defineProperty(window, "localStorage", { get: () => /** @type {any} */ (parent).coursegenStorage });

/** @param {HTMLAnchorElement} link @returns {string} its path, with the file that a folder stands for */
const fileOf = (link) => link.pathname + (link.pathname.endsWith("/") ? "index.html" : "");

addEventListener("click", ({ target }) => {
  const link = target instanceof Element ? target.closest("a") : null;
  if (!link?.href) return;
  if (link.origin !== location.origin) {
    // Most sites refuse to be framed, and leaving would end the learner's session.
    link.target = "_blank";
    link.rel = "noopener noreferrer";
  } else if (link.pathname !== fileOf(link)) {
    // Scripts make links to folders, which an LMS may not resolve.
    link.pathname = fileOf(link);
  }
});

// A site's own templates may link to pages that a package lacks, such as the catalogue.
addEventListener("DOMContentLoaded", () => {
  const plan = parent.document.querySelector("[data-plan]")?.getAttribute("data-plan");
  if (!plan) return;
  /** @type {string[]} */
  const pages = JSON.parse(plan).pages;
  for (const link of document.querySelectorAll("a")) {
    const isPage = link.origin === location.origin && fileOf(link).endsWith("/index.html");
    if (isPage && !pages.some((page) => decodeURIComponent(fileOf(link)).endsWith(`/${page}`))) {
      link.removeAttribute("href");
    }
  }
});

// Moves the bookmark now, since the learner may leave before this page has loaded.
parent.dispatchEvent(new Event("coursegen:changed"));
