/** Runs JavaScript: `js` in a worker, and `dom` in a visible frame. Each run gets a new sandbox. */

import { loadRuntime } from "./downloads.js";
import { starting, within } from "./failure.js";
import { makePreparer } from "./guards.js";
import { Sandbox } from "./sandbox.js";

/** @import { Program, Result, Session, WebJob } from "./protocol.js" */

const HOOK = "__coursegen";
const HELPERS = "$,$$,text,exists,style,click,input,press,tick,logs,errors";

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
      scripts.push(`${prepare(element.text)}\n//# sourceURL=index.html`);
      element.remove();
    }
    for (const { name, value } of [...element.attributes].filter(({ name }) => /^on[a-z]+$/.test(name))) {
      element.removeAttribute(name);
      element.setAttribute(`data-${name}`, String(handlers.length));
      handlers.push(`${HOOK}.handle("${name}",${handlers.length},function(event){${prepare(value, "body")}\n});`);
    }
  }
  return { html: page.documentElement.outerHTML, scripts: [handlers.join(""), ...scripts] };
}

/** @param {Program} program @param {number} outputLimit @returns {Promise<WebJob | Result>} */
async function prepareJob({ language, code, replays = [], checks = [] }, outputLimit) {
  const prepare = await makePreparer(HOOK, language === "dom");
  /** @param {string} test */
  const prepareCheck = (test) => {
    try {
      return prepare(test, "body");
    } catch (error) {
      return `throw ${JSON.stringify(String(error))}`;
    }
  };
  let isOwn = false;
  try {
    const { html, scripts } = takeScripts(code.html ?? "", prepare);
    scripts.push(...replays.map((replay) => `${HOOK}.mute(true);${prepare(replay)}`));
    if (replays.length) scripts.push(`${HOOK}.mute(false)`);
    isOwn = true;
    scripts.push(`${prepare(code.js ?? "")}\n//# sourceURL=script.js`);
    const tests = checks.map(({ test }) => `async({${HELPERS}})=>{{${prepareCheck(test)}\n}}`);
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
