/**
 * Where a learner's code runs: a frame with no origin and no network, which holds a worker or a second frame.
 * A frame may navigate itself wherever its parent's policy allows, so the code never runs in the outer one.
 */

import { asText, download, loadRuntime } from "./downloads.js";
import { Failure, starting } from "./failure.js";

const OPEN_SECONDS = 20;

// The page's own policy applies too, and of inline scripts it allows only the bootstrap.
const POLICY = [
  "default-src 'none'",
  "script-src blob: 'unsafe-inline' 'wasm-unsafe-eval'",
  "worker-src blob:",
  "style-src 'unsafe-inline'",
  "img-src data:",
  "form-action 'none'",
].join(";");

/** @param {string} name */
const insideSource = async (name) => asText(await download(new URL(`inside/${name}.js`, import.meta.url)));

export class Sandbox {
  /** Hears what the code prints. @type {import("./protocol.js").Emit} */
  onEmit = () => {};
  /** Hears why the sandbox closed itself. @type {(failure: Failure) => void} */
  onFailure = () => {};
  frame = document.createElement("iframe");
  #channel = new MessageChannel();
  /** @type {Map<number, {resolve: (value: any) => void, reject: (error: Error) => void}>} */
  #calls = new Map();
  #count = 0;
  /** @type {Failure | undefined} */
  #closed;

  /**
   * The first of `modules`, from `inside/`, answers calls; it is given the others.
   * It resolves once that module has answered, so that a sandbox that never starts is not taken for a slow program.
   * @param {"worker" | "frame"} kind a frame is shown in `stage`
   * @param {string[]} modules @param {HTMLElement} [stage]
   */
  async open(kind, modules, stage) {
    const [{ bootstrap }, host, ...sources] = await Promise.all([
      loadRuntime(),
      insideSource("host"),
      ...["answer", ...modules].map(insideSource),
    ]);
    if (this.#closed) throw this.#closed;
    const { frame } = this;
    const page = `<!doctype html><meta http-equiv="Content-Security-Policy" content="${POLICY}"><script>${bootstrap}</script>`;
    const title = stage?.dataset.title ?? "";
    frame.sandbox.value = "allow-scripts allow-forms";
    Object.assign(frame, { srcdoc: page, title, hidden: !stage });
    this.#channel.port1.onmessage = ({ data }) => this.#receive(data);
    frame.addEventListener(
      "load",
      () => {
        const message = { sources: [host], data: { kind, page, title, bootstrap, sources } };
        frame.contentWindow?.postMessage(message, "*", [this.#channel.port2]);
      },
      { once: true },
    );
    if (stage) stage.replaceChildren(frame);
    else document.body.append(frame);
    await starting(this.call("ping", null), OPEN_SECONDS);
  }

  /** @param {string} method @param {unknown} argument @returns {Promise<any>} */
  call(method, argument) {
    return new Promise((resolve, reject) => {
      if (this.#closed) return reject(this.#closed);
      this.#calls.set(++this.#count, { resolve, reject });
      this.#channel.port1.postMessage({ id: this.#count, method, argument });
    });
  }

  /** Removing the frame ends its worker, even in a loop. */
  close(failure = new Failure("stopped")) {
    this.#closed ??= failure;
    this.#channel.port1.close();
    this.frame.remove();
    for (const call of this.#calls.values()) call.reject(failure);
    this.#calls.clear();
  }

  /** @param {{id?: number, value?: unknown, kind?: string, text?: string}} message */
  #receive({ id = 0, value, kind, text }) {
    if (kind === "timeout" || kind === "crashed") {
      const failure = new Failure(kind, String(text));
      this.close(failure);
      this.onFailure(failure);
    } else if (kind) this.onEmit(kind, String(text));
    else {
      this.#calls.get(id)?.resolve(value);
      this.#calls.delete(id);
    }
  }
}
