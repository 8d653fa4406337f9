/** Turns stacked, titled panels into tabs. */

import { element } from "./dom.js";

/** Each set's way to show its tab of a title, if it has one. @type {((title: string | null) => void)[]} */
const followers = [];

/** The choice holds for the page, as for a framework or a system. @param {HTMLElement} tab */
function choose(tab) {
  const { top } = tab.getBoundingClientRect();
  for (const follow of followers) follow(tab.textContent);
  // The sets above may have changed their heights.
  scrollBy({ top: tab.getBoundingClientRect().top - top, behavior: "instant" });
}

/** @param {Element} group @param {number} groupIndex */
function enhance(group, groupIndex) {
  const panels = /** @type {HTMLElement[]} */ ([...group.children]);
  const list = element("div", { className: "tab-list", role: "tablist" });

  /** @param {number} chosen */
  const select = (chosen) => {
    tabs.forEach((tab, index) => {
      tab.setAttribute("aria-selected", String(index === chosen));
      tab.tabIndex = index === chosen ? 0 : -1;
      panels[index].toggleAttribute("data-inactive", index !== chosen);
    });
  };

  const tabs = panels.map((panel, index) => {
    const id = `cg-tab-${groupIndex}-${index}`;
    const tab = element("button", { type: "button", role: "tab", id });
    tab.append(panel.firstElementChild?.firstElementChild?.cloneNode(true) ?? "");
    for (const part of tab.querySelectorAll("[id], a")) part.replaceWith(...part.childNodes);
    tab.setAttribute("aria-controls", `${id}-panel`);
    tab.addEventListener("click", () => {
      choose(tab);
      select(index);
    });
    Object.assign(panel, { id: `${id}-panel`, tabIndex: 0 });
    panel.setAttribute("role", "tabpanel");
    panel.setAttribute("aria-labelledby", id);
    return tab;
  });

  list.addEventListener("keydown", (event) => {
    const at = tabs.findIndex((tab) => tab.matches(":focus"));
    const step = getComputedStyle(list).direction === "rtl" ? -1 : 1;
    const to = { ArrowRight: at + step, ArrowLeft: at - step, Home: 0, End: -1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    const index = (to + tabs.length) % tabs.length;
    tabs[index].click();
    tabs[index].focus();
  });

  const revealTarget = () => {
    const target = group.querySelector(":target");
    if (!target) return;
    select(panels.findIndex((panel) => panel.contains(target)));
    target.scrollIntoView();
  };

  followers.push((title) => {
    const index = tabs.findIndex((tab) => tab.textContent === title);
    if (index >= 0) select(index);
  });

  list.append(...tabs);
  group.prepend(list);
  select(0);
  addEventListener("hashchange", revealTarget);
  addEventListener("load", revealTarget);
  revealTarget();
}

document.querySelectorAll("[data-tabs]").forEach(enhance);
