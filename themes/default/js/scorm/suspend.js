/**
 * Progress as `cmi.suspend_data`: five parts, joined by dots, the least important last.
 *
 * 1. The layout: a hash of the lessons' and questions' ids, in order. Then, after `_`, one of the exercises' ids,
 *    and after another the ledger of `interactions.js`.
 * 2. The best result of each assessment, by key.
 * 3. A bit for each lesson finished, exercise solved, quiz tried and question right. They hold only for that layout.
 *    Those of exercises that have ids come last, and need both hashes to match.
 * 4. The keys of the finished lessons, which outlast an update that changes the layout. Then, after `_`, the
 *    other marks in a form that does: see `lasting.js`.
 * 5. As much of the learner's code, name and other work as there is room for: see `work.js`.
 */

import { answersOf, isFinished, isSolved, lessonKey, resultOf } from "../progress/record.js";
import { course } from "../site.js";
import { write } from "../storage.js";
import { pack, unpack } from "./bits.js";
import { packLasting, unpackLasting } from "./lasting.js";
import { packWork, unpackWork } from "./work.js";

/** @typedef {{id: string, url: string, keys: string[]}} Tracked */
/**
 * @typedef {object} Plan
 * @property {string} home
 * @property {string} layout
 * @property {string} exerciseLayout
 * @property {(Tracked & import("../progress/record.js").Quiz & {exercises: string[]})[]} lessons
 * @property {Tracked[]} assessments the final one has an empty id
 */

const LIMIT = 4096;

/** The first four parts. @param {Plan} plan */
export function packMarks({ layout, exerciseLayout, lessons, assessments }, ledger = "") {
  const results = assessments.flatMap(({ id, keys }) => {
    const result = resultOf(course, id);
    return result ? [[keys[0], result.correct, result.total, Number(result.passed), result.date].join("-")] : [];
  });
  const finished = lessons.map(({ id }) => isFinished(course, id));
  const details = lessons.flatMap(({ id, questions }) => {
    const answers = answersOf(course, id);
    const correct = questions.map((question) => answers.correct.includes(question));
    return [isSolved(course, id), answers.questions.length > 0, ...correct];
  });
  const keys = lessons.filter((_, index) => finished[index]).map(({ keys }) => keys[0]);
  const solved = lessons.flatMap(({ id, exercises }) => exercises.map((exercise) => isSolved(course, id, exercise)));
  const layouts = [layout, exerciseLayout, ledger].join("_");
  const lasting = `${keys.join("")}_${packLasting(lessons)}`;
  return [layouts, results.join("_"), pack([...finished, ...details, ...solved]), lasting].join(".").slice(0, LIMIT);
}

/** @param {Plan} plan @param {string} ledger @returns {{data: string, isWorkLeftOut: boolean}} */
export function suspend(plan, ledger) {
  const marks = `${packMarks(plan, ledger)}.`.slice(0, LIMIT);
  const { text, isWorkLeftOut } = packWork(plan, LIMIT - marks.length);
  return { data: marks + text, isWorkLeftOut };
}

/** @param {string} data */
export const ledgerIn = (data) => data.split(".")[0].split("_").slice(2).join("_");

/** Whether `resume` gave back fewer marks than were saved. @param {Plan} plan @param {string} data */
export function areMarksLost(plan, data) {
  /** @param {string} marks */
  const count = (marks) => unpack(marks.split(".")[2] ?? "").filter(Boolean).length;
  return count(packMarks(plan)) < count(data);
}

/** Whatever is cut short or damaged is skipped. @param {Plan} plan @param {string} data */
export function resume(plan, data) {
  unpackMarks(plan, data);
  unpackWork(plan, data.split(".")[4] ?? "");
}

/** @param {Plan} plan @param {string} data */
function unpackMarks({ layout, exerciseLayout, lessons, assessments }, data) {
  const [layouts, results = "", packed = "", lasting = ""] = data.split(".");
  const [savedLayout, savedExerciseLayout] = layouts.split("_");
  const [finishedKeys, otherMarks = ""] = lasting.split("_");
  if (savedLayout !== layout || savedExerciseLayout !== exerciseLayout) unpackLasting(lessons, otherMarks);
  for (const [, key, ...numbers] of results.matchAll(/([\da-f]{8})-(\d+)-(\d+)-([01])-(\d+)/g)) {
    const [correct, total, passed, date] = numbers.map(Number);
    const assessment = assessments.find(({ keys }) => keys.includes(key));
    if (assessment) write(`assessment:${course}/${assessment.id}`, { correct, total, passed: passed === 1, date });
  }
  const bits = (savedLayout === layout ? unpack(packed) : []).values();
  const nextBit = () => Boolean(bits.next().value);
  const finished = new Set(finishedKeys.match(/.{8}/g));
  for (const { id, keys } of lessons) {
    if (nextBit() || keys.some((key) => finished.has(key))) write(`finished:${course}/${id}`, true);
  }
  for (const { id, questions, points } of lessons) {
    if (nextBit()) write(`solved:${course}/${id}`, true);
    const [isTried, correct] = [nextBit(), questions.filter(nextBit)];
    if (isTried) write(`quiz:${course}/${id}`, { questions, points, correct });
  }
  if (savedExerciseLayout !== exerciseLayout) return;
  for (const { id, exercises } of lessons) {
    for (const exercise of exercises.filter(nextBit)) write(lessonKey("solved", course, id, exercise), true);
  }
}
