/** Runs JavaScript: `js` in a worker, and `dom` in a visible frame. Each run gets a new sandbox. */

import { loadRuntime } from "./downloads.js";
import { starting, within } from "./failure.js";
import { makePreparer } from "./guards.js";
import { Sandbox } from "./sandbox.js";

/** @import { Program, Result, Session, WebJob } from "./protocol.js" */

const HOOK = "__coursegen";
const HELPERS = ["tick", "logs", "errors"];
const PAGE_HELPERS = ["$", "$$", "text", "exists", "style", "click", "input", "press"];
// A name that is called, or that an array's method is given to call.
const CALL = /(?:^|[^\w$.]|\.\.\.)([\w$]+)\s*(?=\()|\.(?:map|filter|every|some|find|forEach)\(([\w$]+)(?=\))/g;

/** @type {WeakMap<HTMLElement, Sandbox>} */
const previews = new WeakMap();

/**
 * Takes the scripts and handlers out of a page, so that they can be guarded like the rest.
 * @param {string} html @param {import("./guards.js").Prepare} prepare
 */
function takeScripts(html, prepare) {
  const page = new DOMParser().parseFromString(html, "text/html");
  const handlers = [];
  const scripts = [];
  for (const element of page.querySelectorAll("*")) {
    if (element.matches("link, base, meta, iframe")) element.remove();
    else if (element instanceof HTMLScriptElement && /^$|script|module/i.test(element.type)) {
      scripts.push(`${prepare(element.text).code}\n//# sourceURL=index.html`);
      element.remove();
    }
    for (const { name, value } of [...element.attributes].filter(({ name }) => /^on[a-z]+$/.test(name))) {
      element.removeAttribute(name);
      element.setAttribute(`data-${name}`, String(handlers.length));
      handlers.push(`${HOOK}.handle("${name}",${handlers.length},function(event){${prepare(value, "body").code}\n});`);
    }
  }
  return { html: page.documentElement.outerHTML, scripts: [handlers.join(""), ...scripts] };
}

/**
 * A learner may well name a variable `text` or `input`. A check that does not call the helper means that variable.
 * @param {string} test @param {string[]} ownNames
 */
function pageHelpersFor(test, ownNames) {
  const uses = test.matchAll(CALL);
  const called = [...uses].map((use) => use[1] ?? use[2]);
  return PAGE_HELPERS.filter((name) => called.includes(name) || !ownNames.includes(name));
}

/** @param {string} test @param {string[]} helpers @param {import("./guards.js").Prepare} prepare */
function prepareCheck(test, helpers, prepare) {
  try {
    return `async({${helpers}})=>{{${prepare(test, "body").code}\n}}`;
  } catch (error) {
    return `()=>{throw ${JSON.stringify(String(error))}}`;
  }
}

/** @param {import("./protocol.js").Replay} replay @param {import("./guards.js").Prepare} prepare */
function prepareReplay({ code, fails }, prepare) {
  try {
    return `${HOOK}.mute(true);${prepare(code, fails ? "failing" : "script").code}`;
  } catch (error) {
    if (fails) return "";
    throw error;
  }
}

/** @param {Program} program @param {number} outputLimit @returns {Promise<WebJob | Result>} */
async function prepareJob({ language, code, isBlock, replays = [], checks = [] }, outputLimit) {
  const prepare = await makePreparer(HOOK, language === "dom");
  let isOwn = false;
  try {
    const { html, scripts } = takeScripts(code.html ?? "", prepare);
    scripts.push(...replays.map((replay) => prepareReplay(replay, prepare)));
    if (replays.length) scripts.push(`${HOOK}.mute(false)`);
    isOwn = true;
    const own = prepare(code.js ?? "", isBlock ? "block" : "script");
    scripts.push(`${own.code}\n//# sourceURL=script.js`);
    const tests = checks.map(({ test }) => {
      const pageHelpers = language === "dom" ? pageHelpersFor(test, own.names) : [];
      return prepareCheck(test, [...HELPERS, ...pageHelpers], prepare);
    });
    scripts.unshift(`${HOOK}.tests=[${tests}]`);
    return { hook: HOOK, html, css: code.css ?? "", scripts, checks: checks.map(({ id }) => id), outputLimit };
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    const line = isOwn ? /** @type {{loc?: {line: number}}} */ (error).loc?.line : 0;
    return { error: String(error), line, checks: checks.map(({ id }) => ({ id, passed: false, message: "" })) };
  }
}

/** @param {Program} program @param {Session} session @returns {Promise<Result>} */
export async function run(program, { signal, emit, progress, stage }) {
  progress("JavaScript", 0);
  const { outputLimit, seconds } = await within(starting(loadRuntime()), signal);
  const job = await within(starting(prepareJob(program, outputLimit)), signal);
  if (!("hook" in job)) return job;
  const sandbox = new Sandbox();
  const isPage = program.language === "dom" && stage !== undefined;
  sandbox.onEmit = emit;
  try {
    if (isPage) {
      previews.get(stage)?.close();
      previews.set(stage, sandbox);
    }
    await within(isPage ? sandbox.open("frame", ["web", "page"], stage) : sandbox.open("worker", ["web"]), signal);
    // A hidden stage would never lay its frame out.
    if (isPage && stage.offsetWidth) await within(starting(sandbox.call("waitForLayout", null)), signal);
    // A loop may start long after the run, at a click in the preview.
    sandbox.onFailure = ({ kind }) => emit(kind, "");
    progress("", 0);
    const result = await within(sandbox.call("run", job), signal, seconds);
    if (!isPage) sandbox.close();
    return result;
  } catch (error) {
    sandbox.close();
    throw error;
  }
}
