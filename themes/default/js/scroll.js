/** Brings things into view. */

/**
 * Scrolls a panel to an item that it hides. `scrollIntoView` would move the page and the keyboard's place too.
 * @param {Element} panel @param {Element} item
 */
export function keepInView(panel, item) {
  const offset = item.getBoundingClientRect().top - panel.getBoundingClientRect().top;
  if (offset < 0 || offset + item.clientHeight > panel.clientHeight) panel.scrollTop += offset - panel.clientHeight / 2;
}

/** Scrolls the page just far enough to show each part. If they cannot all fit, the last wins. @param {(Element | null)[]} parts */
export function reveal(...parts) {
  for (const part of parts) part?.scrollIntoView({ block: "nearest", behavior: "instant" });
}
