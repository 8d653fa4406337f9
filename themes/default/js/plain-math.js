/** Chrome has MathML from version 109. Before that, styles stand in for it. */

import { element } from "./dom.js";

document.head.append(element("link", { rel: "stylesheet", href: new URL("../plain-math.css", import.meta.url).href }));
