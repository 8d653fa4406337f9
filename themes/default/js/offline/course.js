/** "Download this course", on a course's page. */

import { one } from "../dom.js";
import { _ } from "../i18n.js";
import { course, lang } from "../site.js";
import { saved, sizeOf } from "./cache.js";
import { Mismatch, published } from "./host.js";
import { shownSize } from "./size.js";
import { onChange, remove, save } from "./store.js";

const folder = `${lang}/${course}/`;
const box = one("[data-download]");
/** @param {string} selector */
const part = (selector) => one(selector, box);
const progress = /** @type {HTMLProgressElement} */ (part("progress"));
const ACTIONS = { absent: "download", failed: "download", saving: "cancel", saved: "remove" };

/** @type {import("./cache.js").Download} */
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
  part("[data-withdrawn]").hidden = !(state === "saved" && download.isWithdrawn);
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
    const onBytes = (bytes) => {
      progress.value += bytes;
    };
    await save(folder, download, { onBytes, signal: stopper.signal });
    (await navigator.serviceWorker.ready).active?.postMessage("saved");
    navigator.storage?.persist?.();
    showSaved();
  } catch (error) {
    if (stopper.signal.aborted) remove(folder).then(showAbsent);
    else show("failed", explain(/** @type {Error} */ (error)));
  }
}

/** @param {Error} error */
function explain(error) {
  if (error.name === "QuotaExceededError") return _("There is not enough space.");
  if (error instanceof Mismatch) return _("The site is being updated. Try again in a few minutes.");
  return _("The download failed. Check your connection and try again.");
}

/** The worker checks the download while this page loads, and may find it changed or withdrawn. */
async function followChange() {
  const copy = (await saved()).get(folder);
  if (box.dataset.state !== "saved" || JSON.stringify(copy) === JSON.stringify(download)) return;
  if (!copy) return showAbsent();
  download = copy;
  showSaved();
}

async function offer() {
  await navigator.serviceWorker.ready;
  const copy = (await saved()).get(folder);
  download = copy ?? (await published(folder));
  if (copy) showSaved();
  else showAbsent();
  onChange(followChange);
  await followChange();
}

part("[data-action=download]").addEventListener("click", start);
part("[data-action=cancel]").addEventListener("click", () => stopper.abort());
part("[data-action=remove]").addEventListener("click", () => remove(folder).then(showAbsent));

// Where workers or storage are refused, nothing could be read offline, so nothing is offered.
offer().catch(() => box.remove());
