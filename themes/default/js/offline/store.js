/**
 * Downloaded courses, for both pages and the service worker.
 *
 * One cache holds files under their address and digest, so courses share them and an update fetches only what
 * changed. Another holds each course's list, stored last: a course is either all of one version or all of the next.
 */

import { encodePath } from "../paths.js";

/**
 * @typedef {object} Download
 * @property {string} title
 * @property {Record<string, [size: number, digest: string]>} files by path in the site
 * @property {string[]} remoteHosts
 * @property {boolean} isCodeRemote
 */

// A service worker has no document, so it cannot import site.js.
export const root = new URL("../../../../../", import.meta.url);

const NAME = `coursegen:${root.pathname}:`;
const FILES = `${NAME}files`;
const LISTS = `${NAME}courses`;
const FILES_AT_ONCE = 6;
// A change holds the lock, so on a dead connection it must give up.
const LIST_MILLISECONDS = 15_000;

/** @param {string} path */
export const urlOf = (path) => root + encodePath(path.replace(/(^|\/)index\.html$/, "$1"));

/** @param {string} path @param {string} digest */
const keyOf = (path, digest) => `${urlOf(path)}?${digest}`;

/** @param {Download} download */
export const sizeOf = ({ files }) => Object.values(files).reduce((sum, [size]) => sum + size, 0);

/** The service worker leaves `no-store` requests alone, so an old copy never passes for a new one. @param {string} path @param {AbortSignal} [signal] */
async function fetchFresh(path, signal) {
  const response = await fetch(urlOf(path), { cache: "no-store", mode: "same-origin", signal });
  if (!response.ok) throw new Error(`${path}: ${response.status}`, { cause: { path, status: response.status } });
  return response;
}

/** @param {string} folder a course's, as in `ar/ml/` */
const listOf = (folder) => `${folder}-/offline.json`;

/** What the site now holds for a course. @param {string} folder @returns {Promise<Download>} */
export async function published(folder) {
  /** @param {string} path */
  const read = async (path) => (await fetchFresh(path, AbortSignal.timeout(LIST_MILLISECONDS))).json();
  const download = await read(listOf(folder));
  for (const path of download.includes) Object.assign(download.files, (await read(path)).files);
  return download;
}

/** @returns {Promise<Map<string, Download>>} by course folder */
export async function saved() {
  const downloads = new Map();
  if (!(await caches.has(LISTS))) return downloads;
  for (const response of await (await caches.open(LISTS)).matchAll()) {
    // A damaged list costs only its own course.
    const entry = await response.json().catch(() => null);
    if (entry?.download?.files) downloads.set(entry.folder, entry.download);
  }
  return downloads;
}

/** @param {string} path @returns {Promise<Response | undefined>} */
export async function savedFile(path) {
  for (const { files } of (await saved()).values()) {
    const response =
      Object.hasOwn(files, path) && (await caches.match(keyOf(path, files[path][1]), { cacheName: FILES }));
    if (response) return response;
  }
}

/** @param {string} folder @param {Download} download @param {(bytes: number) => void} [onBytes] @param {AbortSignal} [signal] */
async function store(folder, download, onBytes, signal) {
  const cache = await caches.open(FILES);
  const held = new Set((await cache.keys()).map(({ url }) => url));
  const queue = Object.entries(download.files);
  async function drain() {
    for (let file = queue.pop(); file; file = queue.pop()) {
      const [path, [size, digest]] = file;
      if (held.has(keyOf(path, digest))) {
        onBytes?.(size);
        continue;
      }
      const { body, headers } = await fetchFresh(path, signal);
      const counter = new TransformStream({
        transform(chunk, stream) {
          onBytes?.(chunk.length);
          stream.enqueue(chunk);
        },
      });
      const type = { "Content-Type": headers.get("Content-Type") ?? "" };
      await cache.put(keyOf(path, digest), new Response(body?.pipeThrough(counter), { headers: type }));
    }
  }
  /** @type {unknown[]} */
  const faults = [];
  /** @param {unknown} fault */
  const stop = (fault) => {
    faults.push(fault);
    queue.length = 0;
  };
  await Promise.all(Array.from({ length: FILES_AT_ONCE }, () => drain().catch(stop)));
  if (faults.length) throw faults[0];
  await (await caches.open(LISTS)).put(urlOf(folder), Response.json({ folder, download }));
}

/** Deletes every file that no course needs. */
async function sweep() {
  const downloads = [...(await saved()).values()];
  if (!downloads.length) return void (await Promise.all([caches.delete(FILES), caches.delete(LISTS)]));
  const needed = new Set(
    downloads.flatMap(({ files }) => Object.entries(files).map(([path, [, digest]]) => keyOf(path, digest))),
  );
  const cache = await caches.open(FILES);
  await Promise.all((await cache.keys()).map((key) => needed.has(key.url) || cache.delete(key)));
}

/** Makes a change while no other tab or worker does. What a failed one fetched stays, for a second try. @param {() => Promise<unknown>} work */
const change = (work) => navigator.locks.request(NAME, () => work().then(sweep));

/** @param {string} folder */
const forget = async (folder) => (await caches.open(LISTS)).delete(urlOf(folder));

/** @param {string} folder @param {Download} download @param {(bytes: number) => void} onBytes @param {AbortSignal} signal */
export const save = (folder, download, onBytes, signal) => change(() => store(folder, download, onBytes, signal));

/** @param {string} folder */
export const remove = (folder) => change(() => forget(folder));

/** Brings every download up to date, and drops those of courses that the site no longer has. */
export const refresh = () =>
  change(async () => {
    for (const [folder, old] of await saved()) {
      const download = await published(folder).catch((error) => {
        if (error.cause?.path !== listOf(folder) || error.cause.status !== 404) throw error;
      });
      if (!download) await forget(folder);
      else if (JSON.stringify(download) !== JSON.stringify(old)) await store(folder, download);
    }
  });
