/** Goes through the cards that are due, from the terms of finished lessons. */

import { all, one } from "../dom.js";
import { _, formatDate, ngettext } from "../i18n.js";
import { isFinished } from "../progress/record.js";
import { course } from "../site.js";
import { isDue, review, scheduleOf } from "./schedule.js";

const deck = one("[data-flashcards]");
const status = one("[data-status]", deck);
const cards = all("[data-term]", deck);

/** @param {HTMLElement} card */
const keyOf = (card) => `card:${course}/${card.dataset.term}`;
/** @param {HTMLElement} card */
const dueOf = (card) => scheduleOf(keyOf(card)).due;

const learnt = cards.filter(({ dataset }) => !dataset.taughtIn || isFinished(course, dataset.taughtIn));
let queue = learnt.filter((card) => isDue(keyOf(card))).sort((one, other) => dueOf(one) - dueOf(other));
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
  if (current) {
    one("[data-definition]", current).hidden = !isTurned;
    // The definition takes this button's place, so the second tap of a double tap cannot land on a grade.
    current.append(one("[data-action=show]", deck));
  }
  const offered = !current ? ["practise"] : isTurned ? ["again", "knew"] : ["show"];
  for (const button of buttons) button.hidden = !offered.includes(button.dataset.action ?? "");
  status.textContent = describe();
}

/** @param {boolean} wasRecalled */
function answer(wasRecalled) {
  const [card, ...rest] = queue;
  if (!isPractice) review(keyOf(card), wasRecalled);
  // Another tab may have dealt with some of the rest.
  queue = rest.filter((other) => isPractice || isDue(keyOf(other)));
  if (!wasRecalled) queue.push(card);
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

const buttons = all("button[data-action]", deck);
for (const button of buttons) {
  button.addEventListener("click", () => {
    const action = button.dataset.action ?? "";
    actions[action]?.();
    show(action === "show");
    // The pressed button is now hidden, so focus goes to what is to be read next.
    if (action === "show") one("[data-definition]", queue[0]).focus({ preventScroll: true });
    else (queue[0] ?? one("[data-action=practise]")).focus();
  });
}
show(false);
deck.hidden = false;
