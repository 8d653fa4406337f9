/**
 * The stems that a folded word may have. Two words match if they share one, so no rule need pick the only right stem.
 * Affixes are spelt as `fold` leaves them.
 */

/**
 * @typedef {object} Grammar
 * @property {string[]} [articles] prefixes that are seldom anything else
 * @property {string[]} [clitics] prefixes that may as well be a word's own first letters
 * @property {string[][]} endings in rounds, from the end of the word inwards; each round is optional
 * @property {[RegExp, string][]} [changes] what a stem may become when an ending comes or goes
 */

const SHORTEST_STEM = 3;

/** @param {string} text */
const list = (text) => text.split(" ");

/** @type {Grammar} */
const english = {
  endings: [list("s es"), list("e ed ing")],
  changes: [
    [/i$/, "y"],
    [/([bdgmnprt])\1$/, "$1"],
    [/([iy])s(e|ed|es|ing|ation)$/, "$1z$2"],
  ],
};

/** @type {Grammar} */
const romance = {
  endings: [list("s es x"), list("a e o i ee")],
  changes: [
    [/au$/, "al"],
    [/z$/, "c"],
    [/oe$/, "ao"],
  ],
};

/** @type {Grammar} */
const germanic = {
  endings: [list("s"), list("e n en er em ern et ene erne arna ar or a")],
  changes: [[/([aou])e/g, "$1"]],
};

/** @type {Grammar} */
const westSlavic = { endings: [list("a e i o u y em om ou ow ie ami ach ech ych ego eho ej ym owi ovi ima ama")] };

/** @type {Grammar} */
const turkish = {
  endings: [
    list("dir dur tir tur ki"),
    list("a e i u ya ye yi yu na ne ni nu da de ta te nda nde dan den tan ten ndan nden in un nin nun la le yla yle"),
    list("i u si su im um in un imiz umuz iniz unuz"),
    list("lar ler"),
  ],
  changes: [
    [/b$/, "p"],
    [/d$/, "t"],
    [/g$/, "k"],
  ],
};

/** @type {Grammar} */
const bulgarian = {
  endings: [list("ът ят та то те от"), list("а я о е и ове еве ета ища ия ие ии ци зи ме м ш т ат ят")],
  changes: [
    [/[ъе]([клмнрц])$/, "$1"],
    [/ръ([^аеиоуъя])$/, "ър$1"],
    [/[кц]$/, "к"],
    [/й$/, ""],
    [/йн$/, "ен"],
  ],
};

/** @type {Grammar} */
const russian = {
  endings: [
    list("ся сь"),
    list(
      "а я о е и ы у ю ь й і ой ей ий ый ая яя ое ее ые ие ия ии ию ую ов ев ів ам ям ах ях ом ем им ым их ых ью ья ье " +
        "ою ею ами ями ого его ому ему ыми ими ием ией иям иях иями ьев ьям ьях ьями ть ти ет ит ут ют ат ят ешь ете",
    ),
  ],
  changes: [[/[ое]([клнц])$/, "$1"]],
};

/** @type {Grammar} */
const arabic = {
  articles: list("ال وال فال بال كال لل ولل فلل وبال فبال وكال"),
  clitics: list("و ف ب ك ل وب ول فب فل س وس"),
  endings: [list("ه ها هم هما هن نا كم ك"), list("ات ون ين ان يه ي ت ا وا تان تين")],
  // `لغات` and `لغتها` are forms of `لغة`, whose stem is too short to stand alone.
  changes: [[/^(..)ا?ت$/, "$1ه"]],
};

/** @type {Grammar} */
const persian = {
  clitics: list("مي نمي"),
  endings: [list("ي اي ش شان مان تان م"), list("ها هاي ان ات ين تر ترين")],
};

/** @type {Grammar} */
const hebrew = {
  articles: list("ה וה שה מה כשה"),
  clitics: list("ו ב ל כ מ ש וב ול ומ וש שב של כש"),
  endings: [list("ימ ות יימ ה ת י ית יות יו יה יהמ נו")],
};

/** @type {Grammar} */
const greek = { endings: [list("α ε η ι ο ασ εσ ησ οσ οι ου ων ουσ ια ιου ιων τα τοσ των")] };

/** @type {[RegExp, Grammar][]} */
const LATIN = [
  [/^(fr|es|pt|it|ca|ro|gl)$/, romance],
  [/^(de|nl|sv|da|n[obn])$/, germanic],
  [/^(pl|cs|sk|sl|hr|bs|sr)$/, westSlavic],
  [/^(tr|az)$/, turkish],
];

/** The script comes first: any language's pages hold English names. @param {string} word @param {string} language */
function grammarOf(word, language) {
  if (/^[а-џ]/.test(word)) return /^(bg|mk)$/.test(language) ? bulgarian : russian;
  if (/^[ء-ۓ]/.test(word)) return /^(fa|prs|ur|ps|ckb)$/.test(language) ? persian : arabic;
  if (/^[א-ת]/.test(word)) return hebrew;
  if (/^[α-ω]/.test(word)) return greek;
  return LATIN.find(([languages]) => languages.test(language))?.[1] ?? english;
}

/** @param {string} word @param {string[] | undefined} prefixes @param {number} shortest what must be left */
const without = (word, prefixes, shortest) =>
  (prefixes ?? [])
    .filter((prefix) => word.startsWith(prefix) && word.length - prefix.length >= shortest)
    .map((prefix) => word.slice(prefix.length));

/** @param {string[]} bases @param {Grammar} grammar */
function stemsOf(bases, { endings, changes = [] }) {
  const stems = new Set(bases);
  for (const round of endings)
    for (const stem of [...stems])
      for (const ending of round)
        if (stem.endsWith(ending) && stem.length - ending.length >= SHORTEST_STEM)
          stems.add(stem.slice(0, -ending.length));
  for (const stem of [...stems])
    for (const [pattern, replacement] of changes) {
      const changed = stem.replace(pattern, replacement);
      if (changed.length >= SHORTEST_STEM) stems.add(changed);
    }
  return [...stems];
}

/**
 * `bases` are the word with and without its article. `guesses` assume a clitic, and must not match each other:
 * `وصول` and `فصول` are unrelated.
 * @param {string} word folded @param {string} lang the site's code for the reader's language
 */
export function analyse(word, lang) {
  const grammar = grammarOf(word, lang.split("-")[0]);
  const bases = [word, ...without(word, grammar.articles, 2)];
  return {
    bases,
    stems: stemsOf(bases, grammar),
    guesses: stemsOf(without(word, grammar.clitics, SHORTEST_STEM), grammar),
  };
}
