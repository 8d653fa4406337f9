/** Turns a plain textarea into an editor. If the editor cannot be fetched, the textarea goes on working. */

import { asText, importLibrary, libraryFile, loadRuntime } from "./downloads.js";

/** @type {WeakMap<HTMLTextAreaElement, any>} */
const editors = new WeakMap();
const style = document.createElement("style");
let isComposing = false;
for (const type of ["compositionstart", "compositionend"]) {
  addEventListener(type, () => {
    isComposing = type === "compositionstart";
  });
}

async function loadEditor() {
  const { files } = (await loadRuntime()).libraries.editor;
  const languages = Object.keys(files).filter((path) => path.includes("/languages/"));
  const paths = ["dist/index.js", "dist/extensions/commands/index.js", ...languages];
  const [css, core, commands] = await Promise.all([
    libraryFile("editor", "dist/layout.css"),
    ...paths.map((path) => importLibrary("editor", path)),
  ]);
  if (!style.isConnected) {
    style.textContent = `@layer base{${asText(css)}}`;
    document.head.append(style);
  }
  return { ...core, ...commands };
}

/** @param {HTMLTextAreaElement} area */
export async function enhance(area) {
  if (editors.has(area)) return;
  const library = await loadEditor().catch(() => {});
  if (isComposing) await new Promise((resolve) => addEventListener("compositionend", resolve, { once: true }));
  if (!library || !area.isConnected) return;
  const language = area.dataset.code;
  const editor = library.createEditor(
    null,
    { language, value: area.value, tabSize: language === "python" ? 4 : 2 },
    library.editorCommands(library.defaultKeymap),
    library.editHistory(),
  );
  /** @type {HTMLTextAreaElement} */
  const textarea = editor.textarea;
  for (const { name, value } of area.attributes) {
    if (!["class", "rows"].includes(name)) textarea.setAttribute(name, value);
  }
  textarea.defaultValue = area.defaultValue;
  textarea.value = area.value;
  editors.set(textarea, editor);

  // Escape frees Tab until the next edit, so that the keyboard is never trapped.
  editor.keyCommandMap.Escape = () => library.setIgnoreTab(true);
  textarea.addEventListener("input", () => library.setIgnoreTab(false));
  textarea.addEventListener("blur", () => library.setIgnoreTab(false));
  // Undo and redo change the text without an input event, and it must still be saved.
  editor.on("update", () => textarea.dispatchEvent(new Event("coursegen:edited", { bubbles: true })));

  const hadFocus = document.activeElement === area;
  area.after(editor.container);
  if (hadFocus) textarea.focus({ preventScroll: true });
  textarea.setSelectionRange(area.selectionStart, area.selectionEnd, area.selectionDirection);
  const { scrollTop } = area;
  area.remove();
  editor.container.scrollTop = scrollTop;
}

/** Marks the line of an error, or none for 0. @param {HTMLTextAreaElement} area @param {number} line */
export function markLine(area, line) {
  const editor = editors.get(area);
  editor?.wrapper.querySelector(".error-line")?.classList.remove("error-line");
  if (line) editor?.lines[line]?.classList.add("error-line");
}
