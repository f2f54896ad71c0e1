// Node loads this before every script that the harness runs. It keeps output from being lost, and
// reports which files the script reads, in the records that drivers/README.md describes.
"use strict";

const fs = require("fs");
const Module = require("module");
const path = require("path");

// Node does not wait for a full pipe, so `process.exit()` would drop whatever had not fitted. On a
// judge stdout is a file, where nothing is dropped.
for (const name of ["stdout", "stderr"]) onFirstUse(process, name, (stream) => stream._handle?.setBlocking?.(true));

// Solutions for BOJ read `/dev/stdin`, often only if they find themselves on Linux.
if (process.platform === "win32") {
  const DEVICES = new Map([["/dev/stdin", 0], ["/dev/stdout", 1], ["/dev/stderr", 2]]);
  for (const name of ["readFile", "readFileSync", "writeFileSync", "appendFileSync"]) {
    const original = fs[name];
    fs[name] = Object.assign((file, ...rest) => original(DEVICES.get(file) ?? file, ...rest), original);
  }
  const { createReadStream, openSync } = fs;
  fs.openSync = (file, ...rest) => DEVICES.get(file) ?? openSync(file, ...rest);
  fs.createReadStream = (file, ...rest) => (file === "/dev/stdin" ? process.stdin : createReadStream(file, ...rest));
  // Node's own modules must still see the truth.
  const isAskedByNode = () => /node:/.test(new Error().stack.split("\n")[3]);
  if (process.env.ONLINE_JUDGE) Object.defineProperty(process, "platform", { get: () => (isAskedByNode() ? "win32" : "linux") });
}

// Node makes some properties only when they are first used, since that takes time.
function onFirstUse(owner, name, change) {
  const property = Object.getOwnPropertyDescriptor(owner, name);
  if (!property.get) return change(property.value);
  let value;
  const get = () => {
    if (!value) change((value = property.get.call(owner)));
    return value;
  };
  Object.defineProperty(owner, name, { ...property, get });
}

const log = process.env.HARNESS_LOG;
delete process.env.HARNESS_LOG;
delete process.env.NODE_OPTIONS;
const { appendFileSync, existsSync, readFileSync, truncateSync } = fs;
const written = new Set();
const modules = new Set();
// What is in these folders belongs to one run, and is no part of the program.
const PASSING = [process.cwd() + path.sep, "/dev/", "/proc/", "/sys/"];
const ENDINGS = ["", ".js", ".json", ".node"];
const UNSEEN = new Set(["child_process", "cluster", "worker_threads", "fs/promises"]);

function report(kind, ...lists) {
  const record = [kind, ...lists.map((list) => list.join("\x1f"))].join("\x1e") + "\0";
  if (written.has(record)) return;
  written.add(record);
  try {
    appendFileSync(log, record);
  } catch {
    // The harness trusts nothing in a log that has been emptied.
    try {
      truncateSync(log);
    } catch {}
  }
}

// Whether a file is part of the program, and not of one run. A checker's arguments are the case's
// files, which the harness knows.
function isLasting(file) {
  if (typeof file !== "string" || !path.isAbsolute(file) || file === log) return false;
  return !process.argv.includes(file, 2) && !PASSING.some((folder) => (file + path.sep).startsWith(folder));
}

const pathOf = (file) => (file instanceof URL ? require("url").fileURLToPath(file) : file);

function reportFile(file) {
  if (isLasting((file = pathOf(file)))) report(existsSync(file) ? "read" : "absent", [file]);
}

// `import` does not go through the hooks below, so it is safe only for Node's own modules.
function reportModule(file) {
  if (modules.has(file)) return;
  modules.add(file);
  reportFile(file);
  const folders = [];
  for (let above = file; above !== path.dirname(above); ) folders.push((above = path.dirname(above)));
  report("search", ["package.json"], folders);
  if (!/\.(json|node)$/.test(file)) {
    const imports = readFileSync(file, "utf8").matchAll(/\bimport\s*\(|\b(?:import|from)\s*["']([^"']*)/g);
    for (const [, name] of imports) {
      reportImport(name?.replace(/^node:/, ""));
      // Nothing is reused then, but `--watch` still follows the file.
      const imported = name?.startsWith(".") && path.resolve(path.dirname(file), name);
      if (/\.[cm]?js$/.test(imported) && existsSync(imported)) reportModule(imported);
    }
  }
}

function reportImport(name) {
  if (!Module.builtinModules.includes(name) || UNSEEN.has(name)) report("unknown");
}

function wrap(owner, name, before) {
  const original = owner[name];
  owner[name] = Object.assign(function (...values) {
    before(...values);
    return original.apply(this, values);
  }, original);
}

function observe() {
  report("started");
  const findPath = Module._findPath;
  Module._findPath = function (request, folders, ...rest) {
    const isAbsolute = path.isAbsolute(request);
    const stem = isAbsolute ? path.basename(request) : request;
    const names = ENDINGS.flatMap((end) => [stem + end, `${stem}/index${end}`]);
    report("search", [...names, `${stem}/package.json`], isAbsolute ? [path.dirname(request)] : (folders ?? []));
    const found = findPath.call(this, request, folders, ...rest);
    if (found) reportModule(found);
    return found;
  };
  wrap(Module.prototype, "require", (name) => UNSEEN.has(`${name}`.replace(/^node:/, "")) && report("unknown"));
  const reportOpen = (file, flags) => /^[wa]/.test(flags) || reportFile(file);
  const wrapReaders = (owner, ending) => {
    for (const name of ["readFile", "exists", "stat", "lstat", "access"]) {
      if (owner[name + ending]) wrap(owner, name + ending, reportFile);
    }
    for (const name of ["readdir", "opendir"]) {
      wrap(owner, name + ending, (folder) => isLasting(pathOf(folder)) && report("unknown"));
    }
    wrap(owner, "open" + ending, reportOpen);
  };
  wrapReaders(fs, "");
  wrapReaders(fs, "Sync");
  onFirstUse(fs, "promises", (promises) => wrapReaders(promises, ""));
}

if (log) observe();
