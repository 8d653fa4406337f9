/** Styles that only a script's own parts need. */

import { element } from "./dom.js";

/** @param {string} name of a folder in the theme's css/ */
export function addStylesheet(name) {
  document.head.append(element("link", { rel: "stylesheet", href: new URL(`../${name}.css`, import.meta.url).href }));
}
