/** Where this page is in the site. */

const { dataset } = document.body;

/** The site's root, wherever it is hosted. This module is at `-/theme/<hash>/js/`. */
export const root = new URL("../../../../", import.meta.url);

/** The reader's language, as in URLs. */
export const lang = dataset.lang ?? "";
export const course = dataset.course ?? "";
export const lesson = dataset.lesson ?? "";
