/** Runs prepared scripts and their checks, in a worker or, with `page.js`, in a frame. */

/** @import { Emit, Result, Verdict, WebJob } from "../protocol.js" */
/** @typedef {{message: string, line: number}} Fault */

const LINE_COST = 20;
const HOLD_UP_MILLISECONDS = 1500;
// Of the ten seconds that a run has, the rest are for its checks.
const LINGER_MILLISECONDS = 8000;
// A frame in a tab that is out of sight may not be laid out until the learner comes back.
const LAYOUT_MILLISECONDS = 5000;

// Kept from before the learner's code runs, which may replace any global.
const { setTimeout, clearTimeout, setInterval } = self;
const now = performance.now.bind(performance);

const tick = (milliseconds = 0) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** Much as a browser's console would show it. @param {any} value @param {unknown[]} [parents] @returns {string} */
function show(value, parents = []) {
  if (typeof value === "string") return parents.length ? JSON.stringify(value) : value;
  if (typeof value === "function") return `[Function ${value.name}]`;
  if (value === null || typeof value !== "object") return String(value);
  if ([Error, Date, RegExp].some((type) => value instanceof type)) return String(value);
  if (parents.includes(value) || parents.length > 4) return "…";
  if (typeof value.outerHTML === "string") return value.outerHTML;
  const inner = (/** @type {unknown} */ each) => show(each, [...parents, value]);
  const name = value.constructor?.name ?? "Object";
  if (Array.isArray(value)) return `[${value.map(inner).join(", ")}]`;
  if (value instanceof Map) return `Map {${[...value].map((pair) => pair.map(inner).join(" => ")).join(", ")}}`;
  if (Symbol.iterator in value) return `${name} [${[...value].map(inner).join(", ")}]`;
  const fields = Object.entries(value).map(([key, each]) => `${key}: ${inner(each)}`);
  return (name === "Object" ? "" : `${name} `) + (fields.length ? `{ ${fields.join(", ")} }` : "{}");
}

/** Throws, from then on, once one task has run for too long. @param {Emit} emit */
function makeGuard(emit) {
  // A message, unlike a timer, is not delayed in a frame that is out of sight.
  const { port1, port2 } = new MessageChannel();
  let since = 0;
  let isTripped = false;
  port1.onmessage = () => {
    since = 0;
  };
  return () => {
    if (!since) {
      since = now();
      port2.postMessage(0);
    } else if (!isTripped && now() - since > HOLD_UP_MILLISECONDS) {
      isTripped = true;
      emit("timeout", "");
    }
    if (isTripped) throw new RangeError("The code ran for too long");
  };
}

/** Returns when each timer that has yet to fire is due, by its id. */
function watchTimers() {
  /** @type {Map<number, number>} */
  const pending = new Map();
  /** @param {(handler: () => void, delay?: number) => number} start @param {boolean} repeats */
  const watched =
    (start, repeats) =>
    (/** @type {Function} */ handler, delay = 0, /** @type {unknown[]} */ ...values) => {
      const id = start(() => {
        if (repeats) pending.set(id, now() + Number(delay));
        else pending.delete(id);
        handler(...values);
      }, delay);
      pending.set(id, now() + Number(delay));
      return id;
    };
  const clear = (/** @type {number} */ id) => {
    pending.delete(id);
    clearTimeout(id);
  };
  Object.assign(self, {
    setTimeout: watched(setTimeout, false),
    setInterval: watched(setInterval, true),
    clearTimeout: clear,
    clearInterval: clear,
  });
  return pending;
}

