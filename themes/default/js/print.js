/** The page that holds a whole course: readies for paper what a screen shows on demand. */

import { element } from "./dom.js";

for (const image of document.images) image.loading = "eager";
for (const details of document.querySelectorAll("details")) details.open = true;
for (const frame of document.querySelectorAll("iframe")) {
  const link = element("a", { href: frame.src, textContent: frame.src, dir: "ltr" });
  frame.replaceWith(link);
}

/** A picture that fails has ended too. @param {HTMLImageElement} image */
function endOfLoading(image) {
  return new Promise((resolve) => {
    image.addEventListener("load", resolve);
    image.addEventListener("error", resolve);
  });
}

/** A browser leaves a blank on paper for a picture that is still on its way. @param {Element} button */
async function waitForPictures(button) {
  const awaited = [...document.images].filter((image) => !image.complete);
  const bar = element("progress", { max: awaited.length, "aria-label": button.textContent ?? "" });
  button.before(bar);
  await Promise.all(awaited.map((image) => endOfLoading(image).then(() => bar.value++)));
  bar.remove();
}

const button = document.querySelector("[data-print]");
let isWaiting = false;
button?.addEventListener("click", async () => {
  if (isWaiting) return;
  isWaiting = true;
  await waitForPictures(button);
  isWaiting = false;
  print();
});
