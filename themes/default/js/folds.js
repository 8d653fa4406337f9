/** Opens the folded blocks that hold what the address points at, such as a search's result. */

function revealTarget() {
  const target = document.querySelector(":target");
  for (let fold = target?.closest("details"); fold; fold = fold.parentElement?.closest("details")) {
    if (fold.open) continue;
    fold.open = true;
    target?.scrollIntoView();
  }
}

addEventListener("hashchange", revealTarget);
addEventListener("load", revealTarget);
