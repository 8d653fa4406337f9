/** Marks the section being read in the table of contents, and keeps that open where it has a column of its own. */

import { keepInView } from "./scroll.js";

const toc = /** @type {HTMLDetailsElement | null} */ (document.querySelector("[data-toc]"));

if (toc) {
  const links = [...toc.querySelectorAll("a")];
  const targets = links.map((link) => document.getElementById(decodeURIComponent(link.hash.slice(1))));

  const mark = () => {
    const isAtEnd = scrollY > 0 && scrollY + innerHeight >= document.documentElement.scrollHeight - 2;
    const line = isAtEnd ? innerHeight : innerHeight / 4;
    const reached = targets.findLastIndex((target) => target && target.getBoundingClientRect().top < line);
    links.forEach((link, index) => {
      if (index === reached) link.setAttribute("aria-current", "location");
      else link.removeAttribute("aria-current");
    });
    if (toc.parentElement && reached >= 0) keepInView(toc.parentElement, links[reached]);
  };
  addEventListener("scroll", mark, { passive: true });
  mark();

  const wide = matchMedia("(min-width: 78rem)");
  const fit = () => toc.toggleAttribute("open", wide.matches);
  wide.addEventListener("change", fit);
  fit();
}
