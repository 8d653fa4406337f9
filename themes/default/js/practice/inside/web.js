/** Runs prepared scripts and their checks, in a worker or, with `page.js`, in a frame. */

/** @import { Emit, Result, WebJob } from "../protocol.js" */

const LINE_COST = 20;
const HOLD_UP_MILLISECONDS = 1500;
const LINGER_MILLISECONDS = 5000;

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

/** Returns the ids of the timers that have yet to fire. */
function watchTimers() {
  const pending = new Set();
  /** @param {(handler: () => void, delay?: number) => number} start @param {boolean} repeats */
  const watched =
    (start, repeats) =>
    (/** @type {Function} */ handler, delay = 0, /** @type {unknown[]} */ ...values) => {
      const id = start(() => {
        if (!repeats) pending.delete(id);
        handler(...values);
      }, delay);
      pending.add(id);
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
  /** @param {WebJob} job @returns {Promise<Result>} */
  async run(job) {
    /** @type {string[]} */
    const logs = [];
    /** @type {string[]} */
    const errors = [];
    /** @type {Result} */
    const result = { checks: [] };
    const urls = job.scripts.map((script) => URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
    let [room, isMuted, isStarting] = [job.outputLimit, false, true];

    /** @param {string} kind @param {unknown[]} values */
    function print(kind, values) {
      if (room <= 0) return;
      const text = values.map((value) => show(value)).join(" ");
      logs.push(text);
      if (isMuted) return;
      emit(kind, `${text.slice(0, room)}\n`);
      room -= text.length + LINE_COST;
      if (room <= 0) emit("truncated", "");
    }

    /** @param {any} error */
    function report(error) {
      const text = show(error).slice(0, 4000);
      errors.push(text);
      if (!isStarting || result.error) return print("stderr", [text]);
      result.error = text;
      // WebKit names the learner's script by its URL, not by its `sourceURL` comment.
      const stack = String(error?.stack).replaceAll(urls[urls.length - 1], "script.js");
      result.line = Number(/\bscript\.js:(\d+)/.exec(stack)?.[1] ?? 0);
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
        report(event.reason ?? event.error ?? event.message);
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
      while (timers.size && now() < deadline);
    }
    await tick();

    isStarting = false;
    isMuted = true;
    const helpers = { ...page?.helpers(tick), tick, logs, errors };
    for (const [index, id] of job.checks.entries()) {
      try {
        result.checks.push({ id, passed: (await hook.tests[index](helpers)) === true, message: "" });
      } catch (error) {
        result.checks.push({ id, passed: false, message: show(error).slice(0, 4000) });
      }
    }
    isMuted = false;
    return result;
  },
});
