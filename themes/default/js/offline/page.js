/** The page that lists downloaded courses. */

import { one } from "../dom.js";
import { shownSize } from "./size.js";
import { remove, root, saved, urlOf } from "./store.js";

const missed = new URLSearchParams(location.search).get("missed");
if (missed?.startsWith(root.href)) {
  one("[data-missed] a").setAttribute("href", missed);
  one("[data-missed]").hidden = false;
}

const template = /** @type {HTMLTemplateElement} */ (one("main template"));

async function list() {
  const items = [...(await saved())].map(([folder, download]) => {
    const item = document.importNode(template.content, true);
    Object.assign(one("a", item), { href: urlOf(folder), textContent: download.title, dir: "auto" });
    one("small", item).textContent = shownSize(download);
    one("button", item).addEventListener("click", () => removeAndList(folder));
    return item;
  });
  one("[data-downloads]").replaceChildren(...items);
  one("[data-none]").hidden = items.length > 0;
}

/** @param {string} folder */
async function removeAndList(folder) {
  await remove(folder);
  await list();
  // The pressed button has gone.
  (one("[data-downloads] a") ?? one("[data-none]")).focus();
}

if ("caches" in window) list();
