/** Runs on every page. The build puts the modules of this folder into it, so nothing else may import them. */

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
