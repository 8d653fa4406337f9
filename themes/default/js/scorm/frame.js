/** The first script on each page of a SCORM package. It is no module, because it must run before all others. */

// The LMS is the record, and the computer may be shared, so pages get the player's storage in place of the browser's.
// Outside the player there is none, and the page says that progress cannot be saved.
Object.defineProperty(window, "localStorage", { get: () => /** @type {any} */ (parent).coursegenStorage });

// Scripts make links to folders too, which an LMS may not resolve.
addEventListener("click", ({ target }) => {
  const link = target instanceof Element && target.closest("a");
  if (link && link.origin === location.origin && !link.target && link.pathname.endsWith("/")) {
    link.pathname += "index.html";
  }
});

// Moves the bookmark now, since the learner may leave before this page has loaded.
parent.dispatchEvent(new Event("coursegen:changed"));
