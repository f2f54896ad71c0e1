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

// The library functions of ES2023 and later, which an older compiler does not know. A newer compiler takes these
// for further overloads of its own.
interface Array<T> {
  findLast<S extends T>(test: (value: T, index: number, array: T[]) => value is S, self?: any): S | undefined;
  findLast(test: (value: T, index: number, array: T[]) => unknown, self?: any): T | undefined;
  findLastIndex(test: (value: T, index: number, array: T[]) => unknown, self?: any): number;
  toReversed(): T[];
  toSorted(compare?: (a: T, b: T) => number): T[];
  toSpliced(start: number, count?: number, ...items: T[]): T[];
  with(index: number, value: T): T[];
}
interface ReadonlyArray<T> {
  findLast<S extends T>(test: (value: T, index: number, array: T[]) => value is S, self?: any): S | undefined;
  findLast(test: (value: T, index: number, array: T[]) => unknown, self?: any): T | undefined;
  findLastIndex(test: (value: T, index: number, array: T[]) => unknown, self?: any): number;
  toReversed(): T[];
  toSorted(compare?: (a: T, b: T) => number): T[];
  toSpliced(start: number, count?: number, ...items: T[]): T[];
  with(index: number, value: T): T[];
}
interface ObjectConstructor {
  groupBy<K extends PropertyKey, T>(items: Iterable<T>, key: (item: T, index: number) => K): Partial<Record<K, T[]>>;
}
interface MapConstructor {
  groupBy<K, T>(items: Iterable<T>, key: (item: T, index: number) => K): Map<K, T[]>;
}
interface Set<T> {
  union<U>(other: ReadonlySet<U>): Set<T | U>;
  intersection<U>(other: ReadonlySet<U>): Set<T & U>;
  difference<U>(other: ReadonlySet<U>): Set<T>;
  symmetricDifference<U>(other: ReadonlySet<U>): Set<T | U>;
  isSubsetOf(other: ReadonlySet<unknown>): boolean;
  isSupersetOf(other: ReadonlySet<unknown>): boolean;
  isDisjointFrom(other: ReadonlySet<unknown>): boolean;
}
interface NewerTypedArray<T, Self> {
  findLast(test: (value: T, index: number, array: Self) => unknown, self?: any): T | undefined;
  findLastIndex(test: (value: T, index: number, array: Self) => unknown, self?: any): number;
  toReversed(): Self;
  toSorted(compare?: (a: T, b: T) => number): Self;
  with(index: number, value: T): Self;
}
interface Int8Array extends NewerTypedArray<number, Int8Array> {}
interface Uint8Array extends NewerTypedArray<number, Uint8Array> {}
interface Uint8ClampedArray extends NewerTypedArray<number, Uint8ClampedArray> {}
interface Int16Array extends NewerTypedArray<number, Int16Array> {}
interface Uint16Array extends NewerTypedArray<number, Uint16Array> {}
interface Int32Array extends NewerTypedArray<number, Int32Array> {}
interface Uint32Array extends NewerTypedArray<number, Uint32Array> {}
interface Float32Array extends NewerTypedArray<number, Float32Array> {}
interface Float64Array extends NewerTypedArray<number, Float64Array> {}
interface BigInt64Array extends NewerTypedArray<bigint, BigInt64Array> {}
interface BigUint64Array extends NewerTypedArray<bigint, BigUint64Array> {}
