// Makes the calls that the harness asks for, in the format that drivers/README.md gives.
//
// Usage: driver.cjs SOURCE EXPRESSION. After the source has run, the expression gives an object of
// the functions and classes by their names. TypeScript calls `drive` with such an object instead.
"use strict";

const fs = require("fs");
const path = require("path");
const vm = require("vm");

const hidden = [];

function giveUp(code, why) {
  process.stderr.write(`\nharness: ${why}\n`);
  process.exit(code);
}

// Reads and writes values, with a number in the place of each node.
class Nodes {
  constructor(classNamed, classes, indices, values) {
    const described = classes.split("\t").filter(Boolean).map((cell) => cell.split(" "));
    this.classes = described.map(([name, ...fields]) => ({ name, fields }));
    this.kinds = JSON.parse(indices).map((index) => this.classes[index]);
    this.objects = this.kinds.map(({ name }) => new (classNamed(name))());
    this.numbers = new Map(this.objects.map((node, number) => [node, number]));
    this.pending = new Set();
    const unset = this.read(values).values();
    this.objects.forEach((node, number) => this.kinds[number].fields.forEach((field) => (node[field] = unset.next().value)));
  }

  read(cells) {
    const link = (value) => (Array.isArray(value) ? value.map(link) : (this.objects[value?.["@"]] ?? value));
    const values = JSON.parse(`[${cells.replaceAll("\t", ",")}]`);
    return cells.includes('{"@"') ? link(values) : values;
  }

  write(value) {
    if (typeof value === "number" || typeof value === "bigint") return `${value}`;
    if (typeof value !== "object" || value === null) return JSON.stringify(value) ?? "null";
    if (!this.numbers.has(value)) {
      const named = this.classes.find(({ name }) => name === value.constructor?.name);
      if (!named && Symbol.iterator in value) return `[${Array.from(value, (item) => this.write(item)).join(",")}]`;
      // A solution may make a node as an object literal, or from a class of its own.
      const score = ({ fields }) => fields.filter((field) => field in value).length;
      const kind = named ?? this.classes.filter(score).sort((a, b) => score(b) - score(a))[0];
      if (!kind) return JSON.stringify(value);
      this.numbers.set(value, this.kinds.push(kind) - 1);
    }
    this.pending.add(value);
    return `{"@":${this.numbers.get(value)}}`;
  }

  // The nodes that were written since the last time, and all that they lead to.
  rows() {
    const rows = [];
    for (const node of this.pending) {
      const number = this.numbers.get(node);
      const { name, fields } = this.kinds[number];
      rows.push(`[${[number, `"${name}"`, ...fields.map((field) => this.write(node[field]))].join(",")}]`);
    }
    this.pending.clear();
    return rows.length > 0 ? `[${rows.join(",")}]` : "";
  }
}

function drive(load) {
  const print = process.stdout.write.bind(process.stdout);
  process.stdout.write = process.stderr.write.bind(process.stderr);
  const [known, classes, indices, values, ...lines] = fs.readFileSync(0, "utf8").split("\n").slice(0, -1);
  JSON.parse(known).forEach((row) => hidden.push(row));
  const provided = require("./provided.cjs");
  Object.defineProperties(globalThis, Object.getOwnPropertyDescriptors(provided));
  const named = load();
  const nodes = new Nodes((name) => named[name] ?? provided[name], classes, indices, values);
  let [target, written, out] = [named, "", ""];
  for (let index = 0; index < lines.length; index++) {
    const [name, flags, ...cells] = lines[index].split("\t");
    const given = nodes.read(cells[0] === "$" ? written : cells.join(","));
    if (typeof (name ? target[name] : named[""]) !== "function") giveUp(65, "there is no such method");
    const result = name ? target[name](...given) : (target = new named[""](...given));
    if (flags.includes("r")) out += written = nodes.write(flags.includes("w") ? Boolean(result) : result);
    out += `\t${flags.includes("e") ? nodes.write(given[0]) : ""}\t${nodes.rows()}\n`;
    if (flags.includes("w") && !result) break;
    if (flags.includes("a")) index -= 2;
  }
  print(out);
}

module.exports = { drive, giveUp, hidden };

if (require.main === module) {
  const [file, expression] = process.argv.slice(2);
  const marked = path.join(__dirname, "marked");
  const source = fs.readFileSync(fs.existsSync(marked) ? marked : file, "utf8");
  Object.assign(globalThis, { require: require("module").createRequire(file), module: { exports: {} } });
  drive(() => vm.runInThisContext(`${source}\n;${expression}`, { filename: file }));
}
