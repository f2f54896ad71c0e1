// The warm server for Node; languages/README.md gives the protocol. Each run has a new context, with its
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

const LONGEST_REQUEST = 4096;
const LONGEST_OUTPUT = 1 << 20;
const STDIN = 0;
const STDOUT = 1;
const STDERR = 2;

const [node, , script, ...ownArguments] = process.argv;
// Every new context has the language's globals, such as `Math`, but not Node's, such as `setTimeout`.
const languageGlobals = vm.runInNewContext("Object.getOwnPropertyNames(globalThis)");
const nodeGlobals = Object.getOwnPropertyNames(globalThis).filter((name) => !languageGlobals.includes(name));
// The compiled scripts by their code, which all runs share.
const compiled = new Map();
let currentRun;

// Marks the current run as not clean, so that the harness repeats it in the ordinary way.
function refuse() {
  currentRun.end(1);
  throw new Error("this needs an ordinary run");
}

// A stand-in for the object `real`, with the members of `offered`. Reading any other member of `real`
// refuses the run.
function standIn(real, offered) {
  return new Proxy(offered, {
    get(_, name) {
      if (!(name in offered) && name in real) refuse();
      return offered[name];
    },
  });
}

// A stand-in that offers these functions of `real`. They are wrapped anew for each run, so that a run
// cannot leave a property on the real ones.
function standInWithFunctions(real, names) {
  const offered = {};
  for (const name of names) {
    offered[name] = (...values) => real[name](...values);
  }
  return standIn(real, offered);
}

// One run of the script, whose standard streams are buffers.
class Run {
  constructor(inputPath, runArguments) {
    this.unread = fs.readFileSync(inputPath);
    this.output = [];
    this.outputLength = 0;
    // The exit status, once the run has ended.
    this.status = undefined;
    this.modules = new Map();
    this.process = this.makeProcess([node, script, ...ownArguments, ...runArguments]);
    const globals = this.makeGlobals();
    this.context = vm.createContext(globals);
    globals.global = this.evaluate("globalThis");
  }

  // Sets the exit status. Whatever happens after the first call does not count.
  end(status) {
    this.status ??= status;
  }

  // Runs code in this run's context.
  evaluate(code, filename) {
    if (!compiled.has(code)) compiled.set(code, new vm.Script(code, { filename }));
    return compiled.get(code).runInContext(this.context);
  }

  // Takes up to `most` bytes from stdin.
  read(most = Infinity) {
    const piece = this.unread.subarray(0, most);
    this.unread = this.unread.subarray(piece.length);
    return piece;
  }

  // Like `fs.writeSync`, for whole texts and buffers. What is written to stderr is dropped.
  write(target, data, ...options) {
    const isPlainData = typeof data === "string" || Buffer.isBuffer(data);
    if (options.length > 0 || !isPlainData) refuse();
    const bytes = Buffer.from(data);
    if (target === STDERR) return bytes.length;
    if (target !== STDOUT && target !== "/dev/stdout") refuse();
    this.outputLength += bytes.length;
    if (this.outputLength > LONGEST_OUTPUT) refuse();
    if (this.status === undefined) this.output.push(bytes);
    return bytes.length;
  }

  // Using any of Node's globals but `process`, `console`, `Buffer` and `global` refuses the run.
  makeGlobals() {
    const globals = {
      process: this.process,
      console: this.makeConsole(),
      Buffer: standInWithFunctions(Buffer, ["from", "alloc", "allocUnsafe", "concat", "byteLength", "isBuffer"]),
    };
    for (const name of nodeGlobals) {
      if (name in globals || name === "global") continue;
      Object.defineProperty(globals, name, { get: refuse, configurable: true });
    }
    return globals;
  }

  makeConsole() {
    // The stream is looked up at each call, because the script may replace it.
    const print = (stream, values) => {
      this.process[stream].write(`${util.format(...values)}\n`);
    };
    return standIn(console, {
      log: (...values) => print("stdout", values),
      info: (...values) => print("stdout", values),
      error: (...values) => print("stderr", values),
      warn: (...values) => print("stderr", values),
    });
  }

  makeProcess(argv) {
    return standIn(process, {
      stdin: this.makeInputStream(),
      stdout: this.makeOutputStream(STDOUT),
      stderr: this.makeOutputStream(STDERR),
      argv,
      platform: process.platform,
      env: { ...process.env },
      exit: (status) => {
        this.end(status ?? this.process.exitCode ?? 0);
        // The error only unwinds the script, as the status is set already.
        throw new Error("exit");
      },
      exitCode: undefined,
    });
  }

