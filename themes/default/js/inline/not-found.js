/** Inlined in the 404 page: keeps the message in the reader's language, and finds the site's root if it is unknown. */
{
  const knownRoot = document.currentScript?.dataset.root ?? "";
  const messages = [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-message]"))];

  /** @param {string} code */
  const messageIn = (code) => messages.find((message) => message.dataset.message === code.toLowerCase());

  /** The first folder that names a language is taken to be at the site's root. @param {string} path */
  const locate = (path) => {
    const folders = path.split("/").filter(Boolean);
    const depth = knownRoot.split("/").filter(Boolean).length;
    const index = folders.findIndex((folder, at) => (knownRoot ? at === depth : true) && messageIn(folder));
    return index < 0 ? null : { code: folders[index], root: ["", ...folders.slice(0, index), ""].join("/") };
  };

  const cameFrom = document.referrer.startsWith(`${location.origin}/`) ? new URL(document.referrer).pathname : "";
  const place = locate(location.pathname) ?? locate(cameFrom);
  const preferred = navigator.languages.flatMap((tag) => [tag, tag.split("-")[0]]);
  const chosen = [place?.code ?? "", ...preferred].map(messageIn).find(Boolean) ?? messages[0];

  for (const message of messages) if (message !== chosen) message.remove();
  Object.assign(document.documentElement, { lang: chosen.lang, dir: chosen.dir });
  document.documentElement.dataset.script = chosen.dataset.script;
  document.title = chosen.querySelector("h1")?.textContent ?? "";
  if (place && !knownRoot) chosen.querySelector("a")?.setAttribute("href", `${place.root}${chosen.dataset.message}/`);
}
