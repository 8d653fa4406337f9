/** Starts the service worker. A preview's pages, and those of a package, have no manifest and get no worker. */

import { root } from "../site.js";

if (document.querySelector("link[rel=manifest]")) navigator.serviceWorker?.register(`${root}sw.js`).catch(() => {});
