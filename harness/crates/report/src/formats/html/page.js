"use strict";
const [heading, kind, data] = JSON.parse(document.getElementById("data").textContent);
const main = document.querySelector("main");
// Rows are drawn this many at a time, which keeps any number of cases quick.
const PAGE = 200;
const NEAR_LIMIT = 0.8;

/** An element. Children that are not nodes become text, never markup. */
function make(tag, attributes, ...children) {
  const isSvg = ["svg", "line", "text", "polyline", "circle"].includes(tag);
  const node = document.createElementNS(`http://www.w3.org/${isSvg ? "2000/svg" : "1999/xhtml"}`, tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node[name] = value;
    else node.setAttribute(name, value);
  }
  node.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return node;
}

const trimmed = (number) => Number(number.toPrecision(3));
const time = (ms) => (ms < 1000 ? `${trimmed(ms)} ms` : `${trimmed(ms / 1000)} s`);
const size = (kib) => `${trimmed(kib / 1024)} MB`;
const faint = (text) => text && make("div", { class: "faint" }, text);
const badge = (verdict, isGood) => make("span", { class: ["SKIP", "RAN"].includes(verdict) ? "near" : isGood ? "good" : "bad" }, verdict);
const worst = (solution, key) => solution.cases.reduce((most, result) => Math.max(most, result[key]), 0);

const hasNoVerdict = (solution) => !solution.cases.length && solution.unanswered.length > 0;

