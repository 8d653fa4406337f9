/** One session with a SCORM 1.2 LMS. */

/** @typedef {Record<string, (...values: string[]) => unknown>} Api */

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

  const isRecorded = !["review", "browse"].includes(call("LMSGetValue", "cmi.core.lesson_mode"));
  let isOpen = true;
  let saved = "";

  /** @param {Record<string, string>} values @returns {boolean} whether the LMS has them */
  function save(values) {
    if (!isOpen || !isRecorded || JSON.stringify(values) === saved) return true;
    const all = Object.entries({ ...values, "cmi.core.session_time": timespan(performance.now()) });
    const replies = [...all.map(([name, value]) => call("LMSSetValue", name, value)), call("LMSCommit", "")];
    saved = replies.every((reply) => reply === "true") ? JSON.stringify(values) : "";
    return saved !== "";
  }

  return {
    /** @param {string} name */
    get: (name) => call("LMSGetValue", name),
    save,
    /** Saves even what has not changed, for the sake of the time spent. @param {Record<string, string>} values */
    saveAgain(values) {
      saved = "";
      return save(values);
    },
    finish() {
      if (isOpen) call("LMSFinish", "");
      isOpen = false;
    },
  };
}
