/** An inverted index over numbered pieces of text. It folds and stems each distinct spelling only once. */

import { fold, isUnspaced, parts, words } from "./fold.js";
import { isOperator, placesOfOperator } from "./signs.js";
import { analyse } from "./stems.js";

/** @typedef {{folded: string, texts: number[]}} Spelling `texts` holds a number for each occurrence. */

/**
 * Where one word of a query occurs. `quality` and `count` are by the number of the text.
 * @typedef {{quality: Float32Array, count: Uint16Array, spellings: Set<Spelling>, needle: string, operator?: string}} Hits
 */

const QUALITY = { exact: 1, stem: 0.7, guess: 0.5, prefix: 0.4 };
const SHORTEST_PREFIX = 4;

/** @template T @param {Map<string, T[]>} map @param {string} key @param {T} value */
function append(map, key, value) {
  const values = map.get(key);
  if (values) values.push(value);
  else map.set(key, [value]);
}

export class TextIndex {
  /** @param {string} lang */
  constructor(lang) {
    this.lang = lang;
    /** @type {Map<string, Spelling>} by the word as it is written */
    this.spellings = new Map();
    /** @type {Map<string, Spelling[]>} */
    this.byStem = new Map();
    /** @type {Map<string, Spelling[]>} */
    this.byGuess = new Map();
    /** @type {Map<string, string[]>} */
    this.stemsByInitial = new Map();
    /** @type {string[]} each text's unspaced runs, folded */
    this.runs = [];
    /** @type {string[]} */
    this.texts = [];
  }

  /** Texts are numbered from 0 in the order of adding. @param {string} text */
  add(text) {
    const runs = [];
    for (const word of words(text)) {
      const known = this.spellings.get(word);
      if (!known && isUnspaced(word)) runs.push(fold(word));
      else (known ?? this.learn(word)).texts.push(this.runs.length);
    }
    this.runs.push(runs.join(" "));
    this.texts.push(text);
  }

  /** Whether any text has these unspaced letters in a row. @param {string} run */
  holds(run) {
    const needle = fold(run);
    return this.runs.some((text) => text.includes(needle));
  }

  /** @param {string} word */
  learn(word) {
    /** @type {Spelling} */
    const spelling = { folded: fold(word), texts: [] };
    this.spellings.set(word, spelling);
    for (const form of new Set([spelling.folded, ...parts(word).map(fold)])) {
      const { stems, guesses } = analyse(form, this.lang);
      for (const stem of stems) {
        if (!this.byStem.has(stem)) append(this.stemsByInitial, stem[0], stem);
        append(this.byStem, stem, spelling);
      }
      for (const guess of guesses) append(this.byGuess, guess, spelling);
    }
    return spelling;
  }

  /** @param {string} word @param {boolean} isUnfinished whether the reader may still be typing it @returns {Hits} */
  find(word, isUnfinished) {
    const size = this.runs.length;
    /** @type {Hits} */
    const hits = { quality: new Float32Array(size), count: new Uint16Array(size), spellings: new Set(), needle: "" };
    if (isUnspaced(word)) this.findInside(word, hits);
    else if (isOperator(word)) this.findOperator(word, hits);
    else this.findSpellings(word, isUnfinished, hits);
    return hits;
  }

  /** The best kind of match comes first, and a spelling counts once. @param {string} word @param {boolean} isUnfinished @param {Hits} hits */
  findSpellings(word, isUnfinished, hits) {
    const folded = fold(word);
    /** @param {Spelling[] | undefined} spellings @param {number} quality */
    const count = (spellings, quality) => {
      for (const spelling of spellings ?? []) {
        if (hits.spellings.has(spelling)) continue;
        hits.spellings.add(spelling);
        const own = spelling.folded === folded ? QUALITY.exact : quality;
        for (const text of spelling.texts) {
          hits.quality[text] = Math.max(hits.quality[text], own);
          hits.count[text]++;
        }
      }
    };
    // `l'arbre` and `Python'da` are asked for by their longest part.
    const core = word.split(/['’]/).reduce((longest, part) => (part.length > longest.length ? part : longest));
    const forms = [...new Set([folded, fold(core)])].map((form) => analyse(form, this.lang));
    for (const stem of forms.flatMap((form) => form.stems)) count(this.byStem.get(stem), QUALITY.stem);
    const [{ bases, stems, guesses }] = forms;
    for (const stem of stems) count(this.byGuess.get(stem), QUALITY.guess);
    for (const guess of guesses) count(this.byStem.get(guess), QUALITY.guess);
    for (const base of bases)
      if (isUnfinished || base.length >= SHORTEST_PREFIX)
        for (const stem of this.stemsByInitial.get(base[0]) ?? [])
          if (stem.startsWith(base)) count(this.byStem.get(stem), QUALITY.prefix);
  }

  /** @param {string} operator @param {Hits} hits */
  findOperator(operator, hits) {
    hits.operator = operator;
    this.texts.forEach((text, number) => {
      hits.count[number] = placesOfOperator(text, operator).length;
      if (hits.count[number]) hits.quality[number] = QUALITY.exact;
    });
  }

  /** @param {string} run @param {Hits} hits */
  findInside(run, hits) {
    const needle = fold(run);
    hits.needle = needle;
    this.runs.forEach((text, number) => {
      for (let at = text.indexOf(needle); at >= 0; at = text.indexOf(needle, at + needle.length)) {
        hits.quality[number] = QUALITY.exact;
        hits.count[number]++;
      }
    });
  }
}
