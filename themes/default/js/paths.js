/** Paths in the site, for pages and workers alike. */

/** @param {string} path */
export const encodePath = (path) => path.split("/").map(encodeURIComponent).join("/");
