/** A whole course's progress, for an element with `data-progress`, `data-url` and `data-lessons`. */

import { all } from "../dom.js";
import { ngettext } from "../i18n.js";
import { encodePath } from "../paths.js";
import { readEntry } from "../storage.js";
import { isFinished } from "./record.js";

/** @param {HTMLElement} element */
function summarise({ dataset }) {
  const course = dataset.progress ?? "";
  /** @type {string[]} */
  const lessons = JSON.parse(dataset.lessons ?? "");
  const visit = readEntry(`visit:${course}`);
  const visited = `${course}/${typeof visit?.value === "string" ? visit.value : ""}`;
  const present = all("[data-renamed]").find((rename) => rename.dataset.renamed === visited)?.dataset.to ?? visited;
  const position = Math.max(0, lessons.indexOf(present.slice(course.length + 1)));
  const unfinished = [...lessons.slice(position), ...lessons.slice(0, position)].filter(
    (lesson) => !isFinished(course, lesson),
  );
  const finished = lessons.length - unfinished.length;
  const isStarted = Boolean(visit || finished);
  const path = isStarted && encodePath(unfinished[0] ?? "");
  return {
    course,
    lessons,
    finished,
    isStarted,
    visitedAt: Number(visit?.at) || 0,
    /** The lesson last opened or, if that is finished, the next that is not. */
    continueUrl: path ? `${dataset.url}${path}/` : "",
  };
}

/** Fills the element with a bar, and hides it if the course is not started. @param {HTMLElement} element */
export function showSummary(element) {
  const summary = summarise(element);
  const { finished, lessons } = summary;
  const bar = document.createElement("progress");
  bar.max = lessons.length || 1;
  bar.value = finished;
  bar.ariaHidden = "true";
  element.replaceChildren(
    bar,
    ngettext("{finished} of {count} lesson finished", "{finished} of {count} lessons finished", lessons.length, {
      finished,
    }),
  );
  element.hidden = !summary.isStarted;
  return summary;
}