const outOf = (score, most) => `${score ?? "?"}${most == null ? "" : `/${most}`}`;
const shortName = (group) => group.replace(/^secret\//, "");

/** Points, coloured by whether they are all, some or none of the most that there are. */
function pointsBadge(score, most, verdict) {
  const isFull = most == null || most === 0 ? verdict === "AC" : score >= most;
  return make("span", { class: isFull ? "good" : score > 0 || score === null ? "near" : "bad" }, String(score ?? "?"));
}

function expectation({ expected, unmet, unsolved }) {
  const isOfVerdicts = expected.join() !== "AC" && expected.length < 6;
  return unsolved ? "unsolved" : unmet ?? (isOfVerdicts && `expected ${expected.join(" or ")}`);
}

function meter(used, limit, show) {
  const share = used / limit;
  const fill = make("div", { class: `fill ${share > 1 ? "bad" : share > NEAR_LIMIT ? "near" : "good"}`, style: `width:${Math.min(100, share * 100)}%` });
  return make("div", { class: "meter", title: `${show(used)} of ${show(limit)}` }, show(used), make("div", { class: "track" }, fill));
}

/** Draws the first items into `parent`, and gives a button that draws more. */
function paged(parent, items, draw) {
  let drawn = 0;
  const more = make("button", { class: "more", onclick: () => {
    parent.append(...items.slice(drawn, (drawn += PAGE)).map(draw));
    more.textContent = `Show more (${items.length - drawn} left)`;
    more.hidden = drawn >= items.length;
  } });
  more.onclick();
  return more;
}

function table(headers, items, cellsOf, attributes = {}) {
  const body = make("tbody", {});
  const more = paged(body, items, (item) => make("tr", {}, cellsOf(item).map((cell) => make("td", {}, cell))));
  return [make("div", { class: "scroll" }, make("table", attributes, make("thead", {}, make("tr", {}, headers)), body)), more];
}

function rowsOf(problem, index) {
  const rows = problem.solutions.map((solution) => ({
    index, problem, solution, verdict: hasNoVerdict(solution) ? "RAN" : solution.verdict, ok: solution.ok,
    name: solution.name === problem.name.replaceAll("/", "-") ? problem.name : `${problem.name} ${solution.name}`,
    note: [solution.score != null && `${outOf(solution.score, solution.max_score)} points`, expectation(solution)].filter(Boolean).join(", "),
    passed: solution.cases.filter((result) => result.verdict === "AC").length,
    time: worst(solution, "cpu_ms"), memory: worst(solution, "memory_kib"),
  }));
  const note = problem.error ?? problem.skipped;
  const own = { index, problem, name: problem.name, verdict: problem.error ? "ERR" : "SKIP", ok: !problem.error, note, passed: -1, time: -1, memory: -1 };
  return note === null ? rows : [...rows, own];
}

const view = { text: "", verdict: "all", key: "verdict", direction: 1 };

function overview() {
  const rows = data.problems.flatMap(rowsOf);
  const list = make("div", {});
  const words = new Intl.Collator(undefined, { numeric: true });
  const order = (a, b) =>
    view.key === "name" ? words.compare(a.name, b.name) : view.key === "verdict" ? a.ok - b.ok || words.compare(a.verdict, b.verdict) : b[view.key] - a[view.key];
  const header = ([key, title]) => {
    const direction = (view.direction > 0) === ["name", "verdict"].includes(key) ? "ascending" : "descending";
    const onclick = () => change({ key, direction: view.key === key ? -view.direction : 1 });
    return make("th", { "aria-sort": view.key === key ? direction : "none" }, make("button", { onclick }, title));
  };
  const cells = ({ index, name, note, verdict, ok, solution, ...row }) => [
    badge(verdict, ok),
    make("div", { class: "name" }, make("a", { href: `#${index}` }, name), faint(note)),
    ...(solution?.cases.length
      ? [`${row.passed}/${solution.cases.length}`, meter(row.time, solution.time_limit_ms, time), meter(row.memory, solution.memory_limit_kib, size)]
      : ["", "", ""]),
  ];
  function change(changes) {
    Object.assign(view, changes);
    const matches = (row) => [row.verdict, "all", !row.ok && "failing"].includes(view.verdict) && row.name.toLowerCase().includes(view.text.toLowerCase());
    const shown = rows.filter(matches).sort((a, b) => view.direction * order(a, b));
    const headers = Object.entries({ verdict: "Verdict", name: "Solution", passed: "Passed", time: "Time", memory: "Memory" }).map(header);
    list.replaceChildren(...(shown.length ? table(headers, shown, cells) : [faint("Nothing matches.")]));
  }
  const options = ["all", "failing", ...new Set(rows.map((row) => row.verdict))].map((name) => make("option", name === view.verdict ? { selected: "" } : {}, name));
  change({});
  return [
    make("h1", {}, heading),
    data.errors.map((error) => make("pre", { class: "output" }, error)),
    make("div", { class: "controls" },
      make("input", { type: "search", placeholder: "Filter by name", "aria-label": "Filter by name", value: view.text, oninput: (event) => change({ text: event.target.value }) }),
      make("select", { "aria-label": "Filter by verdict", onchange: (event) => change({ verdict: event.target.value }) }, options)),
    list,
  ];
}

function evidence({ solution, result }, position) {
  const details = result.details ?? {};
  const block = (title, lines) => lines?.length > 0 && [faint(title), make("pre", {}, lines.map((line) => [line, "\n"]))];
  const signs = { both: " ", answer: "-", output: "+" };
  return make("details", position < 3 ? { open: "" } : {},
    make("summary", {}, badge(result.verdict, solution.ok), ` ${solution.name}, case ${result.name}: ${result.message ?? ""}`),
    block("input", details.input),
    details.test_case && block(`wrong on ${details.test_case.is_certain ? "test case" : "row"} ${details.test_case.number} of ${details.test_case.count}`, details.test_case.input),
    block("diff (- answer, + output)", details.diff?.map(({ side, text }) => make("span", { class: side }, `${signs[side]} ${text}`))),
    block("output", details.output), block("answer", details.answer),
    block("dialogue (> from the solution, < to it)", details.transcript), block("stderr", details.stderr), faint(details.hint));
}

/** A row for each solution, and a column for each subtask. */
function scoreGrid(solutions) {
  const scored = solutions.filter((solution) => solution.score != null || solution.groups);
  const groups = scored.find((solution) => solution.groups)?.groups ?? [];
  const header = (name, most) => make("th", {}, name, faint(most != null && `of ${most}`));
  const headers = [header("Solution"), groups.map((group) => header(shortName(group.name), group.max_score)), header("Score", scored.find((it) => it.max_score != null)?.max_score)];
  const cell = (group) => group && [pointsBadge(group.score, group.max_score, group.verdict), faint(group.blocked_by ? `needs ${shortName(group.blocked_by)}` : group.verdict)];
  const cells = (solution) => [
    make("div", { class: "name" }, solution.name, faint(solution.unmet)),
    ...groups.map(({ name }) => cell(solution.groups?.find((group) => group.name === name))),
    solution.score != null && pointsBadge(solution.score, solution.max_score, solution.verdict),
  ];
  return scored.length > 0 && [make("h2", {}, "Scores"), ...table(headers, scored, cells, { class: "scores" })];
}

function problemPage(problem, headroom) {
  const judged = problem.solutions.filter((solution) => solution.cases.length);
  const byName = judged.map((solution) => new Map(solution.cases.map((result) => [result.name, result])));
  const names = [...new Set(byName.flatMap((results) => [...results.keys()]))];
  const cell = (result, solution) => result && make("div", { class: "cell", title: result.cached ? "reused from an earlier run" : "" },
    badge(result.verdict + (result.cached ? "*" : ""), result.verdict === "AC"),
    meter(result.cpu_ms, solution.time_limit_ms, time), meter(result.memory_kib, solution.memory_limit_kib, size));
  const headers = [make("th", {}, "Case"), judged.map((solution) => make("th", {}, badge(solution.verdict, solution.ok), ` ${solution.name}`))];
  const unanswered = problem.solutions.flatMap((solution) => solution.unanswered.map((result) => ({ solution, result })));
  const outputs = make("div", {});
  const output = ({ solution, result }) => make("div", {},
    badge("RAN"), ` ${solution.name}, case ${result.name}`, faint(result.message), make("pre", {}, result.output.join("\n")));
  const failures = judged.filter((solution) => !solution.unsolved).flatMap((solution) => solution.cases.filter((result) => result.verdict !== "AC").map((result) => ({ solution, result })));
  const explained = make("div", {});
  const isLink = /^https?:\/\//.test(problem.url ?? "");
  return [
    make("a", { href: "#" }, "← All problems"),
    make("h1", {}, problem.name, problem.title && `: ${problem.title}`),
    make("p", { class: "faint" }, `${time(problem.time_limit_ms)}, ${size(problem.memory_limit_kib)} `, isLink && make("a", { href: problem.url, rel: "noreferrer" }, "statement")),
    problem.helpers.length > 0 && make("p", { class: "faint" }, problem.helpers.map(({ role, name }) => `${role} ${name}`).join(", ")),
    problem.notes?.map(faint),
    problem.warnings.map((warning) => make("pre", {}, `warning: ${warning}`)),
    scoreGrid(problem.solutions),
    headroom && [make("h2", {}, "Headroom"), headroom.map((line) => make("div", {}, line))],
    (problem.error ?? problem.skipped) && make("pre", {}, problem.error ?? problem.skipped),
    problem.solutions.filter((solution) => solution.message && !hasNoVerdict(solution)).map((solution) => [make("h2", {}, badge(solution.verdict, solution.ok), ` ${solution.name}`), make("pre", {}, solution.message)]),
    failures.length > 0 && [make("h2", {}, "Failures"), explained, paged(explained, failures, evidence)],
    unanswered.length > 0 && [make("h2", {}, "Output of the cases with no answer"), outputs, paged(outputs, unanswered, output)],
    names.length > 0 && [make("h2", {}, "Time and memory against the budget"),
      ...table(headers, names, (name) => [make("div", { class: "name" }, name), ...judged.map((solution, index) => cell(byName[index].get(name), solution))])],
  ];
}

/** Both axes are logarithmic, so a power law is a straight line. */
function plot(title, points, show, limit) {
  const [left, right, top, bottom] = [58, 400, 12, 215];
  const scale = (values, from, to) => {
    const low = Math.floor(Math.log10(Math.min(...values))), high = Math.max(low + 1, Math.ceil(Math.log10(Math.max(...values))));
    const ticks = Array.from({ length: high - low + 1 }, (_, step) => 10 ** (low + step));
    return [(value) => from + ((Math.log10(value) - low) / (high - low)) * (to - from), ticks];
  };
  const [x, sizes] = scale(points.map(([n]) => n), left, right);
  const [y, values] = scale(points.map(([, value]) => value).concat(limit ?? []), bottom, top);
  const across = (value, attributes) => make("line", { x1: left, x2: right, y1: y(value), y2: y(value), ...attributes });
  return make("div", {}, faint(title), make("svg", { viewBox: "0 0 430 240", role: "img", "aria-label": title },
    values.map((value) => [across(value), make("text", { x: left - 6, y: y(value) + 4, "text-anchor": "end" }, show(value))]),
    sizes.map((n) => make("text", { x: x(n), y: bottom + 18, "text-anchor": "middle" }, n < 1e4 ? n : n.toExponential().replace("+", ""))),
    limit && across(limit, { class: "limit" }),
    make("polyline", { points: points.map(([n, value]) => `${x(n)},${y(value)}`).join(" ") }),
    points.map(([n, value]) => make("circle", { cx: x(n), cy: y(value), r: 3 }))));
}

function growthPage([report, conclusions]) {
  return [make("h1", {}, heading), report.solutions.map((curve, index) => [
    make("h2", {}, curve.name),
    conclusions[index].map((line) => make("div", {}, line)),
    curve.points.length > 0 && make("p", { class: "plots" },
      plot("CPU time by size, with start-up; the dashed line is the limit", curve.points.map((point) => [point.size, Math.max(point.cpu_ms, 0.1)]), time, curve.time_limit_ms),
      plot("Memory by size", curve.points.map((point) => [point.size, Math.max(point.memory_kib / 1024, 0.1)]), (mb) => `${mb} MB`)),
  ])];
}

const gradeView = { column: -1 };

function gradePage() {
  const { problems, entrants } = data;
  const scoreOf = (entrant) => (gradeView.column < problems.length ? entrant.results[gradeView.column].score ?? -1 : entrant.total);
  const sorted = gradeView.column < 0 ? entrants : entrants.toSorted((a, b) => scoreOf(b) - scoreOf(a));
  const header = (name, column, most) =>
    make("th", { "aria-sort": gradeView.column !== column ? "none" : column < 0 ? "ascending" : "descending" },
      make("button", { onclick: () => { gradeView.column = column; show(); } }, name), faint(most != null && `of ${most}`));
  const headers = [header("Entrant", -1), problems.map((problem, index) => header(problem.name, index, problem.max_score)), header("Total", problems.length)];
  const isMissing = (grade) => grade.score !== null && !grade.verdict && !grade.message;
  const cell = (grade, index) => isMissing(grade) ? faint("no file") : [pointsBadge(grade.score, problems[index].max_score, grade.verdict), faint(grade.verdict !== "AC" && (grade.verdict ?? (grade.message && "not taken")))];
  const cells = (entrant) => [
    make("div", { class: "name" }, make("a", { href: `#${entrants.indexOf(entrant)}` }, entrant.name), faint(entrant.notes.length > 0 && "has notes")),
    ...entrant.results.map(cell), make("b", {}, String(entrant.total)),
  ];
  return [
    make("h1", {}, heading),
    !data.isolated && make("p", { class: "near" }, "The entrants' programs were not kept from reading the cases and each other's files."),
    data.interrupted && make("p", { class: "near" }, "Grading was interrupted."),
    [...data.errors, ...problems.filter((problem) => problem.error).map((problem) => `${problem.name}: ${problem.error}`)].map((error) => make("pre", { class: "output" }, error)),
    ...table(headers, sorted, cells, { class: "scores" }),
  ];
}

function entrantPage(entrant) {
  const section = (grade, index) => [
    make("h2", {}, `${grade.problem}: `, pointsBadge(grade.score, data.problems[index].max_score, grade.verdict)),
    faint([grade.file ?? (!grade.message && "no file"), grade.verdict].filter(Boolean).join(", ")),
    grade.groups.map((group) => make("div", {}, `${shortName(group.name)} `, badge(group.verdict, group.verdict === "AC"), ` ${outOf(group.score, group.max_score)}`, group.blocked_by && ` (needs ${shortName(group.blocked_by)})`)),
    grade.message && make("pre", {}, grade.message),
  ];
  return [make("a", { href: "#" }, "← All entrants"), make("h1", {}, `${entrant.name}: ${entrant.total}`), entrant.notes.map((note) => make("pre", {}, note)), entrant.results.map(section)];
}

function show() {
  const index = Number.parseInt(location.hash.slice(1), 10);
  const pages = {
    growth: () => growthPage(data),
    grade: () => (data.entrants[index] ? entrantPage(data.entrants[index]) : gradePage()),
    run: () => (data.problems[index] ? problemPage(data.problems[index], data.headroom[index]) : overview()),
  };
  main.replaceChildren(make("div", {}, ...pages[kind]()));
  scrollTo(0, 0);
}
document.title = heading;
addEventListener("hashchange", show);
show();
