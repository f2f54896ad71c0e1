// Has JavaScript's driver call a compiled solution. The solution is loaded late, since it may use the
// driver's globals as it starts.
/// <reference path="provided.d.ts" />
/// <reference path="solution.ts" />
require("./sources/driver.cjs").drive(() => require("./solution").harnessCalls);
