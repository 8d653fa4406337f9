/** The progress page: each course's figures, and the buttons that export, import and erase. */

import { all, one } from "../dom.js";
import { _, formatNumber, ngettext } from "../i18n.js";
import { read, watch, write, writeEntry } from "../storage.js";
import { askAbout, focusNextDispute } from "./disputes.js";
import { storedKeys } from "./keys.js";
import { answersOf, asResult, isSolved, solvedIn } from "./record.js";
import { showSummary } from "./summary.js";
import { erase, exportText, importEntries, parseExport } from "./transfer.js";

const NAME_LENGTH = 50;

const overview = one("[data-overview]");
const picker = /** @type {HTMLInputElement} */ (one("input[type=file]", overview));
const nameField = /** @type {HTMLInputElement | null} */ (overview.querySelector("input[name=name]"));

const storedName = () => (typeof read("name") === "string" ? read("name") : "");

/** With the learner's name, so that a teacher can tell a class's files apart. */
function fileName() {
  const words = storedName().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  const name = [...words.join("-")].slice(0, NAME_LENGTH).join("");
  return `${["progress", new Date().toISOString().slice(0, 10), name].filter(Boolean).join("-")}.json`;
}

/** A lone exercise's mark counts, even if it is not known which of several that now is. @param {string} course @param {string} lesson */
const solvedCount = (course, lesson) =>
  solvedIn(course, lesson).filter(Boolean).length || Number(isSolved(course, lesson));

/** @param {string} course @param {string[]} lessons @returns {string[][]} labels with their values */
function figures(course, lessons) {
  const answers = lessons.flatMap((lesson) => {
    const { questions, correct } = answersOf(course, lesson);
    return questions.filter((id) => correct.includes(id));
  }).length;
  const finalKey = `assessment:${course}/`;
  const final = asResult(read(finalKey));
  const checkpoints = storedKeys().filter((key) => key.startsWith(finalKey) && key !== finalKey && read(key)?.passed);
  const solved = lessons.reduce((sum, lesson) => sum + solvedCount(course, lesson), 0);
  const counts = [];
  if (answers) counts.push([_("Right answers"), formatNumber(answers)]);
  if (solved) counts.push([_("Exercises solved"), formatNumber(solved)]);
  if (checkpoints.length) counts.push([_("Checkpoints passed"), formatNumber(checkpoints.length)]);
  if (final) counts.push([_("Final assessment"), [final.correct, final.total].map(formatNumber).join("/")]);
  return counts;
}

function show() {
  if (nameField && nameField.value !== storedName()) nameField.value = storedName();
  for (const record of all(".course-record", overview)) {
    const bar = one("[data-progress]", record);
    const { course, lessons } = showSummary(bar);
    bar.hidden = false;
    const rows = figures(course, lessons).map(([label, value]) => {
      const row = document.createElement("div");
      row.appendChild(document.createElement("dt")).textContent = label;
      row.appendChild(document.createElement("dd")).textContent = value;
      return row;
    });
    one("dl", record).replaceChildren(...rows);
  }
}

/** @param {string} message */
function report(message) {
  one("[data-status]", overview).textContent = message;
  show();
}

/** @type {import("./disputes.js").Keep} */
function keepCode(key, entry) {
  if (!writeEntry(key, entry)) report(_("This browser’s storage is blocked or full."));
  if (!focusNextDispute()) one("[data-action=import]", overview).focus();
}

/** @param {string} text @returns {string} what came of it */
function importText(text) {
  const file = parseExport(text);
  if (file === "foreign") return _("That is not a progress file. Nothing was changed.");
  if (file === "newer") return _("That file is from a newer version of this site. Nothing was changed.");
  const { disputes, isStored } = importEntries(file.entries);
  askAbout(disputes, keepCode);
  focusNextDispute();
  if (!isStored) return _("This browser’s storage is blocked or full.");
  if (!file.skipped) return _("Progress imported.");
  return ngettext("Imported, except {count} damaged entry.", "Imported, except {count} damaged entries.", file.skipped);
}

one("[data-action=export]", overview).addEventListener("click", () => {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([exportText()], { type: "application/json" }));
  link.download = fileName();
  link.click();
});
nameField?.addEventListener("input", () => write("name", nameField.value));
one("[data-action=import]", overview).addEventListener("click", () => picker.click());
picker.addEventListener("change", async () => {
  const [file] = picker.files ?? [];
  if (file) report(importText(await file.text().catch(() => "")));
  picker.value = "";
});
one("[data-action=erase]", overview).addEventListener("click", () => {
  if (confirm(_("Erase all your progress and saved code on this site? This cannot be undone."))) {
    askAbout([], keepCode);
    report(erase() ? _("Progress erased.") : _("This browser’s storage is blocked or full."));
  }
});

watch(show);
overview.hidden = false;
