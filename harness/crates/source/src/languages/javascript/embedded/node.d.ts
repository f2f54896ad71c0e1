// What Node gives a script, so that TypeScript compiles without the package of Node's types.
declare var console: any, process: any, require: any, module: any, exports: any, global: any, Buffer: any;
declare var __dirname: string, __filename: string, performance: any, structuredClone: any;
declare var setTimeout: any, setImmediate: any, TextDecoder: any, TextEncoder: any;
type Buffer = any;
declare module "*";
declare module "readline" {
  export type Interface = any;
  export const createInterface: any;
}
