/** Saves, updates and removes downloaded courses. Only the reader removes one. */

import { deleteList, keysOf, NAME, openFiles, putList, saved, sweep } from "./cache.js";
import { fetchFile, hasStamp, isAsListed, listOf, Mismatch, Missing, published } from "./host.js";

/** @typedef {import("./cache.js").Download} Download */
/** @typedef {import("./host.js").Watch} Watch */

const FILES_AT_ONCE = 6;
const changes = new BroadcastChannel(NAME);

/**
 * After a fault no more work starts, and what has started ends before the fault is thrown.
 * @param {string[]} paths @param {(path: string) => Promise<void>} work
 */
async function forEachFile(paths, work) {
  const queue = [...paths];
  /** @type {unknown[]} */
  const faults = [];
  async function drain() {
    for (let path = queue.pop(); path && !faults.length; path = queue.pop()) {
      await work(path).catch((fault) => faults.push(fault));
    }
  }
  await Promise.all(Array.from({ length: FILES_AT_ONCE }, drain));
  if (faults.length) throw faults[0];
}

/** Fetches the files that are not held, and then switches to the new list. @param {string} folder @param {Download} download @param {Watch} watch */
async function store(folder, download, watch) {
  const cache = await openFiles();
  const held = new Set((await cache.keys()).map(({ url }) => url));

  /** @param {string} path */
  async function storeFile(path) {
    const listed = download.files[path];
    const [size, digest] = listed;
    const { exact, altered } = keysOf(path, digest);
    if (held.has(exact) || held.has(altered)) return watch.onBytes?.(size);
    const file = await fetchFile(path, watch);
    if (await isAsListed(file, listed)) return cache.put(exact, new Response(file));
    // Some hosts add to every page, for analytics or to hide e-mail addresses.
    if (await hasStamp(file, listed)) return cache.put(altered, new Response(file));
    throw new Mismatch(path);
  }

  await forEachFile(Object.keys(download.files), storeFile);
  await putList(folder, download);
}

/**
 * Makes a change while no other tab or worker does. What a failed one fetched stays, for a second try.
 * @param {() => Promise<unknown>} work
 */
function change(work) {
  return navigator.locks.request(NAME, async () => {
    try {
      await work();
      await sweep();
    } finally {
      changes.postMessage("changed");
    }
  });
}

/** @param {() => void} listener called when another tab, or the worker, may have changed the downloads */
export const onChange = (listener) => changes.addEventListener("message", listener);

/** @param {string} folder @param {Download} download @param {Watch} watch */
export const save = (folder, download, watch) => change(() => store(folder, download, watch));

/** @param {string} folder */
export const remove = (folder) => change(() => deleteList(folder));

/** @param {string} folder @param {Download} old */
async function update(folder, old) {
  try {
    await store(folder, await published(folder), {});
  } catch (fault) {
    const isWithdrawn = fault instanceof Missing && fault.path === listOf(folder);
    if (!isWithdrawn) throw fault;
    await putList(folder, { ...old, isWithdrawn });
  }
}

/** Brings every download up to date. One that the host cannot supply whole stays as it is, until the next try. */
export function refresh() {
  return change(async () => {
    let mismatch;
    for (const [folder, old] of await saved()) {
      await update(folder, old).catch((fault) => {
        if (!(fault instanceof Mismatch)) throw fault;
        mismatch = fault;
      });
    }
    if (mismatch) throw mismatch;
  });
}
