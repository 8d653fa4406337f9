/** Pyodide and the grader, in a worker. Every file arrives from the page. */

const BASE = "memory://pyodide/";

/** Rejects if the browser cannot compile Pyodide, which would only log that and wait for ever. */
function refusal() {
  return new Promise((_, reject) => {
    const instantiate = WebAssembly.instantiateStreaming;
    WebAssembly.instantiateStreaming = (...values) => {
      const instance = instantiate(...values);
      instance.catch(reject);
      return instance;
    };
    addEventListener("unhandledrejection", ({ reason }) => reject(reason));
  });
}

/** @param {import("../protocol.js").Emit} emit */
export function serve(emit) {
  /** @type {Record<string, Uint8Array<ArrayBuffer>>} */
  let offered = {};
  /** @type {any} */
  let pyodide;
  /** @type {any} */
  let grader;

  self.fetch = async (address) => {
    const name = String(address).replace(BASE, "");
    if (!Object.hasOwn(offered, name)) throw new TypeError("Exercises have no network access");
    return new Response(offered[name], { headers: { "Content-Type": "application/wasm" } });
  };

  /** @param {string} name */
  const importOffered = (name) => import(URL.createObjectURL(new Blob([offered[name]], { type: "text/javascript" })));

  return {
    /** @param {{files: typeof offered, lock: object, sources: Record<string, string>}} parts */
    async boot({ files, lock, sources }) {
      offered = files;
      // Pyodide refuses a worker that has this, and needs nothing else of a module worker.
      Reflect.set(self, "importScripts", undefined);
      const [loader, core] = await Promise.all(["pyodide.mjs", "pyodide.asm.mjs"].map(importOffered));
      const loading = loader.loadPyodide({
        indexURL: BASE,
        packageBaseUrl: BASE,
        lockFileContents: lock,
        createPyodideModule: core.default,
        stdout() {},
        stderr() {},
      });
      pyodide = await Promise.race([loading, refusal()]);
      // WebKit can end a worker only while it runs JavaScript, and polling this buffer does that.
      pyodide.setInterruptBuffer(new Uint8Array(1));
      offered = {};
      const folder = `${pyodide.runPython("__import__('site').getsitepackages()[0]")}/_grader`;
      pyodide.FS.mkdirTree(folder);
      for (const [name, source] of Object.entries(sources)) pyodide.FS.writeFile(`${folder}/${name}`, source);
      pyodide.runPython("__import__('importlib').invalidate_caches()");
      grader = pyodide.pyimport("_grader");
    },

    /** @param {string} request */
    modules: (request) => JSON.parse(grader.modules_needed(request)),

    /** @param {{names: string[], wheels: typeof offered}} packages */
    async install({ names, wheels }) {
      offered = wheels;
      /** @type {string[]} */
      const errors = [];
      await pyodide.loadPackage(names, { messageCallback() {}, errorCallback: errors.push.bind(errors) });
      offered = {};
      if (errors.length) throw new Error(errors.join("\n"));
    },

    /** @param {{request: string, files: [string, Uint8Array][]}} job */
    grade({ request, files }) {
      const contents = pyodide.toPy(new Map(files));
      try {
        return JSON.parse(grader.grade(request, contents, emit));
      } finally {
        contents.destroy();
      }
    },
  };
}
