/** Shows what a program produced. All of it is text, or an image, whatever the sandbox sends. */

import { element } from "../dom.js";
import { _, ngettext } from "../i18n.js";

const MOST_PIECES = 10_000;
const STREAMS = ["stdout", "stderr", "error"];
/** An SVG in an `img` runs no script and fetches nothing. */
const IMAGE_TYPES = new Map([
  ["figure", "image/png"],
  ["drawing", "image/svg+xml"],
]);

export class OutputView {
  /** @type {[string, string][]} */
  #due = [];
  #count = 0;

  /** @param {HTMLElement} box */
  constructor(box) {
    this.box = box;
  }

  clear() {
    this.#due = [];
    this.#count = 0;
    this.box.replaceChildren();
  }

  /** Drawn once a frame, however fast it comes. @param {string} kind @param {string} text */
  add(kind, text) {
    if (kind === "clear") return this.clear();
    if (++this.#count > MOST_PIECES) return;
    const last = this.#due.at(-1);
    if (!last) requestAnimationFrame(() => this.flush());
    if (last?.[0] === kind && STREAMS.includes(kind)) last[1] += text;
    else this.#due.push([kind, text]);
  }

  flush() {
    const { box } = this;
    if (!this.#due.length) return;
    const isAtEnd = box.scrollHeight - box.scrollTop - box.clientHeight < 40;
    for (const [kind, text] of this.#due.splice(0)) this.#draw(kind, text);
    if (isAtEnd) box.scrollTop = box.scrollHeight;
  }

  /** @param {string} kind @param {string} text */
  #draw(kind, text) {
    const { box } = this;
    const imageType = IMAGE_TYPES.get(kind);
    if (imageType) box.append(element("img", { src: `data:${imageType};base64,${text}`, alt: _("Figure") }));
    else if (kind === "table") this.table(JSON.parse(text));
    else if (kind === "truncated") this.note(_("The rest of the output is not shown."));
    else if (kind === "timers") this.note(_("Timers that were still waiting have been stopped."));
    else {
      const name = STREAMS.includes(kind) ? kind : "stderr";
      const last = box.lastElementChild;
      (last?.className === name ? last : box.appendChild(element("pre", { className: name }))).append(text);
    }
  }

  /** @param {string} text */
  note(text) {
    this.box.append(element("p", { className: "output-note", dir: "auto" }, text));
  }

  /** @param {import("./protocol.js").Table} result */
  table({ columns, rows, total, note }) {
    const table = document.createElement("table");
    table
      .createTHead()
      .insertRow()
      .append(...columns.map((name) => element("th", { scope: "col" }, name)));
    const body = table.createTBody();
    for (const row of rows) {
      body
        .insertRow()
        .append(...row.map((cell) => element("td", { className: cell === null ? "null" : "" }, cell ?? "NULL")));
    }
    this.box.append(table);
    if (note) this.note(note);
    if (total === undefined) return;
    this.note(ngettext("{count} row", "{count} rows", total));
    if (total > rows.length) this.note(_("The rest of the output is not shown."));
  }
}
