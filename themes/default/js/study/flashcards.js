/** Goes through the cards that are due, from the terms of finished lessons. */

import { all, one } from "../dom.js";
import { _, formatDate, ngettext } from "../i18n.js";
import { isFinished } from "../progress/record.js";
import { course } from "../site.js";
import { review, scheduleOf } from "./schedule.js";

const deck = one("[data-flashcards]");
const status = one("[data-status]", deck);
const cards = all("[data-term]", deck);

/** @param {HTMLElement} card */
const keyOf = (card) => `card:${course}/${card.dataset.term}`;
/** @param {HTMLElement} card */
const dueOf = (card) => scheduleOf(keyOf(card)).due;

const learnt = cards.filter(({ dataset }) => !dataset.taughtIn || isFinished(course, dataset.taughtIn));
let queue = learnt.filter((card) => dueOf(card) <= Date.now()).sort((one, other) => dueOf(one) - dueOf(other));
/** Free practice leaves the schedule alone. */
let isPractice = false;

function describe() {
  if (queue.length) return ngettext("{count} card left", "{count} cards left", queue.length);
  if (!learnt.length) return _("Finish a lesson, and its terms will appear here.");
  return _("All done. Next review: {date}", { date: formatDate(Math.min(...learnt.map(dueOf))) });
}

/** @param {boolean} isTurned */
function show(isTurned) {
  const [current] = queue;
  for (const card of cards) card.hidden = card !== current;
  if (current) one("[data-definition]", current).hidden = !isTurned;
  const offered = !current ? ["practise"] : isTurned ? ["again", "knew"] : ["show"];
  for (const button of buttons) button.hidden = !offered.includes(button.dataset.action ?? "");
  status.textContent = describe();
}

/** @param {boolean} wasRecalled */
function answer(wasRecalled) {
  const [card, ...rest] = queue;
  if (!isPractice) review(keyOf(card), wasRecalled);
  queue = wasRecalled ? rest : [...rest, card];
}

/** @type {Record<string, () => void>} */
const actions = {
  again: () => answer(false),
  knew: () => answer(true),
  practise() {
    isPractice = true;
    queue = [...cards];
  },
};

const buttons = all("[data-action]", one(".study-actions", deck));
for (const button of buttons) {
  button.addEventListener("click", () => {
    const action = button.dataset.action ?? "";
    actions[action]?.();
    show(action === "show");
    // The pressed button is now hidden, so focus goes to what is to be read next.
    (action === "show" ? one("[data-definition]", queue[0]) : (queue[0] ?? one("[data-action=practise]"))).focus();
  });
}
show(false);
deck.hidden = false;
