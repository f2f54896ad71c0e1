// What LeetCode defines for a solution. The harness keeps the sections that a source needs.

// == NestedInteger ==
struct NestedInteger {
    bool isNumber;
    int number, numItems;
    struct NestedInteger** items;
};

struct NestedInteger* NestedIntegerInit(void) { return calloc(1, sizeof(struct NestedInteger)); }
bool NestedIntegerIsInteger(struct NestedInteger* it) { return it->isNumber; }
int NestedIntegerGetInteger(struct NestedInteger* it) { return it->number; }
struct NestedInteger** NestedIntegerGetList(struct NestedInteger* it) { return it->items; }
int NestedIntegerGetListSize(struct NestedInteger* it) { return it->numItems; }

void NestedIntegerSetInteger(struct NestedInteger* it, int value) {
    *it = (struct NestedInteger){.isNumber = true, .number = value};
}

void NestedIntegerAdd(struct NestedInteger* it, struct NestedInteger* item) {
    it->isNumber = false;
    it->items = realloc(it->items, (it->numItems + 1) * sizeof item);
    it->items[it->numItems++] = item;
}

// == IntegerIterator ==
#define IntegerIterator Iterator
struct Iterator {
    bool (*hasNext)(void);
    int (*next)(void);
};

static int harness_position;
static bool harness_has_next(void) { return harness_position < harness_hidden_size(0); }
static int harness_next(void) { return harness_hidden(0, harness_position++); }
#define HARNESS_API_OBJECT (&(struct Iterator){harness_has_next, harness_next})

// == MountainArray ==
typedef struct MountainArray {
    char unused;
} MountainArray;

int get(MountainArray*, int index) {
    static int calls;
    if (++calls <= 100) return harness_hidden(0, index);
    fputs("\nError: get was called more than 100 times\n", stderr);
    exit(1);
}

// == ArrayReader ==
typedef struct ArrayReader {
    char unused;
} ArrayReader;

int getElement(ArrayReader*, int index) {
    if (index < 0 || index >= harness_hidden_size(0)) return INT_MAX;
    return harness_hidden(0, index);
}

int compareSub(ArrayReader*, int start, int end, int other_start, int other_end) {
    long long difference = 0;
    while (start <= end) difference += harness_hidden(0, start++);
    while (other_start <= other_end) difference -= harness_hidden(0, other_start++);
    if (difference == 0) return 0;
    return difference > 0 ? 1 : -1;
}

// == MountainArray ArrayReader ==
int length(void*) { return harness_hidden_size(0); }

// == guess ==
int guess(int number) {
    int picked = harness_hidden(0, 0);
    if (picked == number) return 0;
    return picked > number ? 1 : -1;
}

// == isBadVersion ==
bool isBadVersion(int version) { return version >= harness_hidden(0, 0); }

// == knows ==
bool knows(int a, int b) { return harness_hidden(a, b) == 1; }

// == read4 ==
int read4(char* buffer) {
    static int at;
    int count = 0;
    while (count < 4 && at < harness_hidden_size(0)) buffer[count++] = harness_hidden(0, at++);
    return count;
}
