/** Chrome has MathML from version 109. Before that, styles stand in for it. */

import { addStylesheet } from "./stylesheet.js";

addStylesheet("plain-math");
