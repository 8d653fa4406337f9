/** The controls of a code exercise or a run block. One program runs at a time on a page. */

import { one } from "../dom.js";
import { _, formatNumber } from "../i18n.js";
import { reveal } from "../scroll.js";
import { read, write } from "../storage.js";
import { checkWords, showVerdict } from "./check-list.js";
import { enhance, markLine } from "./editor.js";
import { Failure } from "./failure.js";
import { OutputView } from "./output.js";
import { run as runPython } from "./python.js";
import { earlierBlocks, openEditor } from "./run-blocks.js";
import { codeAreas, hasStarterCode, keyOf, setCode, typedCode } from "./saved.js";
import { announceIfSolved, conclude, recallSolved, say, submissionOf } from "./verdict.js";
import { run as runWeb } from "./web.js";

/** @import { Program, Result } from "./protocol.js" */

const PREVIEW_DELAY = 600;
const STORED_ERROR_LENGTH = 2000;
const READS_INPUT = /\binput\s*\(|\bstdin\b/;

/** @type {Record<string, string>} */
const MESSAGES = {
  unreachable: _("A file could not be loaded. Check your connection and try again."),
  altered: _("A file arrived damaged or changed, and was not used. Try again."),
  "not-vendored": _("This site does not include a package that the code needs."),
  "no-start": _("The code could not be started in this browser."),
  crashed: _("The program crashed. You can run it again."),
  timeout: _("The code ran for too long and was stopped. Look for a loop that never ends."),
  stopped: _("Stopped."),
};

let current = new AbortController();

class Workbench {
  #previewTimer = 0;
  /** The submission whose verdict is shown. */
  #judged = "";
  /** @type {AbortController | undefined} */
  #running;

  /** @param {HTMLElement} box */
  constructor(box) {
    this.box = box;
    /** @type {Program} */
    this.program = JSON.parse(box.dataset.program ?? "");
    this.output = new OutputView(one("[data-output]", box));
    this.stage = /** @type {HTMLElement | null} */ (box.querySelector("[data-preview]")) ?? undefined;
  }

  /** @param {string} action @param {Element} target */
  act(action, target) {
    if (action === "run" || action === "check") this.#run(action);
    else if (action === "stop") this.#running?.abort();
    else if (action === "reset") this.#reset();
    else if (action === "undo") this.#undoReset();
    else if (action === "open") openEditor(this.box).focus();
    else if (action === "restore") this.#restore();
    else if (target instanceof HTMLTextAreaElement && target.dataset.code) {
      if (action === "enhance") enhance(target);
      else this.#edited(target);
    }
  }

  /** @param {HTMLTextAreaElement} area */
  #edited(area) {
    markLine(area, 0);
    this.#withdrawOutdatedPass();
    this.#offerUndo();
    this.#offerInput(area.value);
    clearTimeout(this.#previewTimer);
    if (this.stage) this.#previewTimer = setTimeout(() => this.#run("preview"), PREVIEW_DELAY);
  }

  /** Failures stay in sight while the learner mends them, but other code is not solved. */
  #withdrawOutdatedPass() {
    if (this.box.dataset.state !== "pass" || this.#judged === this.#submission()) return;
    this.#clear();
    recallSolved(this.box);
  }

  /** @param {string} code */
  #offerInput(code) {
    if (this.program.language === "python" && READS_INPUT.test(code)) this.#showInput();
  }

  #showInput() {
    const template = /** @type {HTMLTemplateElement | null} */ (this.box.querySelector("[data-input]"));
    template?.replaceWith(template.content);
  }

  #offerUndo() {
    this.#button("undo")?.toggleAttribute("hidden", !read(keyOf("undo", this.box)) || !hasStarterCode(this.box));
  }

  #reset() {
    if (hasStarterCode(this.box)) return;
    this.#running?.abort();
    const code = typedCode(this.box);
    setCode(this.box);
    write(keyOf("undo", this.box), code);
    this.#clear();
    this.#forgetVerdict();
    this.#offerUndo();
  }

  #undoReset() {
    setCode(this.box, read(keyOf("undo", this.box)) ?? typedCode(this.box));
    this.#button("reset").focus();
    this.#offerUndo();
  }

  /** Shows what is stored besides the code, which is already in place. */
  #restore() {
    const { box } = this;
    if (box.dataset.run && !hasStarterCode(box)) openEditor(box);
    const stdin = read(keyOf("input", box));
    if (stdin) this.#showInput();
    this.#offerInput(typedCode(box).python ?? "");
    const field = /** @type {HTMLTextAreaElement | null} */ (box.querySelector("[data-stdin]"));
    if (field) field.value = typeof stdin === "string" ? stdin : "";
    this.#offerUndo();
    if (this.#running) return;
    this.#clear();
    const verdict = read(keyOf("verdict", box));
    this.#judged = verdict?.of;
    if (verdict?.of === this.#submission() && Array.isArray(verdict.checks)) this.#showResult(verdict, "check");
    recallSolved(box);
  }

  #submission() {
    return submissionOf(this.program, typedCode(this.box));
  }

  /** @param {Result} result @param {string} submission */
  #recordVerdict({ error, line, needsInput, checks }, submission) {
    const brief = checks.map((each) => ({ ...each, message: each.message.slice(0, STORED_ERROR_LENGTH) }));
    const verdict = { of: submission, error: error?.slice(-STORED_ERROR_LENGTH), line, needsInput, checks: brief };
    write(keyOf("verdict", this.box), verdict);
    announceIfSolved(this.box);
    this.#judged = submission;
    // The learner may have typed on while the checks ran.
    this.#withdrawOutdatedPass();
  }

  #forgetVerdict() {
    if (read(keyOf("verdict", this.box))) write(keyOf("verdict", this.box), undefined);
  }

  /** @param {string} action */
  #button(action) {
    return one(`[data-action=${action}]`, this.box);
  }

  #clear() {
    this.output.clear();
    say(this.box, "");
    for (const each of [this.box, ...this.box.querySelectorAll("[data-check]")]) each.removeAttribute("data-state");
    for (const each of this.box.querySelectorAll("[data-check] :is(.check-state, .check-note)")) each.replaceChildren();
  }

  /** @param {AbortController | undefined} running @param {boolean} isShown */
  #setRunning(running, isShown) {
    this.#running = running;
    const stop = this.#button("stop");
    if (!running && document.activeElement === stop) this.#button("run").focus();
    stop.hidden = !running || !isShown;
    this.box.toggleAttribute("data-running", !stop.hidden);
    one("[data-loaded]", this.box).textContent = "";
  }

  /** @param {string} name @param {number} bytes */
  #showProgress(name, bytes) {
    const size = formatNumber(Math.round(bytes / 1e5) / 10);
    one("[data-loaded]", this.box).textContent = bytes ? _("{size} MB", { size }) : "";
    if (!bytes) say(this.box, name ? _("Loading {name}…", { name }) : _("Running…"));
  }

  /** @param {"run" | "check" | "preview"} purpose */
  async #run(purpose) {
    const { box, output, stage } = this;
    clearTimeout(this.#previewTimer);
    current.abort();
    current = new AbortController();
    const mine = current;
    const [isGraded, isAsked] = [purpose === "check", purpose !== "preview"];
    const code = { ...this.program.code, ...typedCode(box) };
    const stdin = /** @type {HTMLTextAreaElement | null} */ (box.querySelector("[data-stdin]"))?.value;
    const earlier = earlierBlocks(this.program);
    const program = { ...this.program, ...earlier, code, stdin, checks: isGraded ? this.program.checks : [] };
    const run = ["js", "dom"].includes(program.language) ? runWeb : runPython;
    /** @type {import("./protocol.js").Session} */
    const session = {
      signal: mine.signal,
      stage,
      progress: (name, bytes) => isAsked && this.#showProgress(name, bytes),
      emit: (kind, text) =>
        kind === "timeout" || kind === "crashed" ? say(box, MESSAGES[kind], "bad") : output.add(kind, text),
    };
    const focused = /** @type {HTMLElement} */ (document.activeElement);
    this.#offerInput(code.python ?? "");
    const submission = this.#submission();
    this.#clear();
    this.#forgetVerdict();
    this.#setRunning(mine, isAsked);
    if (isAsked) reveal(one(".practice-actions", box));
    try {
      const result = await run(program, session);
      // The checks have clicked around in the preview.
      if (stage && isGraded && !result.error) {
        output.clear();
        await run({ ...program, checks: [] }, session);
      }
      // The previewed code may take the focus from someone who is typing.
      if (purpose !== "run" && stage?.contains(document.activeElement)) focused.focus();
      this.#showResult(result, purpose);
      if (isGraded) this.#recordVerdict(result, submission);
    } catch (error) {
      const { kind, subject } = error instanceof Failure ? error : new Failure("crashed", String(error));
      output.flush();
      if (this.#running === mine) say(box, MESSAGES[kind], kind === "stopped" ? "" : "bad", subject);
    } finally {
      if (this.#running === mine) {
        this.#setRunning(undefined, false);
        if (isAsked) this.#revealResult(isGraded);
      }
    }
  }

  /** Unless the learner has gone on reading elsewhere meanwhile. @param {boolean} isGraded */
  #revealResult(isGraded) {
    const actions = one(".practice-actions", this.box);
    const { top, bottom } = actions.getBoundingClientRect();
    if (bottom < 0 || top > innerHeight) return;
    const firstFailure = this.box.querySelector("[data-check][data-state=fail]");
    reveal(this.stage ?? null, this.output.box, isGraded ? (firstFailure ?? one(".checks", this.box)) : null, actions);
  }

  /** @param {Result} result @param {string} purpose */
  #showResult({ error, line = 0, needsInput, table, checks }, purpose) {
    const { box, output } = this;
    if (error) output.add("error", error);
    output.flush();
    if (table) output.table(table);
    const marked = line || (checks.find((verdict) => verdict.line)?.line ?? 0);
    for (const area of codeAreas(box)) markLine(area, ["html", "css"].includes(area.dataset.code ?? "") ? 0 : marked);
    for (const verdict of checks) showVerdict(box, verdict);

    let trouble = line ? _("There is an error on line {line}.", { line }) : _("There is an error.");
    if (needsInput) {
      trouble = _("The program needs more input. Type one line for each input() and run it again.");
      this.#showInput();
    }
    if (purpose === "check") {
      const passed = checks.filter((verdict) => verdict.passed).length;
      const score = _("Checks passed: {passed} of {total}.", { passed, total: checks.length });
      const difference = this.program.language === "sql" && checkWords(box)[checks[0].reason ?? ""];
      conclude(box, !error && passed === checks.length, error ? trouble : difference || score);
    } else if (error && this.program.fails && hasStarterCode(box)) say(box, _("This error is expected."));
    else if (error) say(box, trouble, "bad");
    else if (purpose === "run")
      say(box, output.box.firstChild || this.stage ? _("Finished.") : _("Finished, with no output."));
  }
}

/** @type {WeakMap<HTMLElement, Workbench>} */
const workbenches = new WeakMap();

/** @param {HTMLElement} box @param {string} action @param {Element} target */
export function act(box, action, target) {
  const workbench = workbenches.get(box) ?? new Workbench(box);
  workbenches.set(box, workbench);
  workbench.act(action, target);
}
