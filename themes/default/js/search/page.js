/** The search page, whose address holds the query. */

import { connect } from "./panel.js";

const panel = /** @type {HTMLElement} */ (document.querySelector("main .search"));
const input = /** @type {HTMLInputElement} */ (panel.querySelector("input"));

input.value ||= new URLSearchParams(location.search).get("q") ?? "";
if (!input.value) input.focus();
connect(panel, input, (q) => history.replaceState(null, "", q ? `?${new URLSearchParams({ q })}` : location.pathname));
