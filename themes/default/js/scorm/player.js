/** Shows a SCORM package's pages in a frame, and keeps the LMS up to date with what they store. */

import "./memory.js";
import { one } from "../dom.js";
import { PREFIX, write } from "../storage.js";
import { Interactions } from "./interactions.js";
import { connect } from "./lms.js";
import { outcome } from "./outcome.js";
import { spokenName } from "./student-name.js";
import { areMarksLost, ledgerIn, packMarks, resume, suspend } from "./suspend.js";

const TYPING_DELAY = 2000;
const RETRY_DELAY = 15_000;

const frame = /** @type {HTMLIFrameElement} */ (one("iframe"));
/** @type {import("./suspend.js").Plan} */
const plan = JSON.parse(frame.dataset.plan ?? "");
const places = [...plan.lessons, ...plan.assessments];
const lms = connect();
const suspended = lms?.get("cmi.suspend_data") ?? "";
resume(plan, suspended);

const bookmark = lms?.get("cmi.core.lesson_location") ?? "";
let place = places.find(({ keys }) => keys.includes(bookmark));
let status = lms?.get("cmi.core.lesson_status") ?? "";
let score = Number.parseFloat(lms?.get("cmi.core.score.raw") ?? "");

/** A review of a course that was passed, or finished to its end, changes no status, score or interaction. */
const isSettled = Boolean(lms?.isForViewing) && (status === "passed" || outcome(plan).status === "completed");
/** Interactions are optional for an LMS. One that lacks them has no count. */
const rowCount = lms?.get("cmi.interactions._count") ?? "";
const reportsAnswers = /^\d+$/.test(rowCount) && !isSettled;
const asked = JSON.parse(frame.dataset.interactions ?? "");
const interactions = new Interactions(asked, Number(rowCount) || 0, ledgerIn(suspended));
let savedMarks = "";
let timer = 0;

/** A status that ends the attempt and a score are never taken back. */
function updateStanding() {
  if (isSettled) return;
  const now = outcome(plan);
  const hasEnded = ["passed", "completed", "failed"].includes(status);
  if (status !== "passed" && (!hasEnded || now.status !== "incomplete")) status = now.status;
  if (now.score !== undefined) score = Math.max(now.score, score || 0);
}

function updatePlace() {
  const shown = frame.contentDocument?.location?.pathname;
  place = places.find(({ url }) => new URL(url, location.href).pathname === shown) ?? place;
}

/** @param {"save" | "saveAgain"} how */
function save(how = "save") {
  updatePlace();
  updateStanding();
  const { data, isWorkLeftOut } = suspend(plan, interactions.ledger);
  lms?.add(interactions.handOver());
  const scores = { "cmi.core.score.min": "0", "cmi.core.score.max": "100", "cmi.core.score.raw": `${score}` };
  const isSaved = lms?.[how]({
    "cmi.suspend_data": data,
    "cmi.core.lesson_location": place?.keys[0] ?? "",
    ...(Number.isNaN(score) ? {} : scores),
    "cmi.core.lesson_status": status,
    "cmi.core.exit": status === "passed" || status === "completed" ? "" : "suspend",
  });
  savedMarks = marksAndPlace();
  one("[data-notice=lms]").toggleAttribute("hidden", Boolean(isSaved));
  one("[data-notice=room]").toggleAttribute("hidden", !isSaved || !isWorkLeftOut);
  clearTimeout(timer);
  timer = 0;
  if (lms && !isSaved) timer = setTimeout(save, RETRY_DELAY);
}

const marksAndPlace = () => `${place?.keys[0]} ${packMarks(plan)}`;

// Browsers may drop what is sent while a page closes, so a mark is saved at once. Typing waits a moment, since a
// commit can block the page until the LMS's server has answered.
/** @param {Event} event */
function changed(event) {
  const key = /** @type {CustomEvent} */ (event).detail?.slice(PREFIX.length);
  // The page has yet to store the answer's mark, and one commit can take both.
  if (reportsAnswers && interactions.notice(key)) queueMicrotask(save);
  updatePlace();
  if (marksAndPlace() !== savedMarks) save();
  else timer ||= setTimeout(save, TYPING_DELAY);
}

write("offered-name", spokenName(lms?.get("cmi.core.student_name") ?? ""));
one("[data-notice=updated]")?.toggleAttribute("hidden", !areMarksLost(plan, suspended));
one("[data-notice=viewing]").hidden = !lms?.isForViewing;
save();
addEventListener("coursegen:changed", changed);
addEventListener("online", () => save());
document.addEventListener("visibilitychange", () => document.hidden && save("saveAgain"));
addEventListener("pagehide", () => {
  save("saveAgain");
  lms?.finish();
});
// A finished session cannot be reopened.
addEventListener("pageshow", (event) => event.persisted && location.reload());

frame.addEventListener("load", () => {
  document.title = frame.contentDocument?.title || document.title;
  frame.focus();
});
frame.src = place?.url ?? plan.home;
