/** Where "Continue" leads. */

import { encodePath } from "../paths.js";
import { readEntry } from "../storage.js";
import { renames } from "./keys.js";
import { isFinished, resultOf } from "./record.js";

/** @typedef {[section: string, lessonsBefore: number]} AssessmentPlace The final assessment's section is empty. */

const FINAL = "-/final/";
const CERTIFICATE = `${FINAL}#cg-certificate`;

/** The lesson last opened, by its present id. @param {string} course */
function lastVisit(course) {
  const visit = readEntry(`visit:${course}`);
  const visited = `${course}/${typeof visit?.value === "string" ? visit.value : ""}`;
  const present = renames.get(visited) ?? visited;
  return { lesson: present.slice(course.length + 1), at: Number(visit?.at) || 0 };
}

/**
 * The lesson last opened or, if that is finished, the next lesson or checkpoint that is not. The final assessment
 * comes when they are all done, and a pass leads to the certificate.
 * @param {string} course @param {string[]} lessons @param {AssessmentPlace[]} assessments
 * @returns {string} a URL relative to the course's, or "" if nothing is left
 */
export function nextStep(course, lessons, assessments) {
  const visit = lastVisit(course);
  const steps = lessons.map((lesson) => ({ path: `${lesson}/`, isDone: isFinished(course, lesson) }));
  const hasFinal = assessments.some(([section]) => section === "");
  const final = resultOf(course, "");
  // Someone who has gone back to the lessons since passing wants to go on with them.
  if (hasFinal && final?.passed && (final.date > visit.at || steps.every((step) => step.isDone))) return CERTIFICATE;

  // From the last, so that each insertion leaves the earlier positions as they are.
  for (const [section, lessonsBefore] of assessments.filter(([section]) => section).reverse()) {
    const isDone = Boolean(resultOf(course, section)?.passed);
    steps.splice(lessonsBefore, 0, { path: `-/checkpoint/${section}/`, isDone });
  }
  const visited = steps.findIndex((step) => step.path === `${visit.lesson}/`);
  const next = [...steps.slice(Math.max(0, visited)), ...steps].find((step) => !step.isDone);
  if (next) return encodePath(next.path);
  return hasFinal ? FINAL : "";
}

/** @param {HTMLElement} link @param {string} url */
export function pointContinueLink(link, url) {
  const { dataset } = link;
  dataset.label ??= link.textContent ?? "";
  link.textContent = (url.endsWith(CERTIFICATE) && dataset.certificateLabel) || dataset.label;
  link.setAttribute("href", url);
}