  makeInputStream() {
    const stream = new Readable({
      read: () => {
        // Null ends the stream.
        stream.push(this.unread.length > 0 ? this.read() : null);
      },
    });
    stream.fd = STDIN;
    return stream;
  }

  makeOutputStream(fd) {
    const stream = new Writable({
      write: (data, _encoding, done) => {
        this.write(fd, data);
        done();
      },
    });
    stream.fd = fd;
    return stream;
  }

  makeFs() {
    const readFileSync = (file, options) => {
      if (file === STDIN || file === "/dev/stdin") {
        const encoding = options?.encoding ?? options;
        return typeof encoding === "string" ? this.read().toString(encoding) : this.read();
      }
      // Such a file would be the server's, and not the run's.
      if (/^\/(dev|proc)\//.test(file)) refuse();
      return fs.readFileSync(file, options);
    };
    const readSync = (fd, buffer, offset = 0, length = buffer.length - offset, position = null) => {
      if (fd !== STDIN || position !== null || !Buffer.isBuffer(buffer)) refuse();
      return this.read(length).copy(buffer, offset);
    };
    const writeSync = (...values) => this.write(...values);
    const existsSync = (file) => fs.existsSync(file);
    return standIn(fs, { readFileSync, readSync, writeSync, writeFileSync: writeSync, existsSync });
  }

  // The stand-in for one of Node's own modules. The driver of pasted solutions needs `vm` and `module`.
  makeBuiltInModule(name) {
    switch (name) {
      case "fs":
        return this.makeFs();
      case "readline":
        return standInWithFunctions(readline, ["createInterface"]);
      case "path":
        return standInWithFunctions(path, ["join", "resolve", "dirname", "basename"]);
      case "process":
        return this.process;
      case "vm":
        return standIn(vm, { runInThisContext: (code, { filename } = {}) => this.evaluate(code, filename) });
      case "module":
        return standIn(module.constructor, { createRequire: (file) => this.makeRequire(file) });
      default:
        return refuse();
    }
  }

  // The `require` of the module in `file`. It loads relative paths and some of Node's own modules.
  makeRequire(file) {
    const ownRequire = (request) => {
      const name = request.replace(/^node:/, "");
      if (name.startsWith(".")) return this.load(require.resolve(path.resolve(path.dirname(file), name)));
      if (!this.modules.has(name)) this.modules.set(name, { exports: this.makeBuiltInModule(name) });
      return this.modules.get(name).exports;
    };
    ownRequire.main = this.modules.get(script);
    return standIn(require, ownRequire);
  }

  // Runs a CommonJS file, unless this run has loaded it already, and returns its exports.
  load(file) {
    if (this.modules.has(file)) return this.modules.get(file).exports;
    if (!/\.c?js$/.test(file)) refuse();
    const ownModule = this.evaluate("({ exports: {} })");
    this.modules.set(file, ownModule);
    // A `#!` line is not allowed inside a function, so it becomes a comment.
    const source = fs.readFileSync(file, "utf8").replace(/^#!/, "//");
    const body = this.evaluate(`(function (exports, require, module, __filename, __dirname) {${source}\n})`, file);
    body.call(ownModule.exports, ownModule.exports, this.makeRequire(file), ownModule, file, path.dirname(file));
    return ownModule.exports;
  }
}

function sendReply() {
  currentRun.end(currentRun.process.exitCode ?? 0);
  const isClean = currentRun.status === 0;
  const text = Buffer.concat(isClean ? currentRun.output : []);
  const head = `${isClean ? 1 : 0} ${process.resourceUsage().maxRSS} ${text.length}\n`;
  fs.writeFileSync(STDOUT, Buffer.concat([Buffer.from(head), text]));
}

// Waits for a request and starts its run. After the reply it calls itself again, until stdin ends.
function serveNextRequest() {
  const request = Buffer.allocUnsafe(LONGEST_REQUEST);
  const length = fs.readSync(STDIN, request);
  if (length === 0) return;
  const [inputPath, ...runArguments] = request.toString("utf8", 0, length - 1).split("\t");
  currentRun = new Run(inputPath, runArguments);
  // A run has no timers and no real streams, so all that it starts is over before this is called.
  setImmediate(() => {
    sendReply();
    serveNextRequest();
  });
  process.nextTick(() => currentRun.load(script));
}

function onUncaughtError() {
  if (currentRun) {
    currentRun.end(1);
  } else {
    process.exit(1);
  }
}

process.on("uncaughtException", onUncaughtError);
process.on("unhandledRejection", onUncaughtError);
fs.writeSync(STDOUT, "ready\n");
serveNextRequest();
