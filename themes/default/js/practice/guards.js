/** Prepares a learner's JavaScript. Lines keep their numbers, so that errors point at the right one. */

import { importLibrary } from "./downloads.js";

const LOOPS = /^(While|DoWhile|For|ForIn|ForOf)Statement$/;
const FUNCTIONS = /^(FunctionDeclaration|FunctionExpression|ArrowFunctionExpression)$/;

const TIMERS = /^set(Timeout|Interval)$/;

/**
 * A `body` is a function's. A `block` shows its last expression. A `failing` script keeps its error to itself.
 * @typedef {"script" | "body" | "block" | "failing"} Form
 * @typedef {(source: string, form?: Form) => {code: string, names: string[]}} Prepare Throws acorn's SyntaxError.
 */

/** The last statement's expression, unless it is there only for what it does. @param {any} tree */
function shownExpression(tree) {
  const last = tree.body.at(-1);
  if (last?.type !== "ExpressionStatement") return undefined;
  const { expression } = last;
  const isForEffect = /^(Assignment|Update)/.test(expression.type) || TIMERS.test(expression.callee?.name);
  return isForEffect ? undefined : last;
}

/**
 * With `isGuarded`, every loop and function first calls `hook.guard()`, which throws once the page has been held up.
 * @param {string} hook @param {boolean} isGuarded @returns {Promise<Prepare>}
 */
export async function makePreparer(hook, isGuarded) {
  const { Parser } = await importLibrary("parser", "dist/acorn.mjs");
  const guard = `${hook}.guard()`;

  return (source, form = "script") => {
    const options = {
      ecmaVersion: "latest",
      allowAwaitOutsideFunction: true,
      allowReturnOutsideFunction: form === "body",
      allowHashBang: false,
    };
    const parser = new Parser(options, source);
    const tree = parser.parse();
    /** @type {[number, string][]} */
    const insertions = [];
    let awaits = false;

    /** @param {any} node @param {boolean} isTopLevel */
    function visit(node, isTopLevel) {
      const isFunction = FUNCTIONS.test(node.type);
      awaits ||= isTopLevel && (node.type === "AwaitExpression" || node.await === true);
      const body = isGuarded && (isFunction || LOOPS.test(node.type)) ? node.body : null;
      const isBlock = body?.type === "BlockStatement";
      if (isBlock) {
        const directive = body.body.findLast((/** @type {any} */ statement) => statement.directive);
        insertions.push([directive?.end ?? body.start + 1, `;${guard};`]);
      } else if (body) insertions.push([body.start, isFunction ? `(${guard},` : `{${guard};`]);
      for (const child of Object.values(node).flat()) {
        if (typeof child?.type === "string") visit(child, isTopLevel && !isFunction);
      }
      if (body && !isBlock) insertions.push([body.end, isFunction ? ")" : "}"]);
    }
    const shown = form === "block" && shownExpression(tree);
    if (shown) insertions.push([shown.start, `;${hook}.display((`]);
    visit(tree, true);
    if (shown) insertions.push([shown.end - Number(source[shown.end - 1] === ";"), "))"]);

    let done = 0;
    let code = "";
    for (const [at, text] of insertions.sort((a, b) => a[0] - b[0])) {
      code += source.slice(done, at) + text;
      done = at;
    }
    code += source.slice(done);
    const [scope] = parser.scopeStack;
    const names = [...new Set([...scope.var, ...scope.lexical, ...scope.functions])];
    if (form === "body" || (!awaits && form !== "failing")) return { code, names };

    // A script can neither await nor catch its own error, so it becomes a function, which hands its names on.
    const accessors = names.map((name) => `get ${name}(){return ${name}},set ${name}(${hook}){${name}=${hook}}`);
    const caught = form === "failing" ? ".catch(()=>{})" : "";
    return { code: `${hook}.wait((async()=>{${hook}.expose({${accessors}});${code}\n})()${caught})`, names };
  };
}
