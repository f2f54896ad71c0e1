// What LeetCode defines for a solution. The harness keeps the sections that a source needs.

// == NestedInteger ==
class NestedInteger() {
    private var isNumber = false
    private var number = 0
    private var items = mutableListOf<NestedInteger>()

    constructor(value: Int) : this() {
        setInteger(value)
    }

    fun isInteger() = isNumber

    fun getInteger(): Int? = if (isNumber) number else null

    fun setInteger(value: Int) {
        isNumber = true
        number = value
        items.clear()
    }

    fun add(item: NestedInteger) {
        isNumber = false
        items.add(item)
    }

    fun getList(): List<NestedInteger>? = items
}

// == IntegerIterator ==
class IntegerIterator : Iterator<Int> by harnessHidden[0].iterator()

// == MountainArray ==
class MountainArray {
    private var calls = 0

    operator fun get(index: Int): Int {
        check(++calls <= 100) { "MountainArray.get was called more than 100 times" }
        return harnessHidden[0][index]
    }

    fun length() = harnessHidden[0].size
}

// == ArrayReader ==
class ArrayReader {
    operator fun get(index: Int) = harnessHidden[0].getOrElse(index) { Int.MAX_VALUE }

    fun length() = harnessHidden[0].size

    private fun sum(start: Int, end: Int) = (start..end).fold(0L) { sum, index -> sum + harnessHidden[0][index] }

    fun compareSub(start: Int, end: Int, otherStart: Int, otherEnd: Int) = sum(start, end).compareTo(sum(otherStart, otherEnd))
}

// == guess ==
open class GuessGame {
    fun guess(number: Int) = harnessHidden[0][0].compareTo(number)
}

// == isBadVersion ==
open class VersionControl {
    fun isBadVersion(version: Int) = version >= harnessHidden[0][0]
}

// == knows ==
open class Relation {
    fun knows(a: Int, b: Int) = harnessHidden[a][b] == 1
}

// == read4 ==
open class Reader4 {
    private var at = 0

    fun read4(buffer: CharArray): Int {
        var count = 0
        while (count < 4 && at < harnessHidden[0].size) buffer[count++] = Character.toChars(harnessHidden[0][at++])[0]
        return count
    }
}
