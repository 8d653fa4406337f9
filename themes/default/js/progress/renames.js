/** Moves entries to the present ids of lessons and exercises, which the page lists. Where both have one, both stay. */

import { course, lesson } from "../site.js";
import { readEntry, writeEntry } from "../storage.js";
import { OF_AN_EXERCISE, presentKey, storedKeys } from "./keys.js";
import { exerciseIds, lessonKey } from "./record.js";

/** @param {[string, string][]} moves each from one key to another */
function move(moves) {
  for (const [key, now] of moves) {
    const entry = now !== key && readEntry(key);
    if (entry && !readEntry(now) && writeEntry(now, entry)) writeEntry(key, null);
  }
  // The scripts in the page's head have already looked.
  dispatchEvent(new Event("storage"));
}

/** Once this lesson's lone exercise has become one of several. No guess marks an exercise as solved. */
async function moveLoneWork() {
  const hasWork = ["code", "undo", "puzzle"].some((kind) => readEntry(lessonKey(kind, course, lesson)));
  if (!hasWork || !(exerciseIds[`${course}/${lesson}`]?.length > 1)) return;
  const { findHeir } = await import("../practice/heir.js");
  const heir = await findHeir();
  if (!heir) return;
  const kinds = heir.isCertain ? OF_AN_EXERCISE : ["code", "undo", "input"];
  move(kinds.map((kind) => [lessonKey(kind, course, lesson), lessonKey(kind, course, lesson, heir.id)]));
}

move(storedKeys().map((key) => [key, presentKey(key)]));
moveLoneWork();
