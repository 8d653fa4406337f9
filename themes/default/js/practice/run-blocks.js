/** What a run block has that an exercise does not: a listing that becomes an editor, and blocks before it. */

import { all, one } from "../dom.js";
import { codeAreas } from "./saved.js";

/** @import { Program } from "./protocol.js" */

/** Puts the editor in the listing's place, and returns its field. @param {HTMLElement} box */
export function openEditor(box) {
  box.closest(".code-block")?.setAttribute("data-editing", "");
  for (const part of all(".editor, .editor-keys, .resets", box)) part.hidden = false;
  one("[data-action=open]", box).hidden = true;
  return codeAreas(box)[0];
}

/** The block in `box`, as the learner has left it. @param {HTMLElement} box @returns {Program} */
function editedBlock(box) {
  const block = JSON.parse(box.dataset.program ?? "");
  return { ...block, code: { [block.language]: codeAreas(box)[0].value } };
}

/** As in a notebook, a block that continues builds on the earlier ones, and has their files. @param {Program} program */
export function earlierBlocks({ continues, language, position = 0, isForInstructors, files = [] }) {
  if (!continues) return {};
  const earlier = all("[data-run]")
    .map(editedBlock)
    .filter((block) => block.language === language && Number(block.position) < position)
    .filter((block) => isForInstructors || !block.isForInstructors)
    .sort((one, other) => Number(one.position) - Number(other.position));
  return {
    replays: earlier.map(({ code, fails }) => ({ code: code[language], fails: Boolean(fails) })),
    files: [...new Map([...earlier.flatMap((block) => block.files ?? []), ...files])],
  };
}
