// Reads and writes the types that LeetCode's signatures use, with a number in the place of each node.
package main

import (
	_fmt "fmt"
	_reflect "reflect"
	_strconv "strconv"
	_strings "strings"
)

// Keeps the nodes and their numbers, and writes values.
type harnessNodes struct {
	fieldNames map[_reflect.Type][]string
	// Pointers to all nodes by their numbers, and the numbers by the pointers.
	all     []_reflect.Value
	numbers map[interface{}]int
	// The numbers of the nodes that were referred to since the last rows were written, in order and as a set.
	pending []int
	reached map[int]bool
}

// Reads one JSON text, whose form the harness has checked.
type harnessReader struct {
	// The text that is still unread.
	rest  string
	nodes *harnessNodes
	// Which argument the text is, from 1, for a message.
	argumentNumber int
}

// Exits because a type is not supported.
func harnessUnsupported(unsupported _reflect.Type) {
	name := _strings.ReplaceAll(unsupported.String(), "main.", "")
	harnessGiveUp(harnessUnsupportedCode, "the type `%s` is not supported", name)
}

// Returns the value if it is a pointer, and otherwise a pointer to a copy of it.
func harnessPointerTo(value _reflect.Value) _reflect.Value {
	if value.Kind() == _reflect.Ptr {
		return value
	}
	pointer := _reflect.New(value.Type())
	pointer.Elem().Set(value)
	return pointer
}

// Reads a text that refers to no nodes into the variable behind the pointer.
func harnessReadInto(pointer interface{}, text string) {
	reader := harnessReader{rest: text}
	reader.read(_reflect.ValueOf(pointer).Elem())
}

// Moves past the prefix if the text goes on with it, and returns whether it does.
func (reader *harnessReader) eat(prefix string) bool {
	if !_strings.HasPrefix(reader.rest, prefix) {
		return false
	}
	reader.rest = reader.rest[len(prefix):]
	return true
}

// Exits because the value at the start of the text is not what it should be.
func (reader *harnessReader) expected(what string, text string) {
	harnessGiveUp(harnessBadCaseCode, "argument %d: expected %s at `%.20s`", reader.argumentNumber, what, text)
}

// Reads a value into a variable, by the variable's type. null leaves it as it is.
func (reader *harnessReader) read(into _reflect.Value) {
	start := reader.rest
	switch kind := into.Kind(); {
	case reader.eat("null"):
	case reader.eat(`{"@":`):
		reader.readNode(into)
	case kind == _reflect.Uint8:
		// LeetCode's signatures use byte for a character.
		text, _ := reader.readString()
		if len(text) != 1 {
			reader.expected("one ASCII character", start)
		}
		into.SetUint(uint64(text[0]))
	case into.CanInt():
		number, err := _strconv.ParseInt(reader.readScalar(), 10, into.Type().Bits())
		if err != nil {
			reader.expected(_fmt.Sprintf("a %d-bit integer", into.Type().Bits()), start)
		}
		into.SetInt(number)
	case into.CanUint():
		number, err := _strconv.ParseUint(reader.readScalar(), 10, into.Type().Bits())
		if err != nil {
			reader.expected("an unsigned integer", start)
		}
		into.SetUint(number)
	case into.CanFloat():
		number, err := _strconv.ParseFloat(reader.readScalar(), 64)
		if err != nil {
			reader.expected("a number", start)
		}
		into.SetFloat(number)
	case kind == _reflect.Bool:
		into.SetBool(reader.readScalar() == "true")
	case kind == _reflect.String:
		text, isString := reader.readString()
		if !isString {
			reader.expected("a string", start)
		}
		into.SetString(text)
	case kind == _reflect.Slice:
		reader.readSlice(into)
	default:
		harnessUnsupported(into.Type())
	}
}

// Reads the text of a number or a word.
func (reader *harnessReader) readScalar() string {
	text := reader.rest
	end := 0
	for end < len(text) && text[end] != ',' && text[end] != ']' && text[end] != '}' {
		end++
	}
	reader.rest = text[end:]
	return text[:end]
}

// The escapes that the harness writes are also Go's, so a string is read as a Go literal.
func (reader *harnessReader) readString() (text string, isString bool) {
	quoted, err := _strconv.QuotedPrefix(reader.rest)
	reader.rest = reader.rest[len(quoted):]
	text, _ = _strconv.Unquote(quoted)
	return text, err == nil
}

// Reads the number and the closing brace of a reference. A struct gets a copy of the node.
func (reader *harnessReader) readNode(into _reflect.Value) {
	number, _ := _strconv.Atoi(reader.readScalar())
	reader.eat("}")
	node := reader.nodes.all[number]
	if into.Kind() == _reflect.Struct {
		node = node.Elem()
	}
	if !node.Type().AssignableTo(into.Type()) {
		harnessUnsupported(into.Type())
	}
	into.Set(node)
}

func (reader *harnessReader) readSlice(into _reflect.Value) {
	if !reader.eat("[") {
		reader.expected("an array", reader.rest)
	}
	list := _reflect.MakeSlice(into.Type(), 0, 0)
	count := 0
	for reader.eat(",") || !reader.eat("]") {
		if count == list.Len() {
			// Elements are read in place, so the list is lengthened ahead of them, to about twice its size.
			list = _reflect.AppendSlice(list, _reflect.MakeSlice(into.Type(), count+2, count+2))
		}
		reader.read(list.Index(count))
		count++
	}
	// With spare capacity, two appends to the argument would share their memory.
	into.Set(list.Slice3(0, count, count))
}

