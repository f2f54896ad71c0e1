// What LeetCode defines for a solution. The harness keeps the sections that a source needs.

// == Pair ==
/** Stands in for JavaFX's class of this name. */
class Pair<K, V> extends java.util.AbstractMap.SimpleImmutableEntry<K, V> {
    private static final long serialVersionUID = 1;

    Pair(K key, V value) {
        super(key, value);
    }
}

// == NestedInteger ==
class NestedInteger {
    private boolean isNumber;
    private int number;
    private java.util.List<NestedInteger> items = new java.util.ArrayList<>();

    NestedInteger() {}

    NestedInteger(int value) {
        isNumber = true;
        number = value;
    }

    boolean isInteger() {
        return isNumber;
    }

    Integer getInteger() {
        return isNumber ? number : null;
    }

    void setInteger(int value) {
        isNumber = true;
        number = value;
        items.clear();
    }

    void add(NestedInteger item) {
        isNumber = false;
        items.add(item);
    }

    java.util.List<NestedInteger> getList() {
        return items;
    }
}

// == IntegerIterator ==
class IntegerIterator implements java.util.Iterator<Integer> {
    private int at;

    @Override
    public boolean hasNext() {
        return at < HarnessDriver.hidden[0].length;
    }

    @Override
    public Integer next() {
        return HarnessDriver.hidden[0][at++];
    }
}

// == MountainArray ==
class MountainArray {
    private int calls;

    int get(int index) {
        if (++calls > 100) throw new IllegalStateException("MountainArray.get was called more than 100 times");
        return HarnessDriver.hidden[0][index];
    }

    int length() {
        return HarnessDriver.hidden[0].length;
    }
}

// == ArrayReader ==
class ArrayReader {
    int get(int index) {
        return 0 <= index && index < length() ? HarnessDriver.hidden[0][index] : Integer.MAX_VALUE;
    }

    int length() {
        return HarnessDriver.hidden[0].length;
    }

    int compareSub(int start, int end, int otherStart, int otherEnd) {
        long difference = 0;
        while (start <= end) difference += HarnessDriver.hidden[0][start++];
        while (otherStart <= otherEnd) difference -= HarnessDriver.hidden[0][otherStart++];
        return Long.signum(difference);
    }
}

// == guess ==
class GuessGame {
    int guess(int number) {
        return Integer.compare(HarnessDriver.hidden[0][0], number);
    }
}

// == isBadVersion ==
class VersionControl {
    boolean isBadVersion(int version) {
        return version >= HarnessDriver.hidden[0][0];
    }
}

// == knows ==
class Relation {
    boolean knows(int a, int b) {
        return HarnessDriver.hidden[a][b] == 1;
    }
}

// == read4 ==
class Reader4 {
    private int at;

    int read4(char[] buffer) {
        int count = 0;
        while (count < 4 && at < HarnessDriver.hidden[0].length) buffer[count++] = (char) HarnessDriver.hidden[0][at++];
        return count;
    }
}
