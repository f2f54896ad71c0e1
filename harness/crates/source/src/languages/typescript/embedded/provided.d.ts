// The types of what JavaScript's `provided.cjs` defines, and of the array methods that Node has and
// older compilers do not know.
interface Array<T> {
  findLast(isWanted: (value: T, index: number, array: T[]) => unknown): T | undefined;
  findLastIndex(isWanted: (value: T, index: number, array: T[]) => unknown): number;
  toReversed(): T[];
  toSorted(compare?: (a: T, b: T) => number): T[];
  toSpliced(start: number, count?: number, ...items: T[]): T[];
  with(index: number, value: T): T[];
}

// == NestedInteger ==
declare class NestedInteger {
  constructor(value?: number);
  isInteger(): boolean;
  getInteger(): number | null;
  setInteger(value: number): void;
  add(item: NestedInteger): void;
  getList(): NestedInteger[];
}

// == IntegerIterator ==
declare class IntegerIterator {
  hasNext(): boolean;
  next(): number;
}

// == MountainArray ==
declare class MountainArray {
  get(index: number): number;
  length(): number;
}

// == ArrayReader ==
declare class ArrayReader {
  get(index: number): number;
  length(): number;
  compareSub(start: number, end: number, otherStart: number, otherEnd: number): number;
}

// == guess ==
declare function guess(number: number): number;

// == isBadVersion ==
declare function isBadVersion(version: number): boolean;

// == knows ==
declare function knows(a: number, b: number): boolean;

// == read4 ==
declare function read4(buffer: string[]): number;

// == PriorityQueue MinPriorityQueue MaxPriorityQueue ==
declare class PriorityQueue<T = any> {
  constructor(compare: ((a: T, b: T) => number) | { compare: (a: T, b: T) => number }, values?: T[]);
  static fromArray<T>(values: T[], compare?: (a: T, b: T) => number): PriorityQueue<T>;
  enqueue(value: T, priority?: number): this;
  push(value: T): this;
  dequeue(): T;
  pop(): T;
  front(): T;
  back(): T;
  contains(isWanted: (value: T) => boolean): boolean;
  remove(isUnwanted: (value: T) => boolean): T[];
  size(): number;
  isEmpty(): boolean;
  clear(): void;
  toArray(): T[];
  [Symbol.iterator](): IterableIterator<T>;
}
declare class MinPriorityQueue<T = any> extends PriorityQueue<T> {
  constructor(key?: ((value: T) => unknown) | { compare?: (a: T, b: T) => number; priority?: (value: T) => unknown }, values?: T[]);
}
declare class MaxPriorityQueue<T = any> extends MinPriorityQueue<T> {}

// == Queue Deque ==
declare class Deque<T = any> {
  constructor(values?: T[]);
  static fromArray<T>(values: T[]): Deque<T>;
  pushFront(value: T): this;
  pushBack(value: T): this;
  popFront(): T;
  popBack(): T;
  front(): T;
  back(): T;
  size(): number;
  isEmpty(): boolean;
  clear(): void;
  toArray(): T[];
}
declare class Queue<T = any> extends Deque<T> {
  static fromArray<T>(values: T[]): Queue<T>;
  enqueue(value: T): this;
  push(value: T): this;
  dequeue(): T;
  pop(): T;
}

// == _ ==
declare const _: any;
