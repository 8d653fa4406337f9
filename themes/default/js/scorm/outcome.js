/** The status and score that an LMS is told. */

import { answersOf, isFinished, resultOf, worth } from "../progress/record.js";
import { course } from "../site.js";

/** @param {number} part @param {number} whole */
const percent = (part, whole) => Math.min(100, Math.floor((100 * part) / whole));

/**
 * The final assessment decides both. Without one, the lessons and their quizzes do.
 * @param {import("./suspend.js").Plan} plan @returns {{status: string, score?: number}}
 */
export function outcome({ lessons, assessments }) {
  if (assessments.some(({ id }) => id === "")) {
    const best = resultOf(course, "");
    if (!best) return { status: "incomplete" };
    // Never "failed": that ends the attempt, and Moodle then opens the course only for review.
    return { status: best.passed ? "passed" : "incomplete", score: percent(best.correct, best.total) };
  }
  const status = lessons.every(({ id }) => isFinished(course, id)) ? "completed" : "incomplete";
  if (!lessons.some(({ id }) => answersOf(course, id).questions.length)) return { status };
  const correct = lessons.reduce((sum, lesson) => sum + worth(lesson, answersOf(course, lesson.id).correct), 0);
  const total = lessons.reduce((sum, lesson) => sum + worth(lesson, lesson.questions), 0);
  return { status, score: percent(correct, total || 1) };
}
