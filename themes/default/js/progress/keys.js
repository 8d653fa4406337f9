/** Lists the stored keys, and takes them apart. */

import { all } from "../dom.js";
import { PREFIX, unsaved } from "../storage.js";
import { BEFORE_PART, exerciseIds } from "./record.js";

/** These name a section or a term, which may be spelt like a lesson. */
const NOT_OF_A_LESSON = ["assessment", "attempt", "first-attempt", "card"];
export const OF_AN_EXERCISE = ["solved", "code", "undo", "input", "verdict", "puzzle"];

/** Present ids by earlier ones, both as `<course>/<lesson>`, as far as the page lists them. */
export const renames = new Map(all("[data-renamed]").map(({ dataset }) => [dataset.renamed, dataset.to]));

for (const { dataset } of all("[data-exercises-of]")) {
  exerciseIds[dataset.exercisesOf ?? ""] = JSON.parse(dataset.ids ?? "");
}

/** Those of damaged entries too. */
export function storedKeys() {
  const keys = new Set(unsaved.keys());
  try {
    for (const key of Object.keys(localStorage)) if (key.startsWith(PREFIX)) keys.add(key.slice(PREFIX.length));
  } catch {
    // Storage is blocked, so there is only what this page holds.
  }
  return [...keys].sort();
}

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

/** Work on a lone exercise follows it when it gets an id. For one of several, see `renames.js`. @param {string} key */
function withExerciseId(key) {
  const { kind, place, part } = parseKey(key);
  const ids = exerciseIds[place];
  return ids?.length === 1 && !part && OF_AN_EXERCISE.includes(kind) ? key + BEFORE_PART + ids[0] : key;
}

/** The key after any rename of its lesson, and once its exercise has an id. @param {string} key */
export function presentKey(key) {
  const { kind, place } = parseKey(key);
  const renamed = !NOT_OF_A_LESSON.includes(kind) && renames.get(place);
  return withExerciseId(renamed ? withPlace(key, renamed) : key);
}
