// Calls a solution, with the argument types that its JSDoc comments give.
//
// Usage: driver.cjs SOURCE CLASS [METHOD]. With no method, the problem is a design problem. With an
// empty class, the method is a function.
"use strict";

const fs = require("fs");
const path = require("path");
const vm = require("vm");

const PLAIN_TYPE = /^(number|integer|double|string|character|boolean|void|any|\*|)$/i;
// LeetCode defines these for every solution, from packages that are not part of Node.
const PACKAGES = /^(_|(Min|Max)?PriorityQueue|Queue|Deque) is not defined$/;
// A list or a tree in a result is taken to have a cycle once it has more nodes than this.
const MOST_NODES = 5_000_000;

function ListNode(val = 0, next = null) {
  Object.assign(this, { val, next });
}

function TreeNode(val = 0, left = null, right = null) {
  Object.assign(this, { val, left, right });
}

function giveUp(code, why) {
  process.stderr.write(`\nharness: ${why}\n`);
  process.exit(code);
}

// The types in the comment that stands before a function's name.
function signatureOf(source, name) {
  const comments = source.matchAll(/\/\*\*((?:(?!\*\/)[^])*)\*\/\s*(?:var|let|const|function|[\w$]+\.prototype\.)?\s*([\w$]+)/g);
  const comment = [...comments].find((found) => found[2] === name)?.[1] ?? "";
  const types = (tag) => [...comment.matchAll(new RegExp(`@${tag} *\\{([^}]*)\\}`, "g"))].map((found) => found[1].trim());
  return { parameters: types("param"), result: types("returns?")[0] ?? "" };
}

function read(value, type) {
  if (PLAIN_TYPE.test(type.replaceAll("[]", ""))) return value;
  if (!/^(ListNode|TreeNode)(\[\])*$/.test(type)) giveUp(66, `the type \`${type}\` is not supported`);
  if (!Array.isArray(value)) giveUp(65, `expected an array at \`${JSON.stringify(value).slice(0, 20)}\``);
  if (type.endsWith("[]")) return value.map((item) => read(item, type.slice(0, -2)));
  if (type === "ListNode") return value.reduceRight((next, item) => new ListNode(item, next), null);
  const nodes = value.map((item) => (item === null ? null : new TreeNode(item)));
  let child = 1;
  for (const node of nodes.filter(Boolean)) [node.left, node.right] = [nodes[child++] ?? null, nodes[child++] ?? null];
  return nodes[0] ?? null;
}

function nodeValues(first, isList) {
  const nodes = [first];
  for (const node of nodes) {
    if (node) nodes.push(...(isList ? [node.next] : [node.left, node.right]));
    if (nodes.length > MOST_NODES) throw new RangeError("the result has a cycle");
  }
  while (nodes.length > 0 && !nodes.at(-1)) nodes.pop();
  return nodes.map((node) => node?.val ?? null);
}

function write(value, type) {
  if (type === "ListNode" || type === "TreeNode") return JSON.stringify(nodeValues(value, type === "ListNode"));
  if (Array.isArray(value) || ArrayBuffer.isView(value)) {
    return `[${Array.from(value, (item) => write(item, type.replace(/\[\]$/, ""))).join(",")}]`;
  }
  // LeetCode reads a result as its declared type, so it takes "1" for 1.
  if (typeof value === "bigint" || (type === "number" && /^-?(0|[1-9]\d*)$/.test(value))) return `${value}`;
  return JSON.stringify(value) ?? "null";
}

function readAll(values, callee, { parameters }) {
  if (values.length < callee.length || (parameters.length > 0 && values.length > Math.max(parameters.length, callee.length))) {
    giveUp(65, `expected ${callee.length} argument${callee.length === 1 ? "" : "s"}, got ${values.length}`);
  }
  return values.map((value, index) => read(value, parameters[index] ?? ""));
}

function call(target, callee, signature, values) {
  const given = readAll(values, callee, signature);
  const result = callee.apply(target, given);
  return signature.result === "void" ? write(given[0], signature.parameters[0] ?? "") : write(result, signature.result);
}

function design(Class, source, values) {
  const [names, lists] = values;
  if (values.length !== 2 || !Array.isArray(lists) || !lists.every(Array.isArray) || names.length !== lists.length) {
    giveUp(65, "expected the calls and a list of arguments for each");
  }
  const signatures = new Map([...new Set(names)].map((name) => [name, signatureOf(source, name)]));
  const target = new Class(...readAll(lists[0], Class, signatures.get(names[0])));
  const results = names.slice(1).map((name, index) => {
    if (typeof target[name] !== "function") giveUp(65, `call ${index + 2} (\`${name}\`): there is no such method`);
    const signature = signatures.get(name);
    const result = target[name](...readAll(lists[index + 1], target[name], signature));
    return signature.result === "void" ? "null" : write(result, signature.result);
  });
  return `[${["null", ...results].join(",")}]`;
}

function main() {
  const [file, className, method] = process.argv.slice(2);
  const print = process.stdout.write.bind(process.stdout);
  process.stdout.write = process.stderr.write.bind(process.stderr);
  const values = fs.readFileSync(0, "utf8").split("\n").filter(Boolean).map((line) => JSON.parse(line));
  const marked = path.join(__dirname, "marked");
  const source = fs.readFileSync(fs.existsSync(marked) ? marked : file, "utf8");
  Object.assign(globalThis, { ListNode, TreeNode, require: require("module").createRequire(file), module: { exports: {} } });
  try {
    const named = vm.runInThisContext(`${source}\n;${className || method}`, { filename: file });
    if (!method) return print(design(named, source, values) + "\n");
    const target = className ? new named() : undefined;
    print(call(target, target ? target[method] : named, signatureOf(source, method), values) + "\n");
  } catch (error) {
    if (error instanceof ReferenceError && PACKAGES.test(error.message)) {
      giveUp(66, `${error.message}: LeetCode's packages are not supported`);
    }
    throw error;
  }
}

main();
