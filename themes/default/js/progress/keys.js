/** The keys under which work in a lesson is stored: `<kind>:<course>/<lesson>`, then `//<id>` for a part of it. */

import { all } from "../dom.js";

/** A lesson's id is a path, so it never holds this. */
const BEFORE_PART = "//";
/** These name a section or a term, which may be spelt like a lesson. */
const NOT_OF_A_LESSON = ["assessment", "attempt", "card"];

/** Present ids by earlier ones, both as `<course>/<lesson>`, as far as the page lists them. */
export const renames = new Map(all("[data-renamed]").map(({ dataset }) => [dataset.renamed, dataset.to]));

/**
 * @param {string} kind @param {string} course @param {string} lesson
 * @param {string} [part] an exercise's id; a lesson's lone exercise has none
 */
export const lessonKey = (kind, course, lesson, part) => `${kind}:${course}/${lesson}${part ? BEFORE_PART + part : ""}`;

/** `place` is `<course>/<lesson>`, or whatever else the kind is kept by. @param {string} key */
export function parseKey(key) {
  const [kind, ...subject] = key.split(":");
  const [place, ...part] = subject.join(":").split(BEFORE_PART);
  return { kind, place, part: part.join(BEFORE_PART) };
}

/** @param {string} key @param {string} place to stand in for the key's own */
export function withPlace(key, place) {
  const old = parseKey(key);
  return `${old.kind}:${place}${key.slice(`${old.kind}:${old.place}`.length)}`;
}

/** The key after any rename of its lesson. @param {string} key */
export function presentKey(key) {
  const { kind, place } = parseKey(key);
  const renamed = !NOT_OF_A_LESSON.includes(kind) && renames.get(place);
  return renamed ? withPlace(key, renamed) : key;
}
