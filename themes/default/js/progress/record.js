/** What a learner has done. Stored values may be damaged or imported, so each is checked as it is read. */

import { read } from "../storage.js";

/** @typedef {{correct: number, total: number, isWeighted?: boolean}} Score in points */
/** @typedef {{questions: string[], points?: number[]}} Quiz `points` is absent if each is worth 1. */
/** @typedef {Score & {passed: boolean, date: number}} Result */
/** @typedef {{at: number, isRight: boolean}} Mark `at` is when the answer was checked. */

/** A lesson's id is a path, so it never holds this. */
export const BEFORE_PART = "//";

/**
 * Where work in a lesson is stored.
 * @param {string} kind @param {string} course @param {string} lesson
 * @param {string} [part] an exercise's id; a lesson's lone exercise has none
 */
export const lessonKey = (kind, course, lesson, part) => `${kind}:${course}/${lesson}${part ? BEFORE_PART + part : ""}`;

/** @param {unknown} value @returns {string[]} */
export const listed = (value) => (Array.isArray(value) ? value.filter((id) => typeof id === "string") : []);

/** @param {string} course @param {string} lesson */
export const isFinished = (course, lesson) => read(`finished:${course}/${lesson}`) === true;

/** @param {string} course @param {string} lesson @param {string} [exercise] */
export const isSolved = (course, lesson, exercise) => read(lessonKey("solved", course, lesson, exercise)) === true;

/** By `<course>/<lesson>`, filled by `keys.js`, which few pages need. @type {Record<string, string[]>} */
export const exerciseIds = {};

/** Whether each of a lesson's exercises is solved. @param {string} course @param {string} lesson */
export const solvedIn = (course, lesson) =>
  (exerciseIds[`${course}/${lesson}`] ?? [""]).map((exercise) => isSolved(course, lesson, exercise));

/** The ids of the lesson's questions, and of those last answered rightly. @param {string} course @param {string} lesson */
export function answersOf(course, lesson) {
  const stored = read(`quiz:${course}/${lesson}`);
  return { questions: listed(stored?.questions), points: stored?.points, correct: listed(stored?.correct) };
}

/** What some of a lesson's questions are worth. @param {Quiz} quiz @param {string[]} ids */
export const worth = ({ questions, points }, ids) =>
  questions.reduce((sum, id, index) => sum + (ids.includes(id) ? Number(points?.[index]) || 1 : 0), 0);

/** @param {string} course @param {string} lesson @returns {Score} out of 0 until a question is answered */
export function quizScore(course, lesson) {
  const answers = answersOf(course, lesson);
  const total = worth(answers, answers.questions);
  return { correct: worth(answers, answers.correct), total, isWeighted: total > answers.questions.length };
}

/** The latest verdicts in a `quiz:` entry. @param {import("../storage.js").Entry | null} entry @returns {Map<string, Mark>} by question */
export function marksIn(entry) {
  const correct = listed(entry?.value?.correct);
  // Without a time of its own, a right answer is as old as its entry, and a wrong one leaves no trace.
  /** @type {any[][]} */
  const times = [...correct.map((id) => [id, entry?.at]), ...Object.entries(entry?.value?.checked ?? {})];
  return new Map(times.map(([id, at]) => [id, { at: Number(at) || 0, isRight: correct.includes(id) }]));
}

/** @param {Quiz} quiz @param {Map<string, Mark>} marks */
export function quizValue({ questions, points }, marks) {
  const ids = [...marks.keys()].sort();
  return {
    questions: listed(questions),
    points,
    correct: ids.filter((id) => marks.get(id)?.isRight),
    checked: Object.fromEntries(ids.map((id) => [id, marks.get(id)?.at])),
  };
}

/** @param {any} value @returns {Result | undefined} */
export const asResult = (value) =>
  [value?.correct, value?.total, value?.date].every((number) => Number.isSafeInteger(number) && number >= 0) &&
  value.total > 0
    ? value
    : undefined;

/** The best result. @param {string} course @param {string} section empty for the final assessment */
export const resultOf = (course, section) => asResult(read(`assessment:${course}/${section}`));

/** A pass beats a fail whatever the scores, as the pass mark can change. @param {Result} result @param {Result} [best] */
export const isBetter = (result, best) =>
  !best || (result.passed === best.passed ? result.correct * best.total > best.correct * result.total : result.passed);
