/** The light and dark switch. A script in the page's head applies the stored choice before the first paint. */

const KEY = "coursegen:scheme";
const { dataset } = document.documentElement;
const system = matchMedia("(prefers-color-scheme: dark)");
const button = document.querySelector("[data-scheme-switch]");

const isDark = () => (dataset.scheme ? dataset.scheme === "dark" : system.matches);
const show = () => button?.setAttribute("aria-pressed", String(isDark()));

button?.addEventListener("click", () => {
  // Switching back to what the system uses means following the system again.
  dataset.scheme = isDark() !== system.matches ? "" : isDark() ? "light" : "dark";
  show();
  try {
    if (dataset.scheme) localStorage.setItem(KEY, dataset.scheme);
    else localStorage.removeItem(KEY);
  } catch {
    // With storage blocked, the choice lasts for this page.
  }
});
system.addEventListener("change", show);
show();
