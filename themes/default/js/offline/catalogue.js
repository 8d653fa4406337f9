/** Links the catalogue to the reader's downloads, among which may be a course that it no longer lists. */

import { one } from "../dom.js";
import { saved } from "./cache.js";

/** @param {Map<string, unknown>} downloads */
function show(downloads) {
  one("[data-has-downloads]").hidden = !downloads.size;
}

// Where storage is refused, there are none.
saved().then(show, () => {});
