// Node loads this before every script that the harness runs. It makes Node behave as on a judge, and
// reports which files the script reads, in the records that languages/README.md describes.
"use strict";

const fs = require("fs");
const Module = require("module");
const path = require("path");

// These are taken before `observe` wraps the functions of `fs`.
const { appendFileSync, existsSync, readFileSync, truncateSync } = fs;

function foldersAbove(file) {
  const folders = [];
  let current = file;
  while (current !== path.dirname(current)) {
    current = path.dirname(current);
    folders.push(current);
  }
  return folders;
}

// Calls `change` with a property's value, as soon as that exists. Node makes some properties only when
// they are first used, since that takes time.
function onFirstUse(owner, name, change) {
  const property = Object.getOwnPropertyDescriptor(owner, name);
  if (!property.get) {
    change(property.value);
    return;
  }
  let value;
  const get = () => {
    if (!value) {
      value = property.get.call(owner);
      change(value);
    }
    return value;
  };
  Object.defineProperty(owner, name, { ...property, get });
}

// ---- Behaving as on a judge ----

// The names that Node gives a plain script.
const SCRIPT_PARAMETERS = ["exports", "require", "module", "__filename", "__dirname"];

// Node does not wait for a full pipe, so `process.exit()` would drop whatever had not fitted. On a
// judge stdout is a file, where nothing is dropped.
function makeOutputBlocking() {
  for (const name of ["stdout", "stderr"]) {
    onFirstUse(process, name, (stream) => stream._handle?.setBlocking?.(true));
  }
}

// Lets a script on Windows use its standard streams by the names that they have on a judge.
function provideDevices() {
  const descriptors = new Map([
    ["/dev/stdin", 0],
    ["/dev/stdout", 1],
    ["/dev/stderr", 2],
  ]);
  for (const name of ["readFile", "readFileSync", "writeFileSync", "appendFileSync"]) {
    const original = fs[name];
    const withDevices = (file, ...rest) => original(descriptors.get(file) ?? file, ...rest);
    fs[name] = Object.assign(withDevices, original);
  }
  const { createReadStream, openSync } = fs;
  fs.openSync = (file, ...rest) => descriptors.get(file) ?? openSync(file, ...rest);
  fs.createReadStream = (file, ...rest) => (file === "/dev/stdin" ? process.stdin : createReadStream(file, ...rest));
}

// Solutions for BOJ often read `/dev/stdin` only if they find themselves on Linux. Node's own modules
// must still see the truth.
function pretendToBeLinux() {
  Object.defineProperty(process, "platform", {
    get() {
      // The lines of the stack are the error's name, this getter, and then its caller.
      const caller = new Error().stack.split("\n")[2];
      return /node:/.test(caller) ? "win32" : "linux";
    },
  });
}

// Whether a file of the user's is written as a plain script, though a `package.json` declares it an ES module.
function isScriptAmongModules(file) {
  if (!file?.endsWith(".js") || file.split(path.sep).includes("node_modules")) return false;
  const manifests = foldersAbove(file).map((folder) => path.join(folder, "package.json"));
  const manifest = manifests.find((candidate) => existsSync(candidate));
  if (manifest === undefined) return false;
  try {
    if (JSON.parse(readFileSync(manifest, "utf8")).type !== "module") return false;
    // This throws at the syntax of a module, such as `import`.
    require("vm").compileFunction(readFileSync(file, "utf8"), SCRIPT_PARAMETERS);
    return true;
  } catch {
    return false;
  }
}

// A judge has no `package.json`, so a plain script gets `require` there.
function runScriptsAsScripts() {
  const loadAsDeclared = Module._extensions[".js"];
  Module._extensions[".js"] = (module, file) => {
    if (!isScriptAmongModules(file)) return loadAsDeclared(module, file);
    return module._compile(readFileSync(file, "utf8"), file);
  };
  const runAsDeclared = Module.runMain;
  Module.runMain = (file = process.argv[1]) => {
    if (!isScriptAmongModules(file)) return runAsDeclared(file);
    return Module._load(file, null, true);
  };
}

makeOutputBlocking();
runScriptsAsScripts();
if (process.platform === "win32") {
  provideDevices();
  if (process.env.ONLINE_JUDGE) pretendToBeLinux();
}

// ---- Reporting what the script reads ----

const log = process.env.HARNESS_LOG;
delete process.env.HARNESS_LOG;
delete process.env.NODE_OPTIONS;

