// What LeetCode defines for a solution. The harness keeps the sections that a source needs, and the
// driver makes each export a global.
"use strict";

const { giveUp, hidden } = require("./driver.cjs");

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
    Object.assign(this, { isNumber: true, number, items: [] });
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
  codes.forEach((code, index) => (buffer[index] = String.fromCharCode(code)));
  return codes.length;
};

// == PriorityQueue MinPriorityQueue MaxPriorityQueue ==
// These have the interface of version 6 of @datastructures-js/priority-queue.
const refuseOlderForm = () => giveUp(66, "priorities as in version 5 of LeetCode's priority queues are not supported");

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
    for (; at > 0 && this.#compare(heap[(at - 1) >> 1], value) > 0; at = (at - 1) >> 1) heap[at] = heap[(at - 1) >> 1];
    heap[at] = value;
    return this;
  }
  dequeue() {
    const [heap, first] = [this.#heap, this.front()];
    const last = heap.pop();
    let at = 0;
    for (let child = 1; child < heap.length; at = child, child = 2 * at + 1) {
      if (child + 1 < heap.length && this.#compare(heap[child], heap[child + 1]) > 0) child++;
      if (!(this.#compare(last, heap[child]) > 0)) break;
      heap[at] = heap[child];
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
    for (const value of all) isUnwanted(value) ? removed.push(value) : this.enqueue(value);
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

const byKey = (sign) =>
  class extends PriorityQueue {
    constructor(key = (value) => value, values) {
      if (key.priority) refuseOlderForm();
      super(key.compare ?? ((a, b) => sign * ((key(a) > key(b)) - (key(a) < key(b)))), values);
    }
  };
Object.assign(exports, { PriorityQueue, MinPriorityQueue: byKey(1), MaxPriorityQueue: byKey(-1) });

// == Queue Deque ==
class Deque {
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
const { pushBack, popFront } = Deque.prototype;
Object.assign(Queue.prototype, { enqueue: pushBack, push: pushBack, dequeue: popFront, pop: popFront });
Object.assign(exports, { Queue, Deque });

// == _ ==
// Most sources with this name use it for a variable of their own.
Object.defineProperty(exports, "_", {
  configurable: true,
  set: (value) => Object.defineProperty(globalThis, "_", { value, writable: true }),
  get() {
    try {
      return (globalThis._ = (globalThis.require ?? require)("lodash"));
    } catch {
      return giveUp(66, "it uses lodash, which LeetCode has; install it with `npm install lodash`");
    }
  },
});