// Makes the nodes from the three lines that give the classes, each node's class, and the fields. There
// is one sample value of each class.
func harnessReadNodes(samples []interface{}, classes, indices, values string) *harnessNodes {
	nodes := &harnessNodes{
		fieldNames: map[_reflect.Type][]string{},
		numbers:    map[interface{}]int{},
		reached:    map[int]bool{},
	}
	classCells := _strings.Split(classes, "\t")
	for index, sample := range samples {
		// The first word of a cell is the name of the class.
		nodes.addClass(_reflect.TypeOf(sample), _strings.Fields(classCells[index])[1:])
	}

	var classIndices []int
	harnessReadInto(&classIndices, indices)
	for _, classIndex := range classIndices {
		nodes.numberOf(_reflect.New(_reflect.TypeOf(samples[classIndex])))
	}

	cells := _strings.Split(values, "\t")
	for _, node := range nodes.all {
		for _, name := range nodes.fieldNames[node.Type().Elem()] {
			reader := harnessReader{rest: cells[0], nodes: nodes}
			reader.read(node.Elem().FieldByName(name))
			cells = cells[1:]
		}
	}
	return nodes
}

// Notes the fields of a class, whose names begin with a capital in Go. Exits if it lacks one.
func (nodes *harnessNodes) addClass(class _reflect.Type, fields []string) {
	names := []string{}
	for _, field := range fields {
		name := _strings.ToUpper(field[:1]) + field[1:]
		if _, exists := class.FieldByName(name); !exists {
			harnessUnsupported(class)
		}
		names = append(names, name)
	}
	nodes.fieldNames[class] = names
}

// The number of the node behind a pointer. A node that is new gets the next free one.
func (nodes *harnessNodes) numberOf(pointer _reflect.Value) int {
	number, isKnown := nodes.numbers[pointer.Interface()]
	if !isKnown {
		number = len(nodes.all)
		nodes.numbers[pointer.Interface()] = number
		// The pointer is copied, since the field that holds it may change.
		nodes.all = append(nodes.all, _reflect.ValueOf(pointer.Interface()))
	}
	return number
}

// Appends a text to out as a JSON string.
func harnessQuote(out []byte, text string) []byte {
	out = append(out, '"')
	for _, c := range []byte(text) {
		if c < ' ' || c == '"' || c == '\\' {
			out = append(out, _fmt.Sprintf("\\u%04x", c)...)
		} else {
			out = append(out, c)
		}
	}
	return append(out, '"')
}

// Appends a value to out as JSON. Exits if its type is not supported.
func (nodes *harnessNodes) write(out []byte, value _reflect.Value) []byte {
	switch kind := value.Kind(); {
	case !value.IsValid() || (kind == _reflect.Ptr && value.IsNil()):
		return append(out, "null"...)
	case kind == _reflect.Uint8:
		return harnessQuote(out, string([]byte{byte(value.Uint())}))
	case kind == _reflect.String:
		return harnessQuote(out, value.String())
	case value.CanInt():
		return _strconv.AppendInt(out, value.Int(), 10)
	case value.CanUint() || value.CanFloat() || kind == _reflect.Bool:
		return append(out, _fmt.Sprint(value.Interface())...)
	case kind == _reflect.Interface:
		return nodes.write(out, value.Elem())
	case kind == _reflect.Slice || kind == _reflect.Array:
		return nodes.writeList(out, value)
	default:
		return nodes.writeReference(out, value)
	}
}

func (nodes *harnessNodes) writeList(out []byte, list _reflect.Value) []byte {
	out = append(out, '[')
	for index := 0; index < list.Len(); index++ {
		if index > 0 {
			out = append(out, ',')
		}
		out = nodes.write(out, list.Index(index))
	}
	return append(out, ']')
}

// Appends a reference such as {"@":3}, and queues the node for rows. Exits if the value is no node.
func (nodes *harnessNodes) writeReference(out []byte, value _reflect.Value) []byte {
	pointer := harnessPointerTo(value)
	if _, isNode := nodes.fieldNames[pointer.Type().Elem()]; !isNode {
		harnessUnsupported(value.Type())
	}
	number := nodes.numberOf(pointer)
	if !nodes.reached[number] {
		nodes.reached[number] = true
		nodes.pending = append(nodes.pending, number)
	}
	out = append(out, `{"@":`...)
	out = _strconv.AppendInt(out, int64(number), 10)
	return append(out, '}')
}

// Writes the pending nodes, and all that they lead to, each as [number,"Class",field,...].
func (nodes *harnessNodes) rows() string {
	var rows []string
	// The list grows during the loop, as fields refer to further nodes.
	for index := 0; index < len(nodes.pending); index++ {
		number := nodes.pending[index]
		node := nodes.all[number].Elem()
		row := []byte(_fmt.Sprintf("[%d,%q", number, node.Type().Name()))
		for _, name := range nodes.fieldNames[node.Type()] {
			row = append(row, ',')
			row = nodes.write(row, node.FieldByName(name))
		}
		rows = append(rows, string(row)+"]")
	}
	nodes.pending = nil
	nodes.reached = map[int]bool{}
	return "[" + _strings.Join(rows, ",") + "]"
}
