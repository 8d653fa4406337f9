/** Shows beside each link of an outline what the learner has done there. */

import { all } from "../dom.js";
import { _, formatNumber } from "../i18n.js";
import { course } from "../site.js";
import { watch } from "../storage.js";
import { isFinished, quizScore, resultOf, solvedIn } from "./record.js";

/** @param {string} kind @param {string} meaning @param {string} [text] none for an icon */
function badge(kind, meaning, text = "") {
  const element = document.createElement("span");
  element.dataset.mark = kind;
  element.title = meaning;
  element.setAttribute("role", "img");
  element.setAttribute("aria-label", meaning);
  element.textContent = text;
  return element;
}

/** @param {import("./record.js").Score} score */
export const scoreText = ({ correct, total, isWeighted }) =>
  isWeighted
    ? _("Points: {correct} of {total}", { correct, total })
    : _("{correct} of {total} correct", { correct, total });

/** @param {import("./record.js").Score} score */
const scoreBadge = (score) =>
  badge("score", scoreText(score), [score.correct, score.total].map(formatNumber).join("/"));

/** @param {HTMLElement} link @param {(HTMLElement | false | undefined)[]} badges */
function mark(link, badges) {
  link.querySelector(".marks")?.remove();
  const marks = document.createElement("span");
  marks.className = "marks";
  marks.append(...badges.filter((badge) => !!badge));
  if (marks.firstChild) link.append(marks);
  link.parentElement?.toggleAttribute("data-finished", marks.querySelector("[data-mark=finished]") !== null);
}

watch(() => {
  for (const link of all("[data-entry]")) {
    const lesson = link.dataset.entry ?? "";
    const score = quizScore(course, lesson);
    mark(link, [
      score.total > 0 && scoreBadge(score),
      solvedIn(course, lesson).every(Boolean) && badge("solved", _("Exercise solved")),
      isFinished(course, lesson) && badge("finished", _("Finished")),
    ]);
  }
  for (const link of all("[data-assessment]")) {
    const result = resultOf(course, link.dataset.assessment ?? "");
    mark(link, [result && scoreBadge(result), result?.passed && badge("finished", _("You passed"))]);
  }
});
