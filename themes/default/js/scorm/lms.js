/** One session with a SCORM 1.2 LMS. */

/** @typedef {Record<string, (...values: string[]) => unknown>} Api */

const RESUMED = ["cmi.suspend_data", "cmi.core.lesson_location", "cmi.core.score.raw", "cmi.core.lesson_status"];

/** By the last step of an interaction's element: a valid value that no answer has. */
const STAND_INS = {
  id: "unsaved",
  type: "performance",
  pattern: "unsaved",
  weighting: "-1",
  student_response: "unsaved",
  result: "neutral",
  time: "00:00:00.1",
};

/** @param {Window | null} start @returns {Api | undefined} */
function findApi(start) {
  for (let frame = start; frame; frame = frame === frame.parent ? null : frame.parent) {
    try {
      const { API } = /** @type {any} */ (frame);
      if (API?.LMSInitialize) return API;
    } catch {
      // A frame from another origin cannot be read, but its parent may be ours again.
    }
  }
}

/** @param {number} milliseconds @returns {string} HH:MM:SS */
function timespan(milliseconds) {
  const hours = String(Math.min(9999, Math.floor(milliseconds / 3_600_000)));
  return hours.padStart(2, "0") + new Date(milliseconds).toISOString().slice(13, 19);
}

/** Null if no LMS answers. */
export function connect() {
  const api = findApi(window) ?? findApi(window.opener) ?? findApi(window.top?.opener);
  /** @param {string} name @param {string[]} values */
  const call = (name, ...values) => {
    try {
      return String(api?.[name](...values) ?? "");
    } catch {
      // As when the LMS's own window has been closed.
      return "";
    }
  };
  if (call("LMSInitialize", "") !== "true") return null;

  /** @param {string} name */
  const get = (name) => call("LMSGetValue", name);
  const mode = get("cmi.core.lesson_mode");
  let isOpen = true;
  let hasFailed = false;
  /** What the LMS is known to hold. @type {Record<string, string>} */
  let confirmed = Object.fromEntries(RESUMED.map((name) => [name, get(name)]));
  /** Elements of interactions that no commit has brought through yet. @type {Record<string, string>} */
  let unsaved = {};

  /** @param {Record<string, string>} values @returns {boolean} whether all went through */
  function commit(values) {
    const replies = Object.entries(values).map(([name, value]) => call("LMSSetValue", name, value));
    return [...replies, call("LMSCommit", "")].every((reply) => reply === "true");
  }

  /** Moodle sends only what differs from the last commit, even if that one failed. So a retry steps back first. */
  function stepBack() {
    for (const name of Object.keys(unsaved)) {
      call("LMSSetValue", name, Reflect.get(STAND_INS, name.slice(name.lastIndexOf(".") + 1)));
    }
    commit(confirmed);
  }

  /** Even what has not changed, for the sake of the time spent. @param {Record<string, string>} values */
  function saveAgain(values) {
    if (!isOpen || mode === "browse") return true;
    if (hasFailed) stepBack();
    // An LMS may refuse these, as when it has its fill. That is no threat to the learner's progress.
    for (const [name, value] of Object.entries(unsaved)) call("LMSSetValue", name, value);
    hasFailed = !commit({ ...values, "cmi.core.session_time": timespan(performance.now()) });
    if (hasFailed) return false;
    confirmed = { ...confirmed, ...values };
    unsaved = {};
    return true;
  }

  return {
    get,
    /** In these modes an LMS may discard what it is sent, and say nothing. Moodle keeps what a review sends. */
    isForViewing: mode === "review" || mode === "browse",
    /** @param {Record<string, string>} values @returns {boolean} whether the LMS has them */
    save(values) {
      const isUnchanged = Object.keys(values).every((name) => values[name] === confirmed[name]);
      return (isUnchanged && !hasFailed && !Object.keys(unsaved).length) || saveAgain(values);
    },
    /** They go with the next save. @param {Record<string, string>} elements of `cmi.interactions`, in order */
    add: (elements) => Object.assign(unsaved, elements),
    saveAgain,
    finish() {
      if (isOpen) call("LMSFinish", "");
      isOpen = false;
    },
  };
}
