/** Fetches a course's lists and files. During a redeploy, a host may serve some of each version. */

import { urlOf } from "./cache.js";

/** @typedef {import("./cache.js").Download} Download */
/** @typedef {import("./cache.js").Listed} Listed */

// A change holds the lock, so on a dead connection it must give up.
const LIST_MILLISECONDS = 15_000;
// Browsers hash only what is wholly in memory. A file this large is a video or data, whose name holds its digest.
const LARGEST_HASHED = 32e6;

/** The host lacks a file, or its file is not the one that the list describes. */
export class Mismatch extends Error {
  /** @param {string} path */
  constructor(path) {
    super(path);
    this.path = path;
  }
}

export class Missing extends Mismatch {}

/**
 * The service worker leaves `no-store` requests alone, so an old copy never passes for a new one.
 * @param {string} path @param {AbortSignal} [signal]
 */
async function fetchFresh(path, signal) {
  const response = await fetch(urlOf(path), { cache: "no-store", mode: "same-origin", signal });
  if (response.status === 404) throw new Missing(path);
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  return response;
}

/** @param {string} path */
async function fetchList(path) {
  const stopper = new AbortController();
  setTimeout(() => stopper.abort(), LIST_MILLISECONDS);
  return (await fetchFresh(path, stopper.signal)).json();
}

/** @param {string} folder a course's, as in `ar/ml/` */
export const listOf = (folder) => `${folder}-/offline.json`;

/** What the site now holds for a course. @param {string} folder @returns {Promise<Download>} */
export async function published(folder) {
  const download = await fetchList(listOf(folder));
  for (const path of download.includes) Object.assign(download.files, (await fetchList(path)).files);
  // If the lists are of two versions, the pages would be saved without their styles.
  if (!Object.keys(download.files).some((path) => path.startsWith(download.theme))) throw new Mismatch(folder);
  return download;
}

/** @typedef {{signal?: AbortSignal, onBytes?: (bytes: number) => void}} Watch */

/** @param {string} path @param {Watch} watch */
export async function fetchFile(path, { signal, onBytes }) {
  const { body, headers } = await fetchFresh(path, signal);
  const counter = new TransformStream({
    transform(chunk, stream) {
      onBytes?.(chunk.length);
      stream.enqueue(chunk);
    },
  });
  const type = { "Content-Type": headers.get("Content-Type") ?? "" };
  return new Response(body?.pipeThrough(counter), { headers: type }).blob();
}

/** @param {Blob} file @param {Listed} listed */
export async function isAsListed(file, [size, digest]) {
  if (file.size !== size) return false;
  if (size > LARGEST_HASHED) return true;
  const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", await file.arrayBuffer()));
  return Array.from(hash, (byte) => byte.toString(16).padStart(2, "0"))
    .join("")
    .startsWith(digest);
}

/** Only a page has a stamp, which outlasts what a host adds. @param {Blob} file @param {Listed} listed */
export const hasStamp = async (file, [, , stamp]) => stamp !== undefined && (await file.text()).includes(stamp);
