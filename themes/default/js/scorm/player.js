/** Shows a SCORM package's pages in a frame, and keeps the LMS up to date with what they store. */

import "./memory.js";
import { one } from "../dom.js";
import { connect } from "./lms.js";
import { outcome } from "./outcome.js";
import { resume, suspend } from "./suspend.js";

const frame = /** @type {HTMLIFrameElement} */ (one("iframe"));
const notice = one("[data-notice=lms]");
/** @type {import("./suspend.js").Plan} */
const plan = JSON.parse(frame.dataset.plan ?? "");
const places = [...plan.lessons, ...plan.assessments];
const lms = connect();

const bookmark = lms?.get("cmi.core.lesson_location") ?? "";
let place = places.find(({ keys }) => keys.includes(bookmark));
let status = lms?.get("cmi.core.lesson_status") ?? "";
let score = Number.parseFloat(lms?.get("cmi.core.score.raw") ?? "");

const isDone = () => status === "passed" || status === "completed";

/** A pass, a completion and a score are never taken back. */
function report() {
  const shown = frame.contentDocument?.location?.pathname;
  place = places.find(({ url }) => new URL(url, location.href).pathname === shown) ?? place;
  const now = outcome(plan);
  if (!isDone() || now.status === "passed") status = now.status;
  if (now.score !== undefined) score = Math.max(now.score, score || 0);
  const scores = { "cmi.core.score.min": "0", "cmi.core.score.max": "100", "cmi.core.score.raw": `${score}` };
  return {
    "cmi.suspend_data": suspend(plan),
    "cmi.core.lesson_location": place?.keys[0] ?? "",
    ...(Number.isNaN(score) ? {} : scores),
    "cmi.core.lesson_status": status,
    "cmi.core.exit": isDone() ? "" : "suspend",
  };
}

// Browsers may drop what is sent while a page closes, so each change is saved at once.
function save() {
  notice.hidden = Boolean(lms?.save(report()));
}

resume(plan, lms?.get("cmi.suspend_data") ?? "");
save();
addEventListener("coursegen:changed", save);
document.addEventListener("visibilitychange", () => document.hidden && lms?.saveAgain(report()));
addEventListener("pagehide", () => {
  lms?.saveAgain(report());
  lms?.finish();
});
// A finished session cannot be reopened.
addEventListener("pageshow", (event) => event.persisted && location.reload());

frame.addEventListener("load", () => {
  document.title = frame.contentDocument?.title || document.title;
  frame.focus();
});
frame.src = place?.url ?? plan.home;
