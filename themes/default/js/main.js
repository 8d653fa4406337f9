/** Runs on every page. */

import "./scheme.js";
import "./menus.js";
import "./outline-drawer.js";
import "./toc.js";
import "./place.js";
import "./anchors.js";
import "./copy.js";
import "./search/open.js";
import "./offline/register.js";

if (!("MathMLElement" in self)) import("./plain-math.js");
