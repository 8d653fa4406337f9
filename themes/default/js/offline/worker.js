/**
 * The service worker. The network comes first for all that can change, so a download never hides a redeploy.
 * The build joins this module and those that it imports into `sw.js`, so their top-level names must differ.
 *
 * A new worker waits until the site's tabs have closed. It must not call `skipWaiting`: Chromium may stop the old one
 * in the middle of a navigation, which then never ends.
 */

import { root, saved, savedFile, urlOf } from "./cache.js";
import { refresh } from "./store.js";

/** TypeScript cannot load a page's types and a service worker's together. @type {any} */
const worker = globalThis;

const UNCHANGING = /^-\/(theme|assets|practice|vendor)\//;
/** A download holds one size of each picture, whose name is that of the others without this. */
const PICTURE_SIZE = /\.w\d+(?=\.webp$)/;
const PATIENCE_MILLISECONDS = 4000;

/** Until a course is downloaded, requests pass the worker by. */
let hasDownloads = true;

async function recount() {
  hasDownloads = (await saved()).size > 0;
}

/** @param {string} url */
function pathOf(url) {
  const path = new URL(url).pathname.slice(root.pathname.length).replace(/(^|\/)$/, "$1index.html");
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

/** Video and audio ask for part of a file, and cannot seek unless they get it. @param {Response} whole @param {Request} request */
async function requestedPart(whole, request) {
  const range = /^bytes=(\d+)-(\d*)$/.exec(request.headers.get("Range") ?? "");
  if (!range) return whole;
  const file = await whole.blob();
  const part = file.slice(Number(range[1]), range[2] ? Number(range[2]) + 1 : file.size, file.type);
  const span = `bytes ${range[1]}-${Number(range[1]) + part.size - 1}/${file.size}`;
  return new Response(part, { status: 206, headers: { "Content-Range": span } });
}

/** Where to send a reader whose page is not downloaded. @param {string} url @param {string[]} languages */
async function detour(url, languages) {
  const path = pathOf(url);
  const lang = path.split("/")[0];
  if (await savedFile(`${path}/index.html`)) return urlOf(`${path}/`);
  // Any other folder may be another site.
  if (!languages.includes(lang)) return "";
  for (const code of [lang, ...languages]) {
    const page = `${code}/-/offline/index.html`;
    if (await savedFile(page)) return `${urlOf(page)}?${new URLSearchParams({ missed: url })}`;
  }
  return "";
}

/** A phone with a weak signal seems to be online, and gets no answer at all. @param {Request} request */
async function promptAnswer(request) {
  const silence = new Promise((resolve) => setTimeout(resolve, PATIENCE_MILLISECONDS));
  /** @type {Response | undefined} */
  const response = await Promise.race([fetch(request).catch(() => {}), silence]);
  // A host may lack a page for a moment. One that has gone for good leaves the download with the next update.
  const hasFailed = !response || response.status === 404 || response.status >= 500;
  return hasFailed ? undefined : response;
}

/** @param {Request} request @param {string[]} languages */
async function respond(request, languages) {
  const path = pathOf(request.url);
  const copy = await savedFile(path.replace(PICTURE_SIZE, "")).catch(() => {});
  if (copy) return (UNCHANGING.test(path) ? undefined : await promptAnswer(request)) ?? requestedPart(copy, request);
  const response = await fetch(request).catch(() => null);
  const elsewhere = !response && request.mode === "navigate" && (await detour(request.url, languages));
  return response ?? (elsewhere ? Response.redirect(elsewhere) : Response.error());
}

/** @param {string[]} languages the site's */
export function start(languages) {
  recount();
  worker.onactivate = (/** @type {any} */ event) => event.waitUntil(worker.clients.claim());
  worker.onmessage = () => {
    hasDownloads = true;
  };
  worker.onfetch = (/** @type {any} */ event) => {
    const { request } = event;
    if (request.method !== "GET" || request.cache === "no-store" || !request.url.startsWith(root.href)) return;
    if (hasDownloads) event.respondWith(respond(request, languages));
    if (request.mode === "navigate") event.waitUntil(refresh().then(recount, recount));
  };
}
