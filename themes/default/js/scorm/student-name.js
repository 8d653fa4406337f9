/** The learner's name as an LMS has it. */

const FAMILY_NAME_FIRST = /^[\p{sc=Han}\p{sc=Hangul}\p{sc=Hiragana}\p{sc=Katakana}\u30fc]+$/u;

/** @param {string} name "Family, Given", as SCORM asks @returns {string} as it would stand on a certificate */
export function spokenName(name) {
  const [family, ...rest] = name.split(",").map((part) => part.trim());
  const given = rest.join(" ");
  if (FAMILY_NAME_FIRST.test(family + given)) return family + given;
  return `${given} ${family}`.trim();
}
