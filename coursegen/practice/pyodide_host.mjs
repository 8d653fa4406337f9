/** The child process of `check --run` under Node: Pyodide and the grader. It answers each line of JSON with one. */

import { readFileSync } from "node:fs";
import { basename, join, sep } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

let pyodide;
let grader;

const methods = {
  async boot({ folder, lock, sources }) {
    const { loadPyodide } = await import(pathToFileURL(join(folder, "pyodide.mjs")));
    pyodide = await loadPyodide({
      indexURL: folder + sep,
      packageBaseUrl: folder + sep,
      lockFileContents: lock,
      stdin: () => null,
      stdout() {},
      stderr() {},
    });
    const target = `${pyodide.runPython("__import__('site').getsitepackages()[0]")}/_grader`;
    pyodide.FS.mkdirTree(target);
    for (const path of sources) pyodide.FS.writeFile(`${target}/${basename(path)}`, readFileSync(path));
    pyodide.runPython("__import__('importlib').invalidate_caches()");
    grader = pyodide.pyimport("_grader");
  },

  async install(names) {
    const errors = [];
    await pyodide.loadPackage(names, { messageCallback() {}, errorCallback: (error) => errors.push(error) });
    if (errors.length) throw new Error(errors.join(" "));
  },

  grade({ request, files }) {
    const contents = Object.entries(files).map(([name, path]) => [name, new Uint8Array(readFileSync(path))]);
    return JSON.parse(grader.grade(JSON.stringify(request), pyodide.toPy(new Map(contents)), () => {}));
  },
};

// The standard output is for answers, and a program can reach the console.
console.log = console.info = console.debug = () => {};

for await (const line of createInterface({ input: process.stdin })) {
  const { method, argument } = JSON.parse(line);
  let answer;
  try {
    answer = { value: (await methods[method](argument)) ?? null };
  } catch (error) {
    answer = { error: String(error?.message ?? error) };
  }
  process.stdout.write(`${JSON.stringify(answer)}\n`);
}
