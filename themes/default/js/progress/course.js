/** Progress on a course's own page. */

import { watch } from "../storage.js";
import "./outline.js";
import { one } from "../dom.js";
import { pointContinueLink } from "./next-step.js";
import { showSummary } from "./summary.js";

const link = one("[data-continue]");
const start = one("[data-start]");
const startLabel = start?.textContent;

watch(() => {
  const { continueUrl, isStarted } = showSummary(one("[data-progress]"));
  pointContinueLink(link, continueUrl);
  link.hidden = !continueUrl;
  if (!start) return;
  start.hidden = Boolean(continueUrl);
  // Started, with nowhere to continue to: all is done.
  const label = (isStarted && link.dataset.reviewLabel) || startLabel;
  if (label !== start.textContent) start.textContent = label;
});
