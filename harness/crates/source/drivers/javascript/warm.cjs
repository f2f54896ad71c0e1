// The warm server for Node; drivers/README.md gives the protocol. Each run has a new context, with its
// own globals and prototypes. It is given the part of Node that contest programs use, and a run that
// touches any other part is not clean.
//
// Usage: warm.cjs SCRIPT [ARGUMENT]...
"use strict";

const fs = require("fs");
const path = require("path");
const readline = require("readline");
const { Readable, Writable } = require("stream");
const util = require("util");
const vm = require("vm");

const LONGEST_OUTPUT = 1 << 20;
const [node, , script, ...ownArguments] = process.argv;
const ofTheLanguage = vm.runInNewContext("Object.getOwnPropertyNames(globalThis)");
const ofNode = Object.getOwnPropertyNames(globalThis).filter((name) => !ofTheLanguage.includes(name));
const compiled = new Map();
let current;

function compile(code, filename) {
  if (!compiled.has(code)) compiled.set(code, new vm.Script(code, { filename }));
  return compiled.get(code);
}

function refuse() {
  current.end(1);
  throw new Error("this needs an ordinary run");
}

// Stands in for `real`. What that has besides `given` is refused.
function partOf(real, given) {
  return new Proxy(given, { get: (_, name) => (name in given || !(name in real) ? given[name] : refuse()) });
}

// New functions, so that a run cannot leave anything on the real ones.
function callsOf(real, names) {
  return partOf(real, Object.fromEntries(names.split(" ").map((name) => [name, (...values) => real[name](...values)])));
}

class Run {
  constructor(inputPath, given) {
    this.unread = fs.readFileSync(inputPath);
    this.output = [];
    this.length = 0;
    this.status = undefined;
    this.modules = new Map();
    this.process = this.makeProcess([node, script, ...ownArguments, ...given]);
    const print = (stream) => (...values) => void this.process[stream].write(`${util.format(...values)}\n`);
    const globals = {
      process: this.process,
      console: partOf(console, { log: print("stdout"), info: print("stdout"), error: print("stderr"), warn: print("stderr") }),
      Buffer: callsOf(Buffer, "from alloc allocUnsafe concat byteLength isBuffer"),
    };
    for (const name of ofNode.filter((name) => !(name in globals) && name !== "global")) {
      Object.defineProperty(globals, name, { get: refuse, configurable: true });
    }
    this.context = vm.createContext(globals);
    globals.global = compile("globalThis").runInContext(this.context);
  }

  // Whatever happens after the first call does not count.
  end(status) {
    this.status ??= status;
  }

  read(most = Infinity) {
    const piece = this.unread.subarray(0, most);
    this.unread = this.unread.subarray(piece.length);
    return piece;
  }

  write(target, data, ...rest) {
    if (rest.length > 0 || (typeof data !== "string" && !Buffer.isBuffer(data))) refuse();
    const bytes = Buffer.from(data);
    if (target !== 1 && target !== "/dev/stdout") return target === 2 ? bytes.length : refuse();
    if ((this.length += bytes.length) > LONGEST_OUTPUT) refuse();
    if (this.status === undefined) this.output.push(bytes);
    return bytes.length;
  }

  makeProcess(argv) {
    const writable = (fd) => Object.assign(new Writable({ write: (data, _, done) => done(void this.write(fd, data)) }), { fd });
    const stdin = new Readable({ read: () => stdin.push(this.unread.length > 0 ? this.read() : null) });
    const exit = (status) => {
      this.end(status ?? this.process.exitCode ?? 0);
      throw new Error("exit");
    };
    const { platform, env } = process;
    const streams = { stdin: Object.assign(stdin, { fd: 0 }), stdout: writable(1), stderr: writable(2) };
    return partOf(process, { ...streams, argv, platform, env: { ...env }, exit, exitCode: undefined });
  }

  builtIn(name) {
    const readFileSync = (file, options) => {
      if (file !== 0 && file !== "/dev/stdin") return /^\/(dev|proc)\//.test(file) ? refuse() : fs.readFileSync(file, options);
      const encoding = options?.encoding ?? options;
      return typeof encoding === "string" ? this.read().toString(encoding) : this.read();
    };
    const readSync = (fd, buffer, offset = 0, length = buffer.length - offset, position = null) =>
      fd === 0 && position === null && Buffer.isBuffer(buffer) ? this.read(length).copy(buffer, offset) : refuse();
    const writeSync = (...values) => this.write(...values);
    switch (name) {
      case "fs":
        return partOf(fs, { readFileSync, readSync, writeSync, writeFileSync: writeSync, existsSync: (file) => fs.existsSync(file) });
      case "readline":
        return callsOf(readline, "createInterface");
      case "path":
        return callsOf(path, "join resolve dirname basename");
      case "process":
        return this.process;
      case "vm":
        return partOf(vm, { runInThisContext: (code, { filename } = {}) => compile(code, filename).runInContext(this.context) });
      case "module":
        return partOf(module.constructor, { createRequire: (file) => this.requireFrom(file) });
      default:
        return refuse();
    }
  }

  requireFrom(file) {
    const load = (request) => {
      const name = request.replace(/^node:/, "");
      if (name.startsWith(".")) return this.load(require.resolve(path.resolve(path.dirname(file), name)));
      if (!this.modules.has(name)) this.modules.set(name, { exports: this.builtIn(name) });
      return this.modules.get(name).exports;
    };
    return partOf(require, Object.assign(load, { main: this.modules.get(script) }));
  }

  load(file) {
    if (!this.modules.has(file)) {
      if (!/\.c?js$/.test(file)) refuse();
      const own = compile("({ exports: {} })").runInContext(this.context);
      this.modules.set(file, own);
      const code = `(function (exports, require, module, __filename, __dirname) {${fs.readFileSync(file, "utf8").replace(/^#!/, "//")}\n})`;
      compile(code, file).runInContext(this.context).call(own.exports, own.exports, this.requireFrom(file), own, file, path.dirname(file));
    }
    return this.modules.get(file).exports;
  }
}

function sendReply() {
  current.end(current.process.exitCode ?? 0);
  const text = Buffer.concat(current.status === 0 ? current.output : []);
  const head = `${Number(current.status === 0)} ${process.resourceUsage().maxRSS} ${text.length}\n`;
  fs.writeFileSync(1, Buffer.concat([Buffer.from(head), text]));
}

function serve() {
  const request = Buffer.allocUnsafe(4096);
  const length = fs.readSync(0, request);
  if (length === 0) return;
  const [inputPath, ...given] = request.toString("utf8", 0, length - 1).split("\t");
  current = new Run(inputPath, given);
  // A run has no timers and no real streams, so all that it starts is over before this is called.
  setImmediate(() => {
    sendReply();
    serve();
  });
  process.nextTick(() => current.load(script));
}

for (const event of ["uncaughtException", "unhandledRejection"]) process.on(event, () => (current ? current.end(1) : process.exit(1)));
fs.writeSync(1, "ready\n");
serve();
