"""What LeetCode defines for a solution. The harness keeps the sections that a source needs."""

# What hidden functions and APIs answer from. The driver fills it in.
_hidden: "list[list[int]]" = []


# == NestedInteger ==
class NestedInteger:
    def __init__(self, value: "int | None" = None) -> None:
        self.isNumber = value is not None
        self.number = value
        self.items: list[NestedInteger] = []

    def isInteger(self) -> bool:
        return self.isNumber

    def getInteger(self) -> "int | None":
        return self.number if self.isNumber else None

    def setInteger(self, value: int) -> None:
        self.isNumber = True
        self.number = value
        self.items = []

    def add(self, elem: "NestedInteger") -> None:
        self.isNumber = False
        self.items.append(elem)

    def getList(self) -> "list[NestedInteger]":
        return self.items


# == IntegerIterator ==
class IntegerIterator:
    def __init__(self) -> None:
        self._at = 0

    def hasNext(self) -> bool:
        return self._at < len(_hidden[0])

    def next(self) -> int:
        self._at += 1
        return _hidden[0][self._at - 1]


# == MountainArray ==
class MountainArray:
    def __init__(self) -> None:
        self._calls = 0

    def get(self, index: int) -> int:
        self._calls += 1
        if self._calls > 100:
            raise RuntimeError("MountainArray.get was called more than 100 times")
        if index < 0:
            raise IndexError("list index out of range")
        return _hidden[0][index]

    def length(self) -> int:
        return len(_hidden[0])


# == ArrayReader ==
class ArrayReader:
    def get(self, index: int) -> int:
        return _hidden[0][index] if 0 <= index < len(_hidden[0]) else 2**31 - 1

    def length(self) -> int:
        return len(_hidden[0])

    def compareSub(self, start: int, end: int, other_start: int, other_end: int) -> int:
        difference = sum(_hidden[0][start : end + 1]) - sum(_hidden[0][other_start : other_end + 1])
        if difference == 0:
            return 0
        return 1 if difference > 0 else -1


# == guess ==
def guess(num: int) -> int:
    picked = _hidden[0][0]
    if picked > num:
        return 1
    return -1 if picked < num else 0


# == isBadVersion ==
def isBadVersion(version: int) -> bool:
    return version >= _hidden[0][0]


# == knows ==
def knows(a: int, b: int) -> bool:
    return _hidden[a][b] == 1


# == read4 ==
def read4(buf4: "list[str]") -> int:
    codes = _hidden[0][:4]
    del _hidden[0][:4]
    buf4[: len(codes)] = map(chr, codes)
    return len(codes)
