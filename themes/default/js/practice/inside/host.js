/**
 * The outer frame of a sandbox. The modules in this folder are sent as text, so they cannot import each other.
 * @param {{kind: "worker" | "frame", page: string, title: string, bootstrap: string, sources: string[]}} plan
 * @param {MessagePort} port
 */
export function start({ kind, page, title, bootstrap, sources }, port) {
  if (kind === "worker") {
    // The one kind that all engines run here: WebKit's `data:` workers import no blobs, and Chromium starts
    // no module worker from a blob.
    const worker = new Worker(URL.createObjectURL(new Blob([bootstrap], { type: "text/javascript" })));
    worker.postMessage({ sources }, [port]);
    // A worker that nothing refers to may be collected.
    Object.assign(self, { worker });
    return;
  }
  const frame = Object.assign(document.createElement("iframe"), { srcdoc: page, title });
  frame.sandbox.value = "allow-scripts allow-forms";
  frame.style.cssText = "position:fixed;inset:0;width:100%;height:100%;border:0;background:#fff";
  frame.addEventListener("load", () => frame.contentWindow?.postMessage({ sources }, "*", [port]), { once: true });
  document.body.append(frame);
}
