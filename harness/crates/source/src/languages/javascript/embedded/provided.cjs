// What LeetCode defines for a solution. The harness keeps the sections that a source needs, and the
// driver makes each export a global.
"use strict";

const { UNSUPPORTED, giveUp, hidden } = require("./driver.cjs");

// == NestedInteger ==
exports.NestedInteger = class NestedInteger {
  constructor(value) {
    this.isNumber = value !== undefined && value !== null;
    this.number = value ?? 0;
    this.items = [];
  }
  isInteger() {
    return this.isNumber;
  }
  getInteger() {
    return this.isNumber ? this.number : null;
  }
  setInteger(number) {
    this.isNumber = true;
    this.number = number;
    this.items = [];
  }
  add(item) {
    this.isNumber = false;
    this.items.push(item);
  }
  getList() {
    return this.items;
  }
};

// == IntegerIterator ==
exports.IntegerIterator = class IntegerIterator {
  #at = 0;
  hasNext() {
    return this.#at < hidden[0].length;
  }
  next() {
    return hidden[0][this.#at++];
  }
};

// == MountainArray ==
exports.MountainArray = class MountainArray {
  #calls = 0;
  get(index) {
    if (++this.#calls > 100) throw new Error("MountainArray.get was called more than 100 times");
    return hidden[0][index];
  }
  length() {
    return hidden[0].length;
  }
};

// == ArrayReader ==
exports.ArrayReader = class ArrayReader {
  get(index) {
    return hidden[0][index] ?? 2 ** 31 - 1;
  }
  length() {
    return hidden[0].length;
  }
  compareSub(start, end, otherStart, otherEnd) {
    const sum = (from, to) => hidden[0].slice(from, to + 1).reduce((a, b) => a + b, 0);
    return Math.sign(sum(start, end) - sum(otherStart, otherEnd));
  }
};

// == guess ==
exports.guess = (number) => Math.sign(hidden[0][0] - number);

// == isBadVersion ==
exports.isBadVersion = (version) => version >= hidden[0][0];

// == knows ==
exports.knows = (a, b) => hidden[a][b] === 1;

// == read4 ==
exports.read4 = (buffer) => {
  const codes = hidden[0].splice(0, 4);
  for (let index = 0; index < codes.length; index++) {
    buffer[index] = String.fromCharCode(codes[index]);
  }
  return codes.length;
};

// == PriorityQueue MinPriorityQueue MaxPriorityQueue ==
// These have the interface of version 6 of @datastructures-js/priority-queue.
function refuseOlderForm() {
  giveUp(UNSUPPORTED, "priorities as in version 5 of LeetCode's priority queues are not supported");
}

// A binary heap, with the value that `compare` sorts first at the front.
class PriorityQueue {
  #heap = [];
  #compare;
  constructor(compare, values = []) {
    this.#compare = compare.compare ?? compare;
    for (const value of values) this.enqueue(value);
  }
  static fromArray(values, compare) {
    return new this(compare, values);
  }
  enqueue(value, priority) {
    if (priority !== undefined) refuseOlderForm();
    const heap = this.#heap;
    let at = heap.length;
    while (at > 0) {
      const parent = (at - 1) >> 1;
      const parentComesLater = this.#compare(heap[parent], value) > 0;
      if (!parentComesLater) break;
      heap[at] = heap[parent];
      at = parent;
    }
    heap[at] = value;
    return this;
  }
  dequeue() {
    const heap = this.#heap;
    const first = this.front();
    const last = heap.pop();
    // The last value sinks from the root to its place.
    let at = 0;
    while (2 * at + 1 < heap.length) {
      let child = 2 * at + 1;
      if (child + 1 < heap.length && this.#compare(heap[child], heap[child + 1]) > 0) child++;
      const lastComesLater = this.#compare(last, heap[child]) > 0;
      if (!lastComesLater) break;
      heap[at] = heap[child];
      at = child;
    }
    if (heap.length > 0) heap[at] = last;
    return first;
  }
  push(value) {
    return this.enqueue(value);
  }
  pop() {
    return this.dequeue();
  }
  front() {
    return this.#heap[0] ?? null;
  }
  back() {
    return this.#heap.reduce((a, b) => (this.#compare(b, a) > 0 ? b : a), this.front());
  }
  contains(isWanted) {
    return this.#heap.some((value) => isWanted(value));
  }
  remove(isUnwanted) {
    const removed = [];
    const all = this.toArray();
    this.clear();
    for (const value of all) {
      if (isUnwanted(value)) {
        removed.push(value);
      } else {
        this.enqueue(value);
      }
    }
    return removed;
  }
  size() {
    return this.#heap.length;
  }
  isEmpty() {
    return this.#heap.length === 0;
  }
  clear() {
    this.#heap = [];
  }
  toArray() {
    return [...this.#heap].sort(this.#compare);
  }
  *[Symbol.iterator]() {
    while (!this.isEmpty()) yield this.dequeue();
  }
}

function compareKeys(a, b) {
  if (a > b) return 1;
  return a < b ? -1 : 0;
}

// A class of queues that order values by a key: the least first if `sign` is 1, and the greatest if it is -1.
function queueByKey(sign) {
  return class extends PriorityQueue {
    constructor(key = (value) => value, values) {
      if (key.priority) refuseOlderForm();
      const compare = key.compare ?? ((a, b) => sign * compareKeys(key(a), key(b)));
      super(compare, values);
    }
  };
}

exports.PriorityQueue = PriorityQueue;
exports.MinPriorityQueue = queueByKey(1);
exports.MaxPriorityQueue = queueByKey(-1);

// == Queue Deque ==
class Deque {
  // The keys are consecutive numbers from `#start`, which may be negative.
  #items = new Map();
  #start = 0;
  constructor(values = []) {
    for (const value of values) this.pushBack(value);
  }
  static fromArray(values) {
    return new this(values);
  }
  #take(at) {
    const value = this.#items.get(at) ?? null;
    this.#items.delete(at);
    return value;
  }
  pushFront(value) {
    this.#items.set(--this.#start, value);
    return this;
  }
  pushBack(value) {
    this.#items.set(this.#start + this.#items.size, value);
    return this;
  }
  popFront() {
    return this.#take(this.#start++);
  }
  popBack() {
    return this.#take(this.#start + this.#items.size - 1);
  }
  front() {
    return this.#items.get(this.#start) ?? null;
  }
  back() {
    return this.#items.get(this.#start + this.#items.size - 1) ?? null;
  }
  size() {
    return this.#items.size;
  }
  isEmpty() {
    return this.#items.size === 0;
  }
  clear() {
    this.#items.clear();
  }
  toArray() {
    return Array.from({ length: this.#items.size }, (_, index) => this.#items.get(this.#start + index));
  }
}

class Queue extends Deque {}
Queue.prototype.enqueue = Deque.prototype.pushBack;
Queue.prototype.push = Deque.prototype.pushBack;
Queue.prototype.dequeue = Deque.prototype.popFront;
Queue.prototype.pop = Deque.prototype.popFront;

exports.Queue = Queue;
exports.Deque = Deque;

// == _ ==
// Lodash is loaded only when `_` is first read, because most sources use that name for a variable of their own.
Object.defineProperty(exports, "_", {
  configurable: true,
  set(value) {
    Object.defineProperty(globalThis, "_", { value, writable: true });
  },
  get() {
    // The global `require`, where there is one, searches from the solution's folder.
    const lodash = (globalThis.require ?? require)("lodash");
    globalThis._ = lodash;
    return lodash;
  },
});
