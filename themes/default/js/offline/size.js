/** A download's size in the reader's language. */

import { _ } from "../i18n.js";
import { sizeOf } from "./cache.js";

/** @param {import("./cache.js").Download} download */
export const shownSize = (download) => _("{size} MB", { size: Math.ceil(sizeOf(download) / 1e5) / 10 });
