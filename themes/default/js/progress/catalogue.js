/** Progress on each card of the catalogue, and the way back into the course last opened. */

import { all, one } from "../dom.js";
import { watch } from "../storage.js";
import { pointContinueLink } from "./next-step.js";
import { showSummary } from "./summary.js";

/** @param {string | undefined} course */
const cardOf = (course) => all("[data-card]").find((card) => card.dataset.card === course);

const bars = all("[data-progress]");
for (const bar of bars) cardOf(bar.dataset.progress)?.append(bar);

watch(() => {
  const [latest] = bars
    .map(showSummary)
    .filter((summary) => summary.continueUrl)
    .sort((one, other) => other.visitedAt - one.visitedAt);
  const resume = one("[data-resume]");
  resume.hidden = !latest;
  if (!latest) return;
  pointContinueLink(one("a", resume), latest.continueUrl);
  const title = cardOf(latest.course)?.querySelector("a")?.childNodes ?? [];
  one("span", resume).replaceChildren(...[...title].map((node) => node.cloneNode(true)));
});
