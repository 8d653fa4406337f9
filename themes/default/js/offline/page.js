/** The page that lists downloaded courses. */

import { shownSize } from "./size.js";
import { remove, root, saved, urlOf } from "./store.js";

/** @param {string} selector @param {ParentNode} [parent] @returns {any} */
const find = (selector, parent = document) => parent.querySelector(selector);

const missed = new URLSearchParams(location.search).get("missed");
if (missed?.startsWith(root.href)) {
  find("[data-missed] a").href = missed;
  find("[data-missed]").hidden = false;
}

async function list() {
  const items = [...(await saved())].map(([folder, download]) => {
    const item = find("main template").content.cloneNode(true);
    Object.assign(find("a", item), { href: urlOf(folder), textContent: download.title, dir: "auto" });
    find("small", item).textContent = shownSize(download);
    find("button", item).addEventListener("click", () => remove(folder).then(list));
    return item;
  });
  find("[data-downloads]").replaceChildren(...items);
  find("[data-none]").hidden = items.length > 0;
}

if ("caches" in window) list();
