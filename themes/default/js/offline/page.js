/** The page that lists downloaded courses. */

import { one } from "../dom.js";
import { root, saved, urlOf } from "./cache.js";
import { shownSize } from "./size.js";
import { onChange, remove } from "./store.js";

const missed = new URLSearchParams(location.search).get("missed");
if (missed?.startsWith(root.href)) {
  one("[data-missed] a").setAttribute("href", missed);
  one("[data-missed]").hidden = false;
}

const template = /** @type {HTMLTemplateElement} */ (one("main template"));

let shown = "";

async function list() {
  const downloads = [...(await saved())].sort(([one], [other]) => one.localeCompare(other));
  // A button that is replaced loses the focus.
  if (shown === JSON.stringify(downloads)) return;
  shown = JSON.stringify(downloads);
  const items = downloads.map(([folder, download]) => {
    const item = document.importNode(template.content, true);
    Object.assign(one("a", item), { href: urlOf(folder), textContent: download.title, dir: "auto" });
    one("small", item).textContent = shownSize(download);
    one("[data-withdrawn]", item).hidden = !download.isWithdrawn;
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

if ("caches" in window) {
  onChange(list);
  list();
}
