/** Progress on a course's own page. */

import { watch } from "../storage.js";
import "./outline.js";
import { one } from "../dom.js";
import { pointContinueLink } from "./next-step.js";
import { showSummary } from "./summary.js";

watch(() => {
  const { continueUrl } = showSummary(one("[data-progress]"));
  const link = one("[data-continue]");
  pointContinueLink(link, continueUrl);
  link.hidden = !continueUrl;
  one("[data-start]")?.toggleAttribute("hidden", Boolean(continueUrl));
});
