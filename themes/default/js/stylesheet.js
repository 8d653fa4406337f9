/** Stylesheets that only a lazily loaded script needs. */

import { element } from "./dom.js";

/** Settles once the sheet has arrived or failed. @param {string} name of a folder in css/ */
export function addStylesheet(name) {
  const link = element("link", { rel: "stylesheet", href: new URL(`../${name}.css`, import.meta.url).href });
  return new Promise((resolve) => {
    link.onload = link.onerror = resolve;
    document.head.append(link);
  });
}
