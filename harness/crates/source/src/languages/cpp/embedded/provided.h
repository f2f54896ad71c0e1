// What LeetCode defines for a solution. The harness keeps the sections that a source needs.

// == NestedInteger ==
struct NestedInteger {
    bool isNumber = false;
    int number = 0;
    vector<NestedInteger> items;

    NestedInteger() {}
    NestedInteger(int value) : isNumber(true), number(value) {}
    bool isInteger() const { return isNumber; }
    int getInteger() const { return number; }
    void setInteger(int value) { *this = value; }
    void add(const NestedInteger& item) {
        items.push_back(item);
        isNumber = false;
    }
    const vector<NestedInteger>& getList() const { return items; }
    vector<NestedInteger>& getList() { return items; }
};

// == IntegerIterator ==
class Iterator {
    shared_ptr<const vector<int>> harness_values;
    size_t harness_at = 0;

public:
    Iterator(const vector<int>& values = harness_driver::hidden.at(0)) : harness_values(new vector<int>(values)) {}
    bool hasNext() const { return harness_at < harness_values->size(); }
    int next() { return harness_values->at(harness_at++); }
};
using IntegerIterator = Iterator;

// == MountainArray ==
class MountainArray {
    mutable int calls = 0;

public:
    int get(int index) const {
        if (++calls > 100) throw runtime_error("MountainArray.get was called more than 100 times");
        return harness_driver::hidden[0].at(index);
    }
    int length() const { return harness_driver::hidden[0].size(); }
};

// == ArrayReader ==
struct ArrayReader {
    int get(int index) const { return 0 <= index && index < length() ? harness_driver::hidden[0][index] : INT_MAX; }
    int length() const { return harness_driver::hidden[0].size(); }
    int compareSub(int start, int end, int other_start, int other_end) const {
        long long difference = 0;
        while (start <= end) difference += harness_driver::hidden[0].at(start++);
        while (other_start <= other_end) difference -= harness_driver::hidden[0].at(other_start++);
        if (difference == 0) return 0;
        return difference > 0 ? 1 : -1;
    }
};

// == guess ==
int guess(int number) {
    int picked = harness_driver::hidden[0][0];
    if (picked == number) return 0;
    return picked > number ? 1 : -1;
}

// == isBadVersion ==
bool isBadVersion(int version) { return version >= harness_driver::hidden[0][0]; }

// == knows ==
bool knows(int a, int b) { return harness_driver::hidden.at(a).at(b) == 1; }

// == read4 ==
int read4(char* buffer) {
    static size_t at = 0;
    int count = 0;
    while (count < 4 && at < harness_driver::hidden[0].size()) buffer[count++] = char(harness_driver::hidden[0][at++]);
    return count;
}
