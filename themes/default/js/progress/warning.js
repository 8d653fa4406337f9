/** Loaded when the browser first refuses to store something. Says so, once a page. */

import { _ } from "../i18n.js";

const notice = document.createElement("div");
const close = document.createElement("button");
notice.className = "notice storage-warning";
notice.dataset.notice = "storage";
notice.setAttribute("role", "alert");
close.className = "button";
close.textContent = _("Close");
close.addEventListener("click", () => notice.remove());
notice.append(
  _("Your progress cannot be saved: this browser’s storage is blocked or full. You can still go on."),
  close,
);
document.body.append(notice);
