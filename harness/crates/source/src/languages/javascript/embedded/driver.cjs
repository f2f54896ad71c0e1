// Makes the calls that the harness asks for, in the format that languages/README.md gives.
//
// Usage: driver.cjs SOURCE EXPRESSION. After the source has run, the expression gives an object of
// the functions and classes by their names. TypeScript calls `drive` with such an object instead.
"use strict";

const fs = require("fs");
const path = require("path");
const vm = require("vm");

// The exit codes for a case that does not fit the signature, and for something that is not supported.
const BAD_CASE = 65;
const UNSUPPORTED = 66;

// What hidden functions and APIs answer from.
const hidden = [];

// Exits with a last line on stderr from which the harness reads the cause.
function giveUp(code, why) {
  process.stderr.write(`\nharness: ${why}\n`);
  process.exit(code);
}

// Reads and writes values, with a number in the place of each node.
class Nodes {
  // Makes the nodes that lines 2 to 4 of the input describe. `classNamed` finds a class by its name.
  constructor(classNamed, classes, indices, values) {
    // A kind is the name of a class of nodes, with the names of its fields.
    this.kinds = [];
    for (const cell of classes.split("\t")) {
      if (cell === "") continue;
      const [name, ...fields] = cell.split(" ");
      this.kinds.push({ name, fields });
    }
    this.kindByNumber = JSON.parse(indices).map((index) => this.kinds[index]);
    this.givenNodes = this.kindByNumber.map((kind) => {
      const NodeClass = classNamed(kind.name);
      return new NodeClass();
    });
    this.numberByNode = new Map(this.givenNodes.map((node, number) => [node, number]));
    // The nodes that were written since the last rows.
    this.pending = new Set();

    const fieldValues = this.read(values).values();
    this.givenNodes.forEach((node, number) => {
      for (const field of this.kindByNumber[number].fields) {
        node[field] = fieldValues.next().value;
      }
    });
  }

  // Reads cells that are separated by tabs or commas into an array.
  read(cells) {
    const values = JSON.parse(`[${cells.replaceAll("\t", ",")}]`);
    return cells.includes('{"@"') ? this.resolveReferences(values) : values;
  }

  // Turns `{"@": 3}` into node 3, also within arrays.
  resolveReferences(value) {
    if (Array.isArray(value)) return value.map((item) => this.resolveReferences(item));
    return this.givenNodes[value?.["@"]] ?? value;
  }

  // Returns a value as JSON. Any iterable becomes an array, and a node becomes a reference.
  write(value) {
    if (typeof value === "number" || typeof value === "bigint") return `${value}`;
    if (typeof value !== "object" || value === null) return JSON.stringify(value) ?? "null";
    if (!this.numberByNode.has(value)) {
      const ownKind = this.kinds.find((kind) => kind.name === value.constructor?.name);
      if (!ownKind && Symbol.iterator in value) {
        const items = Array.from(value, (item) => this.write(item));
        return `[${items.join(",")}]`;
      }
      const kind = ownKind ?? this.kindWithMostFieldsOf(value);
      if (!kind) return JSON.stringify(value);
      this.numberByNode.set(value, this.kindByNumber.length);
      this.kindByNumber.push(kind);
    }
    this.pending.add(value);
    return `{"@":${this.numberByNode.get(value)}}`;
  }

  // A solution may make a node as an object literal, or from a class of its own. Returns null if the
  // object has no field of any kind.
  kindWithMostFieldsOf(object) {
    let best = null;
    let mostFields = 0;
    for (const kind of this.kinds) {
      const count = kind.fields.filter((field) => field in object).length;
      if (count > mostFields) {
        best = kind;
        mostFields = count;
      }
    }
    return best;
  }

  // Writes the pending nodes, and all that they lead to.
  rows() {
    const rows = [];
    // The set grows during the loop, as fields refer to further nodes.
    for (const node of this.pending) {
      const number = this.numberByNode.get(node);
      const { name, fields } = this.kindByNumber[number];
      const cells = [number, `"${name}"`];
      for (const field of fields) {
        cells.push(this.write(node[field]));
      }
      rows.push(`[${cells.join(",")}]`);
    }
    this.pending.clear();
    return rows.length > 0 ? `[${rows.join(",")}]` : "";
  }
}

// Makes the call on each line, and returns the lines of results. `callees` has the solution's functions
// by their names, or its class by the empty name.
function makeCalls(callees, nodes, lines) {
  let target = callees;
  let lastResult = "";
  let output = "";
  let index = 0;
  while (index < lines.length) {
    const [name, flags, ...cells] = lines[index].split("\t");
    const args = nodes.read(cells[0] === "$" ? lastResult : cells.join(","));
    const callee = name === "" ? callees[""] : target[name];
    if (typeof callee !== "function") giveUp(BAD_CASE, "there is no such method");
    let result;
    if (name === "") {
      target = new callee(...args);
      result = target;
    } else {
      result = target[name](...args);
    }

    const stopsUnlessTrue = flags.includes("w");
    let resultCell = "";
    if (flags.includes("r")) {
      resultCell = nodes.write(stopsUnlessTrue ? Boolean(result) : result);
      lastResult = resultCell;
    }
    const argumentCell = flags.includes("e") ? nodes.write(args[0]) : "";
    output += `${resultCell}\t${argumentCell}\t${nodes.rows()}\n`;

    if (stopsUnlessTrue && !result) break;
    const goesBack = flags.includes("a");
    index += goesBack ? -1 : 1;
  }
  return output;
}

// Reads the input, defines LeetCode's globals, and makes the calls on what `loadSolution` returns.
function drive(loadSolution) {
  // Only results go to the original stdout. What the solution prints goes to stderr.
  const printResults = process.stdout.write.bind(process.stdout);
  process.stdout.write = process.stderr.write.bind(process.stderr);

  const [hiddenRows, classes, indices, values, ...calls] = fs.readFileSync(0, "utf8").split("\n").slice(0, -1);
  for (const row of JSON.parse(hiddenRows)) {
    hidden.push(row);
  }
  const provided = require("./provided.cjs");
  Object.defineProperties(globalThis, Object.getOwnPropertyDescriptors(provided));

  const callees = loadSolution();
  const nodes = new Nodes((name) => callees[name] ?? provided[name], classes, indices, values);
  printResults(makeCalls(callees, nodes, calls));
}

function main() {
  const [file, expression] = process.argv.slice(2);
  // If only part of the source is to be judged, the harness has put that part in this file.
  const marked = path.join(__dirname, "marked");
  const source = fs.readFileSync(fs.existsSync(marked) ? marked : file, "utf8");
  // The source runs as a script, but may use these as if it were a module.
  globalThis.require = require("module").createRequire(file);
  globalThis.module = { exports: {} };
  drive(() => vm.runInThisContext(`${source}\n;${expression}`, { filename: file }));
}

// This comes before `main`, because provided.cjs requires this module while that runs.
module.exports = { UNSUPPORTED, drive, giveUp, hidden };

if (require.main === module) main();
