/** The page of a `dom` exercise, and the helpers that its checks have. */

/** @typedef {string | Element} Target */

/** @param {import("../protocol.js").WebJob} job @param {string[]} urls of the scripts */
export function load({ html, css }, urls) {
  const parsed = new DOMParser().parseFromString(html, "text/html").documentElement;
  const add = (/** @type {string} */ tag, /** @type {object} */ properties) =>
    document.head.appendChild(Object.assign(document.createElement(tag), properties));
  for (const { name, value } of parsed.attributes) document.documentElement.setAttribute(name, value);
  document.documentElement.replaceChildren(...parsed.children);
  document.head.prepend(add("style", { textContent: "html{font-family:system-ui,sans-serif}" }));
  add("style", { textContent: css });

  // No policy covers WebRTC.
  for (const name of Object.getOwnPropertyNames(self)) {
    if (/^(webkit)?RTC/.test(name)) Reflect.deleteProperty(self, name);
  }
  // There is nowhere to go, and trying would blank the preview.
  addEventListener("submit", (event) => event.preventDefault());
  addEventListener("click", (event) => {
    const href = /** @type {Element} */ (event.target).closest?.("a[href]")?.getAttribute("href");
    if (typeof href !== "string" || event.defaultPrevented) return;
    event.preventDefault();
    if (href.startsWith("#")) document.getElementById(href.slice(1))?.scrollIntoView();
  });

  const scripts = urls.map((src) => add("script", { src, async: false }));
  // These scripts are already on their way. Any later one, here or in a new frame, would have no guards.
  add("meta", { httpEquiv: "Content-Security-Policy", content: "script-src 'none'; worker-src 'none'" });
  return new Promise((resolve) => scripts.at(-1)?.addEventListener("load", resolve));
}

/** The frame loaded before the scripts came, and they may be waiting for that. */
export function announceLoaded() {
  document.dispatchEvent(new Event("DOMContentLoaded", { bubbles: true }));
  dispatchEvent(new Event("load"));
}

/** Stands in for an attribute such as `onclick`. @param {string} name @param {number} index @param {Function} handler */
export function handle(name, index, handler) {
  const element = document.querySelector(`[data-${name}="${index}"]`);
  element?.removeAttribute(`data-${name}`);
  if (element) Reflect.set(element, name, handler);
}

/** As `requestSubmit` does, which iOS 15 lacks. @param {HTMLFormElement} form */
function submit(form) {
  if (!form.noValidate && !form.reportValidity()) return;
  form.dispatchEvent(new SubmitEvent("submit", { bubbles: true, cancelable: true }));
}

/** @param {() => Promise<unknown>} tick */
export function helpers(tick) {
  /** @param {Target} target @returns {any} */
  const $ = (target) => (typeof target === "string" ? document.querySelector(target) : target);
  /** @param {Target} target */
  const need = (target) => {
    if (!$(target)) throw new Error(`No element matches ${target}`);
    return $(target);
  };
  return {
    $,
    $$: (/** @type {string} */ selector) => [...document.querySelectorAll(selector)],
    exists: (/** @type {Target} */ target) => Boolean($(target)),
    text: (/** @type {Target} */ target) => $(target)?.textContent.trim() ?? "",
    /** @param {Target} target @param {string} [property] */
    style(target, property) {
      const computed = getComputedStyle(need(target));
      return property ? computed.getPropertyValue(property) || Reflect.get(computed, property) : computed;
    },
    /** @param {Target} target */
    click(target) {
      const element = need(target);
      if (element.click) element.click();
      else element.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true }));
      return tick();
    },
    /** @param {Target} target @param {string | boolean} value */
    input(target, value) {
      const element = need(target);
      element[typeof value === "boolean" ? "checked" : "value"] = value;
      for (const type of ["input", "change"]) element.dispatchEvent(new Event(type, { bubbles: true }));
      return tick();
    },
    /** With one argument, the key goes to the focused element. @param {Target} target @param {string} [key] */
    press(target, key) {
      const element = key === undefined ? (document.activeElement ?? document.body) : need(target);
      const options = { key: key ?? String(target), bubbles: true, cancelable: true };
      const isAllowed = element.dispatchEvent(new KeyboardEvent("keydown", options));
      if (isAllowed && options.key === "Enter" && element.matches("input") && element.form) submit(element.form);
      element.dispatchEvent(new KeyboardEvent("keyup", options));
      return tick();
    },
  };
}
