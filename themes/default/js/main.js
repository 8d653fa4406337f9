/** Runs on every page. */

import "./scheme.js";
import "./menus.js";
import "./toc.js";
import "./anchors.js";
import "./copy.js";

if (document.querySelector("[data-tabs]")) import("./tabs.js");
