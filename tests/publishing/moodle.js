// An LMS that follows Moodle's rules for a SCORM 1.2 activity with one SCO. They were read from its mod/scorm:
// scorm_check_mode in lib.php, scorm_insert_track in locallib.php, and datamodels/scorm_12.js.
// scorm-again checks each call against the data model; this adds what Moodle does on launch, commit and finish.

const TRACKED = [
  "cmi.core.lesson_location",
  "cmi.core.lesson_status",
  "cmi.core.score.raw",
  "cmi.core.exit",
  "cmi.suspend_data",
];

window.moodle = {
  settings: { forceNewAttempt: false, forceCompleted: false, masteryOverride: true },
  studentName: "Learner, Test",
  attempts: [{}],
  isReachable: true,
  commits: 0,
};

/** Returns the mode, having started a new attempt if one is due. */
function checkMode() {
  const status = moodle.attempts.at(-1)["cmi.core.lesson_status"];
  if (!["completed", "passed", "failed"].includes(status)) return "normal";
  if (!moodle.settings.forceNewAttempt) return "review";
  moodle.attempts.push({});
  return "normal";
}

/** The server stores what it is sent, whatever the mode. */
function storeTracks(changes) {
  const tracks = Object.assign(moodle.attempts.at(-1), changes);
  const hasScore = "cmi.core.score.raw" in tracks;
  if (moodle.settings.forceCompleted && hasScore && tracks["cmi.core.lesson_status"] === "incomplete") {
    tracks["cmi.core.lesson_status"] = "completed";
  }
}

async function masteryScore() {
  const manifest = await (await fetch("package/imsmanifest.xml")).text();
  return manifest.match(/masteryscore>(\d+)</)?.[1];
}

window.launch = async () => {
  const [mode, mastery] = [checkMode(), await masteryScore()];
  const model = new Scorm12API({ logLevel: 5 });
  const sent = { "cmi.core.lesson_status": "not attempted", ...moodle.attempts.at(-1) };
  const cmi = { ...sent };
  for (let row = 0; `cmi.interactions.${row}.id` in cmi; row++) model.loadFromJSON({ interactions: { [row]: { id: "old" } } }, "cmi");
  const rowCount = () => Object.keys(cmi).filter((name) => /^cmi\.interactions\.\d+\.id$/.test(name)).length;
  const given = { "cmi.core.lesson_mode": mode, "cmi.core.student_name": moodle.studentName };

  // A value counts as sent as soon as it is collected, whether or not the request gets through.
  function commit() {
    const interactions = Object.keys(cmi).filter((name) => name.startsWith("cmi.interactions."));
    const changed = [...TRACKED, ...interactions].filter((name) => (cmi[name] ?? "") !== (sent[name] ?? ""));
    const changes = Object.fromEntries(changed.map((name) => [name, cmi[name]]));
    // As in Moodle, this throws on half a surrogate pair.
    Object.values(changes).forEach(encodeURIComponent);
    Object.assign(sent, changes);
    moodle.commits++;
    if (moodle.isReachable) storeTracks(changes);
    return String(moodle.isReachable);
  }

  moodle.mode = mode;
  moodle.isFinished = false;
  window.API = {
    LMSInitialize: () => model.LMSInitialize(""),
    LMSGetValue: (name) => (name === "cmi.interactions._count" ? rowCount() : (given[name] ?? cmi[name] ?? "")),
    LMSSetValue(name, value) {
      const skipsARow = Number(name.match(/^cmi\.interactions\.(\d+)/)?.[1]) > rowCount();
      if (skipsARow) return "false";
      const isValid = model.LMSSetValue(name, value) === "true" && value.length <= 4096;
      if (isValid) cmi[name] = value;
      return String(isValid);
    },
    LMSCommit: commit,
    LMSFinish() {
      const score = cmi["cmi.core.score.raw"];
      if (cmi["cmi.core.lesson_status"] === "not attempted") cmi["cmi.core.lesson_status"] = "completed";
      if (mode === "normal" && moodle.settings.masteryOverride && mastery && score) {
        cmi["cmi.core.lesson_status"] = Number(score) >= Number(mastery) ? "passed" : "failed";
      }
      moodle.isFinished = true;
      return commit();
    },
  };
  document.querySelector("iframe").src = "package/index.html";
};
