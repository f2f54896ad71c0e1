// What LeetCode defines for a solution. The harness keeps the sections that a source needs.
using System;
using System.Collections.Generic;
using System.Linq;

// == NestedInteger ==
public class NestedInteger {
    bool isNumber;
    int number;
    IList<NestedInteger> items = new List<NestedInteger>();

    public NestedInteger() {}
    public NestedInteger(int value) { SetInteger(value); }
    public bool IsInteger() => isNumber;
    public int GetInteger() => number;
    public IList<NestedInteger> GetList() => items;

    public void SetInteger(int value) {
        isNumber = true;
        number = value;
        items.Clear();
    }

    public void Add(NestedInteger item) {
        isNumber = false;
        items.Add(item);
    }
}

// == IntegerIterator ==
// LeetCode's iterator starts at the first element, where other enumerators start before it.
public class IntegerIterator : IEnumerator<int> {
    int at;

    public int Current => Harness.Caller.Hidden[0].ElementAtOrDefault(at);
    object System.Collections.IEnumerator.Current => Current;
    public bool MoveNext() => ++at < Harness.Caller.Hidden[0].Length;
    public void Reset() => at = -1;
    public void Dispose() {}
}

// == MountainArray ==
public class MountainArray {
    int calls;

    public int Length() => Harness.Caller.Hidden[0].Length;

    public int Get(int index) {
        if (++calls > 100) throw new InvalidOperationException("MountainArray.Get was called more than 100 times");
        return Harness.Caller.Hidden[0][index];
    }
}

// == ArrayReader ==
public class ArrayReader {
    public int Get(int index) => 0 <= index && index < Length() ? Harness.Caller.Hidden[0][index] : int.MaxValue;
    public int Length() => Harness.Caller.Hidden[0].Length;
    long Sum(int start, int end) => Enumerable.Range(start, end - start + 1).Sum(index => (long) Harness.Caller.Hidden[0][index]);
    public int CompareSub(int start, int end, int otherStart, int otherEnd) => Math.Sign(Sum(start, end) - Sum(otherStart, otherEnd));
}

// == guess ==
public class GuessGame {
    public int guess(int number) => Harness.Caller.Hidden[0][0].CompareTo(number);
}

// == isBadVersion ==
public class VersionControl {
    public bool IsBadVersion(int version) => version >= Harness.Caller.Hidden[0][0];
}

// == knows ==
public class Relation {
    public bool Knows(int a, int b) => Harness.Caller.Hidden[a][b] == 1;
}

// == read4 ==
public class Reader4 {
    int at;

    public int Read4(char[] buffer) {
        int count = 0;
        while (count < 4 && at < Harness.Caller.Hidden[0].Length) buffer[count++] = (char) Harness.Caller.Hidden[0][at++];
        return count;
    }
}
