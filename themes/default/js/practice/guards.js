/** Prepares a learner's JavaScript. Lines keep their numbers, so that errors point at the right one. */

import { importLibrary } from "./downloads.js";

const LOOPS = /^(While|DoWhile|For|ForIn|ForOf)Statement$/;
const FUNCTIONS = /^(FunctionDeclaration|FunctionExpression|ArrowFunctionExpression)$/;

/** @typedef {(source: string, form?: "script" | "body") => string} Prepare Throws acorn's SyntaxError. */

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
    visit(tree, true);

    let done = 0;
    let code = "";
    for (const [at, text] of insertions.sort((a, b) => a[0] - b[0])) {
      code += source.slice(done, at) + text;
      done = at;
    }
    code += source.slice(done);
    if (form === "body" || !awaits) return code;

    // A script cannot await, so it becomes a function, which hands its names on to the checks.
    const [scope] = parser.scopeStack;
    const names = new Set([...scope.var, ...scope.lexical, ...scope.functions]);
    const getters = [...names].map((name) => `get ${name}(){return ${name}}`).join();
    return `${hook}.wait((async()=>{${hook}.expose({${getters}});${code}\n})())`;
  };
}
