const words: string[] = require("fs").readFileSync(0, "utf8").trim().split(/\s+/);
const n: number = Number(words[0]);
console.log(n);
