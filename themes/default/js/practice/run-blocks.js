/** What a run block has that an exercise does not: a listing that becomes an editor, and blocks before it. */

import { all, one } from "../dom.js";
import { codeAreas } from "./saved.js";

/** Puts the editor in the listing's place, and returns its field. @param {HTMLElement} box */
export function openEditor(box) {
  box.closest(".code-block")?.setAttribute("data-editing", "");
  for (const part of all(".editor, .editor-keys, .resets", box)) part.hidden = false;
  one("[data-action=open]", box).hidden = true;
  return codeAreas(box)[0];
}

/** As in a notebook, a block builds on the earlier ones as the learner has left them. @param {import("./protocol.js").Replay[]} replays */
export function editedReplays(replays) {
  return replays.map((replay) => {
    const area = /** @type {HTMLTextAreaElement | null} */ (
      document.querySelector(`[data-run="${replay.key}"] [data-code]`)
    );
    return { ...replay, code: area?.value ?? replay.code };
  });
}
