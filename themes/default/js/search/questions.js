/** The words that make a query a question. A page that answers "what is lasso" need not hold "what". */

import { fold } from "./fold.js";

/** @param {string[]} lines */
const folded = (lines) => new Set(lines.join(" ").split(" ").map(fold));

const ASKING = folded([
  "what what's how why when which where who",
  "ما ماذا كيف لماذا متى أين هل",
  "какво как защо кога къде кой коя кое что почему зачем когда где",
  "چیست چه چگونه چطور چرا کیا کیسے کیوں",
  "מה מהו מהי איך כיצד למה מתי",
  "qué cómo cuándo cuál quoi qu'est comment pourquoi quand quel quelle",
  "was wie warum wann welche nedir nasıl neden",
  "क्या कैसे क्यों 무엇 무엇인가 무엇인가요 어떻게 왜",
]);

// These are left out only beside a word above: `is` and `do` are also keywords.
const HELPING = folded([
  "is are a an the do does i to can should mean",
  "هو هي معنى يعني",
  "е са се да такое это",
  "است ہے זה זו",
  "es el la un una é o ce le les est ist sind der die das ein eine है",
]);

/** The words that a page must hold. @param {string[]} words */
export function subjectOf(words) {
  if (!words.some((word) => ASKING.has(fold(word)))) return words;
  const subject = words.filter((word) => !ASKING.has(fold(word)) && !HELPING.has(fold(word)));
  return subject.length ? subject : words;
}

// Chinese in both scripts, Japanese, Thai and Khmer ask inside a run of letters. Longer phrases come first.
const ASKING_IN_A_RUN =
  /[是为為]?[什甚][么麼](?:是|叫做|叫|意思)?|如何|怎[么麼][样樣]?|怎[样樣]|何[为為谓謂]|[请請][问問]|[有是]?哪些|[吗嗎呢]$|とは何.*|って何.*|คืออะไร|อย่างไร|ជាអ្វី|^តើ/;

/** What lies around the question's phrases. @param {string} run */
export function subjectsInRun(run) {
  const subjects = run.split(ASKING_IN_A_RUN).filter(fold);
  return subjects.length ? subjects : [run];
}
