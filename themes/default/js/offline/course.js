/** "Download this course", on a course's page. */

import { one } from "../dom.js";
import { _ } from "../i18n.js";
import { course, lang } from "../site.js";
import { shownSize } from "./size.js";
import { published, remove, save, saved, sizeOf } from "./store.js";

const folder = `${lang}/${course}/`;
const box = one("[data-download]");
/** @param {string} selector */
const part = (selector) => one(selector, box);
const progress = /** @type {HTMLProgressElement} */ (part("progress"));
const ACTIONS = { absent: "download", failed: "download", saving: "cancel", saved: "remove" };

/** @type {import("./store.js").Download} */
let download;
let stopper = new AbortController();

/** @param {keyof typeof ACTIONS} state @param {string} message */
function show(state, message) {
  const hadFocus = box.contains(document.activeElement);
  for (const button of box.querySelectorAll("button")) {
    button.hidden = button.dataset.action !== ACTIONS[state];
    if (hadFocus && !button.hidden) button.focus();
  }
  box.dataset.state = state;
  box.hidden = false;
  progress.hidden = state !== "saving";
  part("[role=status]").textContent = message;
  part("[data-remote=code]").hidden = !download.isCodeRemote;
  part("[data-remote=hosts]").hidden = !download.remoteHosts.length;
  part("[data-remote=hosts] bdi").textContent = download.remoteHosts.join(", ");
}

const showAbsent = () => show("absent", _("{size} to read offline", { size: shownSize(download) }));
const showSaved = () => show("saved", _("Available offline ({size})", { size: shownSize(download) }));

async function start() {
  stopper = new AbortController();
  progress.value = 0;
  show("saving", _("Downloading {size}. Keep this page open.", { size: shownSize(download) }));
  try {
    download = await published(folder);
    progress.max = sizeOf(download);
    /** @param {number} bytes */
    const advance = (bytes) => {
      progress.value += bytes;
    };
    await save(folder, download, advance, stopper.signal);
    (await navigator.serviceWorker.ready).active?.postMessage("saved");
    navigator.storage?.persist?.();
    showSaved();
  } catch (error) {
    if (stopper.signal.aborted) remove(folder).then(showAbsent);
    else if (/** @type {Error} */ (error).name === "QuotaExceededError")
      show("failed", _("There is not enough space."));
    else show("failed", _("The download failed. Check your connection and try again."));
  }
}

part("[data-action=download]").addEventListener("click", start);
part("[data-action=cancel]").addEventListener("click", () => stopper.abort());
part("[data-action=remove]").addEventListener("click", () => remove(folder).then(showAbsent));

// Where workers or storage are refused, nothing could be read offline, so nothing is offered.
try {
  await navigator.serviceWorker.ready;
  const copy = (await saved()).get(folder);
  download = copy ?? (await published(folder));
  (copy ? showSaved : showAbsent)();
} catch {
  box.remove();
}
