/** Runs Python and SQL. Stopping a program ends its interpreter, so a spare is kept ready. */

import { root } from "../site.js";
import { asText, download, libraryFile, loadRuntime, meter } from "./downloads.js";
import { Failure, starting, within } from "./failure.js";
import { Sandbox } from "./sandbox.js";

/** @import { LockFile, Program, Result, Session } from "./protocol.js" */

const LOCK = "pyodide-lock.json";
const START_SECONDS = 120;
// A second interpreter could get the tab killed on a small phone.
const hasRoomForSpare = (Reflect.get(navigator, "deviceMemory") ?? 4) > 1;

/** @type {LockFile} */
let lock;

class Interpreter {
  sandbox = new Sandbox();
  isBroken = false;
  /** @type {Set<string>} */
  installed = new Set();
  ready = starting(this.#boot());

  constructor() {
    this.sandbox.onFailure = () => this.close();
    this.ready.catch(() => this.close());
  }

  async #boot() {
    const { libraries, vendoredWheels, addedPackages, grader } = await loadRuntime();
    const names = Object.keys(libraries.python.files);
    const files = Object.fromEntries(
      await Promise.all(names.map(async (name) => [name, await libraryFile("python", name)])),
    );
    lock ??= JSON.parse(asText(files[LOCK]));
    Object.assign(lock.packages, addedPackages);
    for (const [name, wheel] of Object.entries(vendoredWheels ?? {})) Object.assign(lock.packages[name], wheel);
    await this.sandbox.open("worker", ["python"]);
    await starting(this.sandbox.call("boot", { files, lock, sources: grader }), START_SECONDS);
  }

  /** @param {string[]} names with all that they depend on */
  async install(names) {
    const { wheelsUrl, vendoredWheels, addedPackages } = await loadRuntime();
    const due = names.filter((name) => !this.installed.has(name));
    if (!due.length) return;
    const absent = due.find((name) => (vendoredWheels ? !vendoredWheels[name] : addedPackages[name]));
    if (absent) throw new Failure("not-vendored", absent);
    const wheels = await Promise.all(
      due.map(async (name) => {
        const { file_name, sha256 } = lock.packages[name];
        return [file_name, await download(wheelsUrl + file_name, sha256)];
      }),
    );
    await this.ready;
    await starting(this.sandbox.call("install", { names: due, wheels: Object.fromEntries(wheels) }));
    for (const name of due) this.installed.add(name);
  }

  close() {
    this.isBroken = true;
    this.sandbox.close();
  }
}

/** @type {Interpreter[]} The one in use, and the spare. */
let interpreters = [];

/** The packages that provide these modules, and all that those need. @param {string[]} modules */
function packagesFor(modules) {
  const provides = (/** @type {string} */ name) => modules.some((module) => `${module}.`.startsWith(`${name}.`));
  const names = new Set(Object.keys(lock.packages).filter((name) => lock.packages[name].imports.some(provides)));
  for (const name of names) {
    for (const needed of lock.packages[name].depends) names.add(needed.toLowerCase().replace(/[_.]+/g, "-"));
  }
  return [...names];
}

/** @param {Program} program @param {Session} session @returns {Promise<Result>} */
export async function run(program, { signal, emit, progress }) {
  /** @template T @param {string} name @param {Promise<T>} work */
  const loading = (name, work) => {
    let bytes = 0;
    meter.onBytes = (count) => {
      bytes += count;
      progress(name, bytes);
    };
    progress(name, 0);
    return within(work, signal).finally(() => {
      meter.onBytes = () => {};
    });
  };

  interpreters = interpreters.filter((each) => !each.isBroken);
  interpreters[0] ??= new Interpreter();
  const [interpreter] = interpreters;
  const fetching = (program.files ?? []).map(
    async ([name, path]) => /** @type {const} */ ([name, await download(new URL(path, root))]),
  );
  const [runtime, files] = await loading(
    program.language === "sql" ? "SQLite" : "Python",
    Promise.all([loadRuntime(), Promise.all(fetching), interpreter.ready]),
  );
  if (hasRoomForSpare) interpreters[1] ??= new Interpreter();

  const localModules = files.filter(([name]) => name.endsWith(".py"));
  const request = JSON.stringify({
    language: program.language,
    code: program.code[program.language],
    replays: program.replays ?? [],
    checks: program.checks ?? [],
    helpers: Object.fromEntries(localModules.map(([name, bytes]) => [name, asText(bytes)])),
    testFile: program.testFile ?? "",
    module: program.module ?? "",
    isBlock: program.isBlock ?? false,
    orderMatters: program.orderMatters ?? false,
    stdin: program.stdin ?? "",
    outputLimit: runtime.outputLimit,
  });
  /** @type {string[]} */
  const modules = program.language === "sql" ? [] : await within(interpreter.sandbox.call("modules", request), signal);
  const job = { request, files };

  for (;;) {
    const packages = packagesFor(modules);
    const fresh = packages.filter((name) => !interpreter.installed.has(name));
    if (fresh.length) await loading(fresh.slice(0, 3).join(", "), interpreter.install(packages));
    interpreters[1]?.install(packages).catch(() => {});
    progress("", 0);
    interpreter.sandbox.onEmit = emit;
    const seconds = packages.length ? runtime.secondsWithPackages : runtime.seconds;
    // At once, so that a run that replaces this one is not given a busy interpreter.
    const close = () => interpreter.close();
    signal.addEventListener("abort", close);
    /** @type {Result} */
    const result = await within(interpreter.sandbox.call("grade", job), signal, seconds)
      .catch((error) => {
        close();
        throw error;
      })
      .finally(() => signal.removeEventListener("abort", close));
    // A library imported a package that the code does not name, as pandas does to plot.
    if (!result.missing || packagesFor([result.missing]).every((name) => interpreter.installed.has(name))) {
      if (result.isSpent) close();
      return result;
    }
    modules.push(result.missing);
    emit("clear", "");
  }
}