const LIST_MARK = "\x1e";
const PATH_SEPARATOR = "\x1f";
// What is in these folders belongs to one run, and is no part of the program.
const FOLDERS_OF_ONE_RUN = [process.cwd() + path.sep, "/dev/", "/proc/", "/sys/"];
// What `require` tries at the end of a name.
const MODULE_ENDINGS = ["", ".js", ".json", ".node"];
// With one of these modules, a script can read files in ways that are not watched here.
const UNWATCHED_MODULES = new Set(["child_process", "cluster", "worker_threads", "fs/promises"]);
// Matches `import(`, or else `import "NAME"` or `from "NAME"` with the name as its group.
const IMPORT = /\bimport\s*\(|\b(?:import|from)\s*["']([^"']*)/g;

const writtenRecords = new Set();
const reportedModules = new Set();

// Appends a record to the log, unless the same one is there already.
function report(kind, ...lists) {
  let record = kind;
  for (const paths of lists) {
    record += LIST_MARK + paths.join(PATH_SEPARATOR);
  }
  record += "\0";
  if (writtenRecords.has(record)) return;
  writtenRecords.add(record);
  try {
    appendFileSync(log, record);
  } catch {
    // The harness trusts nothing in a log that has been emptied.
    try {
      truncateSync(log);
    } catch {}
  }
}

// Whether a file is part of the program, and not of one run.
function isLasting(file) {
  if (typeof file !== "string" || !path.isAbsolute(file) || file === log) return false;
  // A checker's arguments are the case's files, which the harness knows.
  if (process.argv.includes(file, 2)) return false;
  return !FOLDERS_OF_ONE_RUN.some((folder) => (file + path.sep).startsWith(folder));
}

function pathOf(fileOrUrl) {
  return fileOrUrl instanceof URL ? require("url").fileURLToPath(fileOrUrl) : fileOrUrl;
}

function withoutNodePrefix(moduleName) {
  return moduleName.replace(/^node:/, "");
}

function reportFile(fileOrUrl) {
  const file = pathOf(fileOrUrl);
  if (isLasting(file)) report(existsSync(file) ? "read" : "absent", [file]);
}

function reportOpen(file, flags) {
  const isForWriting = /^[wa]/.test(flags);
  if (!isForWriting) reportFile(file);
}

// The log has no record for the list of a folder's files.
function reportListing(folder) {
  if (isLasting(pathOf(folder))) report("unknown");
}

function reportRequire(name) {
  if (UNWATCHED_MODULES.has(withoutNodePrefix(`${name}`))) report("unknown");
}

// Reports every file that `require(request)` could find in `folders`.
function reportSearch(request, folders) {
  const isAbsolute = path.isAbsolute(request);
  const stem = isAbsolute ? path.basename(request) : request;
  const names = MODULE_ENDINGS.flatMap((ending) => [stem + ending, `${stem}/index${ending}`]);
  names.push(`${stem}/package.json`);
  report("search", names, isAbsolute ? [path.dirname(request)] : folders);
}

// Reports a module's file, the `package.json` files that could govern it, and what it imports.
function reportModule(file) {
  if (reportedModules.has(file)) return;
  reportedModules.add(file);
  reportFile(file);
  report("search", ["package.json"], foldersAbove(file));
  if (/\.(json|node)$/.test(file)) return;
  for (const [, name] of readFileSync(file, "utf8").matchAll(IMPORT)) {
    reportImport(file, name);
  }
}

// `import` does not go through the functions that are watched here, so only Node's own modules are safe
// to import. `name` is undefined for `import(…)`.
function reportImport(importer, name) {
  if (name === undefined) {
    report("unknown");
    return;
  }
  const bareName = withoutNodePrefix(name);
  if (!Module.builtinModules.includes(bareName) || UNWATCHED_MODULES.has(bareName)) report("unknown");
  // No result is reused after that record, but `--watch` still follows the imported file.
  if (name.startsWith(".")) {
    const imported = path.resolve(path.dirname(importer), name);
    if (/\.[cm]?js$/.test(imported) && existsSync(imported)) reportModule(imported);
  }
}

// Has `reporter` called first, with the same arguments, whenever the method `name` is called.
function wrap(owner, name, reporter) {
  const original = owner[name];
  function wrapped(...values) {
    reporter(...values);
    return original.apply(this, values);
  }
  owner[name] = Object.assign(wrapped, original);
}

// Watches those functions of `fs` or `fs.promises` that read, and whose names have this suffix.
function wrapReaders(owner, suffix) {
  for (const name of ["readFile", "exists", "stat", "lstat", "access"]) {
    if (owner[name + suffix]) wrap(owner, name + suffix, reportFile);
  }
  for (const name of ["readdir", "opendir"]) {
    wrap(owner, name + suffix, reportListing);
  }
  wrap(owner, "open" + suffix, reportOpen);
}

// Installs all the reporters.
function observe() {
  report("started");
  const findPath = Module._findPath;
  Module._findPath = function (request, folders, ...rest) {
    reportSearch(request, folders ?? []);
    const found = findPath.call(this, request, folders, ...rest);
    if (found) reportModule(found);
    return found;
  };
  wrap(Module.prototype, "require", reportRequire);
  wrap(process, "dlopen", (_module, file) => reportFile(file));
  wrapReaders(fs, "");
  wrapReaders(fs, "Sync");
  onFirstUse(fs, "promises", (promises) => wrapReaders(promises, ""));
}

if (log) observe();
