// What LeetCode defines for a solution. The harness keeps the sections that a source needs.
package main

// == NestedInteger ==
type NestedInteger struct {
	IsNumber bool
	Number   int
	Items    []*NestedInteger
}

func (n NestedInteger) IsInteger() bool           { return n.IsNumber }
func (n NestedInteger) GetInteger() int           { return n.Number }
func (n NestedInteger) GetList() []*NestedInteger { return n.Items }

func (n *NestedInteger) SetInteger(value int) {
	*n = NestedInteger{IsNumber: true, Number: value}
}

func (n *NestedInteger) Add(item NestedInteger) {
	n.IsNumber = false
	n.Items = append(n.Items, &item)
}

// == IntegerIterator ==
type IntegerIterator struct{ at int }
type Iterator = IntegerIterator

func (it *IntegerIterator) hasNext() bool { return it.at < len(harnessHidden[0]) }

func (it *IntegerIterator) next() int {
	it.at++
	return harnessHidden[0][it.at-1]
}

// == MountainArray ==
type MountainArray struct{ calls int }

func (array *MountainArray) length() int { return len(harnessHidden[0]) }

func (array *MountainArray) get(index int) int {
	array.calls++
	if array.calls > 100 {
		panic("MountainArray.get was called more than 100 times")
	}
	return harnessHidden[0][index]
}

// == ArrayReader ==
type ArrayReader struct{}

func (ArrayReader) length() int { return len(harnessHidden[0]) }

func (ArrayReader) get(index int) int {
	if index < 0 || index >= len(harnessHidden[0]) {
		return 1<<31 - 1
	}
	return harnessHidden[0][index]
}

func (ArrayReader) compareSub(start, end, otherStart, otherEnd int) int {
	difference := 0
	for _, value := range harnessHidden[0][start : end+1] {
		difference += value
	}
	for _, value := range harnessHidden[0][otherStart : otherEnd+1] {
		difference -= value
	}
	switch {
	case difference > 0:
		return 1
	case difference < 0:
		return -1
	default:
		return 0
	}
}

// == guess ==
func guess(number int) int {
	difference := harnessHidden[0][0] - number
	switch {
	case difference > 0:
		return 1
	case difference < 0:
		return -1
	default:
		return 0
	}
}

// == isBadVersion ==
func isBadVersion(version int) bool { return version >= harnessHidden[0][0] }

// == knows ==
func knows(a, b int) bool { return harnessHidden[a][b] == 1 }

// == read4 ==
func read4(buffer []byte) (count int) {
	for ; count < 4 && count < len(harnessHidden[0]); count++ {
		buffer[count] = byte(harnessHidden[0][count])
	}
	harnessHidden[0] = harnessHidden[0][count:]
	return count
}
