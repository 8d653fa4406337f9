/**
 * Loaded when the address names an anchor that the page lacks. Headings take their ids from their words, so a reader
 * who has just changed language is led to the heading in the same position.
 */

import { all } from "./dom.js";
import { course, lesson, root } from "./site.js";

/** @param {Document} page */
const anchorsOf = (page) => all("[data-toc] a", page).map((link) => link.getAttribute("href") ?? "");

async function followAnchor() {
  const response = await fetch(document.referrer);
  const previous = new DOMParser().parseFromString(await response.text(), "text/html");
  if (previous.body.dataset.course !== course || previous.body.dataset.lesson !== lesson) return;
  const theirs = anchorsOf(previous);
  const ours = anchorsOf(document);
  const position = theirs.indexOf(location.hash);
  if (position >= 0 && theirs.length === ours.length) location.replace(ours[position]);
}

// If the other page cannot be had, the reader stays at the top.
if (lesson && document.referrer.startsWith(root.href)) followAnchor().catch(() => {});
