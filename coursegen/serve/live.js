/** Reloads a preview's page when a build changes it, follows a renamed lesson, and shows errors over it. */

/**
 * @typedef {{path: string, line: number, code: string, message: string, hint: string}} Problem
 * @typedef {{version: string, errors: Problem[], moved: Record<string, string>}} News
 */

const shown = new URL(import.meta.url).searchParams.get("page");
const tabs = new BroadcastChannel("coursegen-live");
const overlay = document.createElement("div");
overlay.id = "cg-errors";
overlay.lang = "en";
overlay.dir = "ltr";
overlay.role = "alert";
overlay.style.cssText = `position:fixed;inset:auto 0 0;z-index:2147483647;max-height:70vh;overflow:auto;
  padding:.5rem 1.5rem;border-top:4px solid #ff6b6b;background:#1d1517;color:#fff;font:15px/1.5 monospace`;

/** @param {string} text @param {string} style */
function line(text, style) {
  const element = document.createElement("div");
  element.textContent = text;
  element.style.cssText = `overflow-wrap:anywhere;${style}`;
  return element;
}

/** @param {News} news */
function show(news) {
  overlay.replaceChildren(
    ...news.errors
      .slice(0, 50)
      .flatMap((error) => [
        line(`${error.path}:${error.line}: error[${error.code}]`, "margin-top:.75rem;color:#ffa8a8;font-weight:700"),
        line(error.message, ""),
        line(error.hint, "margin-bottom:.75rem;color:#c9c2c4"),
      ]),
  );
  if (news.errors.length) document.body.append(overlay);
  else overlay.remove();
  catchUp(news).catch(() => {});
}

/** A translation may still stand at the old address, and whoever opens it means to. @type {boolean | undefined} */
let wasOpenedAfterMove;

/** @param {News} news */
async function catchUp({ moved }) {
  const target = moved[decodeURIComponent(location.pathname)];
  wasOpenedAfterMove ??= Boolean(target);
  const response = await fetch(location.href, { method: "HEAD", cache: "no-store" });
  if (target && !(wasOpenedAfterMove && response.ok)) location.replace(target + location.search + location.hash);
  else if (response.headers.get("ETag") !== `"${shown}"`) location.reload();
}

/** Answers at once, unless `since` is the present version. @param {string} since @returns {Promise<News>} */
const ask = async (since) => (await fetch(`/-/live?since=${since}`, { cache: "no-store" })).json();

/** @param {number} milliseconds */
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** @param {boolean} mayWait */
async function follow(mayWait) {
  for (let version = ""; ; ) {
    try {
      const news = await ask(mayWait ? version : "");
      if (news.version !== version) {
        tabs.postMessage(news);
        show(news);
      }
      version = news.version;
      if (!mayWait) await pause(500);
    } catch {
      await pause(1000);
    }
  }
}

tabs.onmessage = (event) => show(event.data);
// Browsers allow six connections to a host, so one tab waits on the server for all of them.
if (navigator.locks) {
  ask("").then(show, () => {});
  navigator.locks.request("coursegen-live", () => follow(true));
} else {
  follow(false);
}