/** @param {Emit} emit @param {typeof import("./page.js")} [page] */
export const serve = (emit, page) => ({
  /** Until its frame is laid out, a page measures nothing, and in Firefox it has no styles either. */
  async waitForLayout() {
    const deadline = now() + LAYOUT_MILLISECONDS;
    while (!innerWidth && now() < deadline) await tick(10);
  },

  /** @param {WebJob} job @returns {Promise<Result>} */
  async run(job) {
    /** @type {string[]} */
    const logs = [];
    /** @type {string[]} */
    const errors = [];
    /** Uncaught since the present check began. @type {Fault[]} */
    let uncaught = [];
    /** @type {Result} */
    const result = { checks: [] };
    const urls = job.scripts.map((script) => URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
    let [room, isMuted, isStarting] = [job.outputLimit, false, true];

    /** @param {string} kind @param {unknown[]} values @param {string} [place] shown, but not logged */
    function print(kind, values, place = "") {
      if (room <= 0) return;
      const text = values.map((value) => show(value)).join(" ");
      logs.push(text);
      if (isMuted) return;
      emit(kind, `${text.slice(0, room)}${place}\n`);
      room -= text.length + LINE_COST;
      if (room <= 0) emit("truncated", "");
    }

    /** @param {any} error @param {string} [place] where it was thrown, since not all that is thrown has a stack */
    function describe(error, place = "") {
      // WebKit names the learner's script by its URL, not by its `sourceURL` comment.
      const stack = `${error?.stack}\n${place}`.replaceAll(urls[urls.length - 1], "script.js");
      return { message: show(error).slice(0, 4000), line: Number(/\bscript\.js:(\d+)/.exec(stack)?.[1] ?? 0) };
    }

    /** @param {unknown} error @param {string} [place] */
    function report(error, place) {
      const { message, line } = describe(error, place);
      errors.push(message);
      uncaught.push({ message, line });
      if (isStarting && !result.error) Object.assign(result, { error: message, line });
      else print("stderr", [message], line ? ` (script.js:${line})` : "");
    }

    /** An error in a listener does not reach the check that fired it, but is why that fails. @param {string} id @param {() => Promise<unknown>} test @returns {Promise<Verdict>} */
    async function decide(id, test) {
      uncaught = [];
      try {
        if ((await test()) === true) return { id, passed: true, message: "" };
      } catch (error) {
        uncaught.push(describe(error));
      }
      return { id, passed: false, ...(uncaught[0] ?? { message: "" }) };
    }

    const printer =
      (/** @type {string} */ kind) =>
      (/** @type {unknown[]} */ ...values) =>
        print(kind, values);
    const [log, warn] = [printer("stdout"), printer("stderr")];
    Object.assign(console, { log, info: log, debug: log, table: log, dir: log, warn, error: warn });
    Object.assign(self, { alert: log });
    for (const type of ["error", "unhandledrejection"]) {
      addEventListener(type, (/** @type {any} */ event) => {
        event.preventDefault();
        report(event.reason ?? event.error ?? event.message, `${event.filename}:${event.lineno}`);
      });
    }

    /** @type {Promise<unknown> | undefined} */
    let awaited;
    const hook = {
      /** @type {((helpers: object) => Promise<unknown>)[]} */
      tests: [],
      handle: page?.handle,
      mute(/** @type {boolean} */ value) {
        isMuted = value;
      },
      display(/** @type {unknown} */ value) {
        if (value !== undefined && !(value instanceof Promise)) log(show(value, [null]));
      },
      wait(/** @type {Promise<unknown>} */ script) {
        awaited = script.catch(report);
      },
      expose(/** @type {object} */ names) {
        for (const [name, getter] of Object.entries(Object.getOwnPropertyDescriptors(names))) {
          Reflect.defineProperty(self, name, getter);
        }
      },
    };
    Object.defineProperty(self, job.hook, { value: Object.defineProperty(hook, "guard", { value: makeGuard(emit) }) });

    if (page) {
      await page.load(job, urls);
      await awaited;
      page.announceLoaded();
    } else {
      const [timers, importScripts] = [watchTimers(), Reflect.get(self, "importScripts")];
      for (const url of urls) {
        try {
          if (!result.error) importScripts(url);
        } catch (error) {
          report(error);
        }
        await awaited;
      }
      const deadline = now() + LINGER_MILLISECONDS;
      do await tick();
      while (now() < deadline && [...timers.values()].some((due) => due < deadline));
      if (timers.size) emit("timers", "");
    }
    await tick();

    isStarting = false;
    isMuted = true;
    const helpers = { ...page?.helpers(tick), tick, logs, errors };
    for (const [index, id] of job.checks.entries()) {
      result.checks.push(await decide(id, () => hook.tests[index](helpers)));
    }
    isMuted = false;
    return result;
  },
});
