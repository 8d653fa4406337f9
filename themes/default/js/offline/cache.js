/**
 * Where downloaded courses are kept, for both pages and the service worker.
 *
 * One cache holds files under their address and digest, so courses share them and an update fetches only what
 * changed. Another holds each course's list, stored last: a course is either all of one version or all of the next.
 */

import { encodePath } from "../paths.js";

/** @typedef {[size: number, digest: string, stamp?: string]} Listed */

/**
 * @typedef {object} Download
 * @property {string} title
 * @property {string} theme the folder of the styles and scripts that its pages load
 * @property {Record<string, Listed>} files by path in the site
 * @property {string[]} remoteHosts
 * @property {boolean} isCodeRemote
 * @property {boolean} [isWithdrawn] whether the host, when last asked, no longer had the course
 */

// A service worker has no document, so it cannot import site.js.
export const root = new URL("../../../../../", import.meta.url);

export const NAME = `coursegen:${root.pathname}:`;
const FILES = `${NAME}files`;
const LISTS = `${NAME}courses`;

/** @param {string} path */
export const urlOf = (path) => root + encodePath(path.replace(/(^|\/)index\.html$/, "$1"));

/**
 * `exact` is the key of a file that has its digest, and `altered` that of a page as the host rewrote it.
 * @param {string} path @param {string} digest
 */
export function keysOf(path, digest) {
  const exact = `${urlOf(path)}?${digest}`;
  return { exact, altered: `${exact}&altered` };
}

/** @param {Download} download */
export const sizeOf = ({ files }) => Object.values(files).reduce((sum, [size]) => sum + size, 0);

export const openFiles = () => caches.open(FILES);

/** @returns {Promise<Map<string, Download>>} by course folder, as in `ar/ml/` */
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
  const holders = [...(await saved()).values()].filter(({ files }) => Object.hasOwn(files, path));
  // A withdrawn course's copy of a shared page, such as the catalogue, is the oldest.
  holders.sort((one, other) => Number(one.isWithdrawn ?? false) - Number(other.isWithdrawn ?? false));
  for (const { files } of holders) {
    for (const key of Object.values(keysOf(path, files[path][1]))) {
      const response = await caches.match(key, { cacheName: FILES });
      if (response) return response;
    }
  }
}

/** @param {string} folder @param {Download} download */
export async function putList(folder, download) {
  const lists = await caches.open(LISTS);
  await lists.put(urlOf(folder), new Response(JSON.stringify({ folder, download })));
}

/** @param {string} folder */
export async function deleteList(folder) {
  const lists = await caches.open(LISTS);
  await lists.delete(urlOf(folder));
}

/** Deletes every file that no course needs. */
export async function sweep() {
  const downloads = [...(await saved()).values()];
  if (!downloads.length) {
    await Promise.all([caches.delete(FILES), caches.delete(LISTS)]);
    return;
  }
  const files = downloads.flatMap((download) => Object.entries(download.files));
  const needed = new Set(files.flatMap(([path, [, digest]]) => Object.values(keysOf(path, digest))));
  const cache = await openFiles();
  const unneeded = (await cache.keys()).filter(({ url }) => !needed.has(url));
  await Promise.all(unneeded.map((key) => cache.delete(key)));
}
