/** All that exercises fetch, they fetch here: the sandbox has no network. */

import { Failure } from "./failure.js";

const STALL_MILLISECONDS = 30_000;
const link = /** @type {HTMLMetaElement} */ (document.querySelector("meta[name=coursegen-runtime]"));
export const runtimeUrl = new URL(link.content, location.href);

/** @type {Map<string, Promise<Uint8Array<ArrayBuffer>>>} */
const downloads = new Map();
const failed = new Set();

/** `onBytes` hears of each piece that arrives. */
export const meter = { onBytes: (/** @type {number} */ _count) => {} };

/** @param {string} hex */
const toBase64 = (hex) => btoa(hex.replace(/../g, (pair) => String.fromCharCode(Number.parseInt(pair, 16))));

/** @param {URL} url @param {string} [sha256] */
async function fetchBytes(url, sha256) {
  const stall = new AbortController();
  // The browser's own check shows no progress, but a site on plain HTTP has no other.
  const integrity = sha256 && !crypto.subtle ? `sha256-${toBase64(sha256)}` : "";
  const watch = () => (integrity ? 0 : setTimeout(() => stall.abort(), STALL_MILLISECONDS));
  const name = `${url.host}/…/${decodeURIComponent(url.pathname.split("/").pop() ?? "")}`;
  const pieces = [];
  let timer = watch();
  try {
    const cache = failed.has(url.href) ? "reload" : "default";
    const response = await fetch(url, { integrity, cache, signal: stall.signal, referrerPolicy: "same-origin" });
    if (!response.ok || !response.body) throw new Error();
    const reader = response.body.getReader();
    for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
      clearTimeout(timer);
      timer = watch();
      pieces.push(piece.value);
      meter.onBytes(piece.value.length);
    }
  } catch {
    throw new Failure("unreachable", name);
  } finally {
    clearTimeout(timer);
  }
  const bytes = new Uint8Array(await new Blob(pieces).arrayBuffer());
  if (sha256 && !integrity) {
    const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
    if (btoa(String.fromCharCode(...digest)) !== toBase64(sha256)) throw new Failure("altered", name);
  }
  return bytes;
}

/**
 * Once for each page, unless it fails.
 * @param {string | URL} address relative to `runtime.json` @param {string} [sha256]
 */
export function download(address, sha256) {
  const url = new URL(address, runtimeUrl);
  const bytes =
    downloads.get(url.href) ??
    fetchBytes(url, sha256).catch((error) => {
      downloads.delete(url.href);
      failed.add(url.href);
      throw error;
    });
  downloads.set(url.href, bytes);
  return bytes;
}

/** @param {Uint8Array} bytes */
export const asText = (bytes) => new TextDecoder().decode(bytes);

/** @type {import("./protocol.js").Runtime | undefined} */
let runtime;

/** @returns {Promise<import("./protocol.js").Runtime>} */
export async function loadRuntime() {
  runtime ??= JSON.parse(asText(await download(runtimeUrl)));
  return /** @type {import("./protocol.js").Runtime} */ (runtime);
}

/** @typedef {"python" | "editor" | "parser"} Library */

/** @param {Library} library @param {string} path */
export async function libraryFile(library, path) {
  const { url, files } = (await loadRuntime()).libraries[library];
  return download(url + path, files[path]);
}

const RELATIVE_IMPORT = /^((?:import|export) [^"\n]*")(\.[^"]+)(?=";$)/gm;

/** @type {Map<string, string>} */
const moduleUrls = new Map();

/** `import()` checks no hash, so it gets verified copies, which import each other. @param {Library} library @param {string} path */
async function verifiedModule(library, path) {
  const source = asText(await libraryFile(library, path));
  /** @param {string} relative */
  const resolved = (relative) => new URL(relative, `file:///${path}`).pathname.slice(1);
  const imported = [...source.matchAll(RELATIVE_IMPORT)].map((match) => resolved(match[2]));
  await Promise.all(imported.map((each) => verifiedModule(library, each)));
  if (!moduleUrls.has(library + path)) {
    const linked = source.replace(
      RELATIVE_IMPORT,
      (_, start, each) => start + moduleUrls.get(library + resolved(each)),
    );
    moduleUrls.set(library + path, URL.createObjectURL(new Blob([linked], { type: "text/javascript" })));
  }
  return moduleUrls.get(library + path) ?? "";
}

/** @param {Library} library @param {string} path @returns {Promise<any>} */
export const importLibrary = async (library, path) => import(await verifiedModule(library, path));
