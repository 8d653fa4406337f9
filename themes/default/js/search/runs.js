/** Finds what reads from left to right within right-to-left text, by the rules of coursegen/markup/runs.py. */

/** @typedef {[start: number, end: number]} Span */

export const RTL = "\u0590-\u065f\u066d-\u06ef\u06fa-\u08ff\ufb1d-\ufdff\ufe70-\ufefc";
const CUT = "\n";
const STRETCH = new RegExp(`[^${RTL}\u200c\u200f${CUT}…]+`, "g");
const TERM = /[\p{L}\p{N}_∞∅℃℉]|[*.~]\/|\/\*|\*\./u;
/** @type {Record<string, string>} */
const OPENINGS = { ")": "([", "]": "([", "}": "{", '"': '"', "”": "“", "»": "«" };
const OUTWARD_INTERVAL = /(^|\s)([[\]][-+−\w\p{Nd}.∞]+ ?[,;] ?[-+−\w\p{Nd}.∞]+[[\]])/gu;
const SIGNS = "[-+*/^%=<>&|~±×÷·−→↔⇌⇒⇔∀-⋿⟶]";
const OPERATOR = new RegExp(`^!?\\s+!?${SIGNS}+\\s+$`);
const TOUCHING_OPERATOR = new RegExp(`${SIGNS}\\s|\\s${SIGNS}`);
const NAME = /^(?:["“«]|[A-Z]\p{L}{2})/u;
const UNIT = /^(?:[°℃℉]|\p{L}{1,4}(?!\p{L}))/u;
const LONGEST_NAME_IN_WORDS = 4;

/** With each pair of brackets or quotes blanked to one word, and a cut for each lone one. @param {string} stretch */
function grouped(stretch) {
  const masked = stretch
    .replace(OUTWARD_INTERVAL, (_, space, interval) => space + "_".repeat(interval.length))
    .split("");
  /** @type {number[]} */
  const opened = [];
  for (const { 0: mark, index } of masked.join("").matchAll(/[()[\]{}"“”«»]/g)) {
    masked[index] = CUT;
    const isQuote = mark === '"';
    const matches = OPENINGS[mark]?.includes(stretch[opened.at(-1) ?? -1]);
    if (matches && !(isQuote && stretch[index - 1] === " ")) masked.fill("_", opened.pop(), index + 1);
    else if (isQuote ? stretch[index + 1] !== " " : "([{“«".includes(mark)) opened.push(index);
  }
  return masked.join("");
}

/** A sign that touches a right-to-left word is that word's, as the hyphen of `ב-5` is. @param {string} masked @param {string} before @param {string} after */
function withoutTouchingSigns(masked, before, after) {
  let rest = masked;
  if (/[\p{L}\p{M}]$/u.test(before) && !/ـ$|(^|\s)و$/.test(before))
    rest = rest.replace(/^(?:-|[^\p{L}\p{N}_\s]*)/u, (signs) => CUT.repeat(signs.length));
  if (/\p{L}/u.test(after)) rest = rest.replace(/([^-+])[-/\\+=&|×]$/, `$1${CUT}`);
  return rest;
}

/** @param {string} stretch @param {string} masked @returns {Span[]} */
function terms(stretch, masked) {
  return [...masked.matchAll(/\S+/g)].flatMap(({ 0: word, index }) => {
    const opened = word.replace(/^(?:[,;:!?—–]|\.{3,})*/, "");
    const start = index + word.length - opened.length;
    let term = opened.replace(/[.,;:!?—–]+$/, "");
    if (!/^(?:[A-Za-z]{1,2}|[A-Z]\w*\d)-$/.test(term)) term = term.replace(/-+$/, "");
    const end = start + term.length;
    return TERM.test(stretch.slice(start, end)) ? [/** @type {Span} */ ([start, end])] : [];
  });
}

/** Whether the term at the start of `rest` belongs to `run`. @param {string} run @param {string} gap @param {string} rest @param {boolean} isQuotation */
function goesOn(run, gap, rest, isQuotation) {
  if (gap.includes(CUT)) return false;
  if (/\p{L}/u.test(run)) {
    if (isQuotation || OPERATOR.test(gap)) return true;
    const endsSentence = /(?:\w{3}|[\d+#_)])$/.test(run) && /^[.!?]\s/.test(gap);
    const isGloss = /^\([^()]*\)$/.test(run) && /^\p{L}/u.test(rest);
    return !endsSentence && !isGloss && !/^[:;]\s+[-+]?[\p{Nd}.,]+\s+$/u.test(gap + rest);
  }
  if (/^\s+[-–:/]\s+$/.test(gap)) return !NAME.test(rest);
  if (gap.trim()) return OPERATOR.test(gap);
  const hasMoreDigits = /(^|\s)\d{1,3}$/.test(run)
    ? /^\d{3}\b/.test(rest)
    : /^\+\d[\d ]*$/.test(run) && /^\d/.test(rest);
  return hasMoreDigits || UNIT.test(rest) || TOUCHING_OPERATOR.test(run.at(-1) + gap + rest[0]);
}

/** @param {string} text @returns {Span[]} */
export function leftToRightRuns(text) {
  return [...text.matchAll(STRETCH)].flatMap(({ 0: stretch, index }) => {
    const before = text.slice(Math.max(index - 2, 0), index);
    const masked = withoutTouchingSigns(grouped(stretch), before, text[index + stretch.length] ?? "");
    const isQuotation = (stretch.match(/(^|\s)\p{L}{2}/gu) ?? []).length > LONGEST_NAME_IN_WORDS;
    /** @type {Span[]} */
    const runs = [];
    for (const [start, end] of terms(stretch, masked)) {
      const run = runs.at(-1);
      if (run && goesOn(stretch.slice(...run), masked.slice(run[1], start), stretch.slice(start), isQuotation))
        run[1] = end;
      else runs.push([start, end]);
    }
    return runs.map(([start, end]) => /** @type {Span} */ ([index + start, index + end]));
  });
}
