/** A lesson's quizzes: checking each question, the score, and trying again. */

import { element } from "./dom.js";
import { _, ngettext } from "./i18n.js";
import { inputsOf, kindOf } from "./kinds.js";
import { grade, isAnswered, reset, shuffle, ungrade } from "./question.js";
import { reveal } from "./scroll.js";

/** Shows the verdict. Screen readers also hear the explanations that have just appeared. @param {HTMLElement} question */
function check(question) {
  const verdict = question.querySelector("[data-verdict]");
  if (!isAnswered(question)) {
    verdict?.replaceChildren(_("Give an answer first."));
    return;
  }
  const correct = grade(question);
  const spoken = element("span", { className: "visually-hidden" });
  spoken.lang = question.closest("[lang]")?.getAttribute("lang") ?? "";
  for (const why of question.querySelectorAll(":scope [data-state] > [data-why], [data-state=correct] > [data-why]")) {
    spoken.append(" ", why.textContent ?? "");
  }
  const miss = kindOf(question).judge(question).advice ?? _("Not quite.");
  verdict?.replaceChildren(correct ? _("Correct!") : miss, spoken);
  reveal(verdict);
  const detail = { id: question.dataset.question, correct };
  question.dispatchEvent(new CustomEvent("coursegen:answered", { bubbles: true, detail }));
}

/** @param {Element} quiz */
function enhance(quiz) {
  const questions = [.../** @type {NodeListOf<HTMLElement>} */ (quiz.querySelectorAll("[data-question]"))];
  const retry = quiz.querySelector("[data-action=retry]");

  const showScore = () => {
    const count = questions.filter((question) => question.dataset.state === "correct").length;
    const isStarted = questions.some((question) => question.dataset.state);
    const score = ngettext("{count} correct answer out of {total}", "{count} correct answers out of {total}", count, {
      total: questions.length,
    });
    const shown = quiz.querySelector("[data-score]");
    if (shown && shown.textContent !== (isStarted ? score : "")) shown.textContent = isStarted ? score : "";
    retry?.toggleAttribute("hidden", !isStarted);
  };

  for (const question of questions) {
    const button = /** @type {HTMLElement} */ (question.querySelector("[data-action=check]"));
    shuffle(question);
    button.hidden = false;
    button.addEventListener("click", () => {
      check(question);
      showScore();
    });
    // For browsers whose styles cannot see that a child is open.
    const answer = /** @type {HTMLDetailsElement | null} */ (question.querySelector("[data-answer]"));
    answer?.addEventListener("toggle", () => question.toggleAttribute("data-revealed", answer.open));
    for (const input of inputsOf(question)) {
      input.addEventListener("input", () => {
        ungrade(question);
        showScore();
      });
      input.addEventListener("keydown", (event) => {
        if (event.key === "Enter" && !event.isComposing) button.click();
      });
    }
  }

  retry?.addEventListener("click", () => {
    questions.forEach(reset);
    showScore();
    inputsOf(questions[0])[0].focus();
  });
}

document.querySelectorAll("[data-quiz]").forEach(enhance);
