/** A whole course's progress, for an element like that of `partials/course-progress.html`. */

import { ngettext } from "../i18n.js";
import { readEntry } from "../storage.js";
import { nextStep } from "./next-step.js";
import { isFinished, resultOf } from "./record.js";

/** @param {HTMLElement} element */
function summarise({ dataset }) {
  const course = dataset.progress ?? "";
  /** @type {string[]} */
  const lessons = JSON.parse(dataset.lessons ?? "");
  /** @type {import("./next-step.js").AssessmentPlace[]} */
  const assessments = JSON.parse(dataset.assessments ?? "[]");
  const visit = readEntry(`visit:${course}`);
  const finished = lessons.filter((lesson) => isFinished(course, lesson)).length;
  const isStarted = Boolean(visit || finished || assessments.some(([section]) => resultOf(course, section)));
  const path = isStarted && nextStep(course, lessons, assessments);
  return {
    course,
    lessons,
    finished,
    isStarted,
    visitedAt: Number(visit?.at) || 0,
    continueUrl: path ? `${dataset.url}${path}` : "",
  };
}

/** Fills the element with a bar, and hides it if the course is not started. @param {HTMLElement} element */
export function showSummary(element) {
  const summary = summarise(element);
  const { finished, lessons } = summary;
  const bar = document.createElement("progress");
  bar.max = lessons.length || 1;
  bar.value = finished;
  bar.setAttribute("aria-hidden", "true");
  element.replaceChildren(
    bar,
    ngettext("{finished} of {count} lesson finished", "{finished} of {count} lessons finished", lessons.length, {
      finished,
    }),
  );
  element.hidden = !summary.isStarted;
  return summary;
}
