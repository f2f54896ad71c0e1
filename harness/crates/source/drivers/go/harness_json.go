// Reads and writes the types that LeetCode's signatures use, with a number in the place of each node.
package main

import (
	_fmt "fmt"
	_reflect "reflect"
	_strconv "strconv"
	_strings "strings"
)

type harnessNodes struct {
	// The names of each class's fields.
	fields  map[_reflect.Type][]string
	all     []_reflect.Value
	numbers map[interface{}]int
	// The nodes that were referred to since the last rows were written.
	pending []int
	reached map[int]bool
}

// The harness has checked the form of the text.
type harnessReader struct {
	rest     string
	nodes    *harnessNodes
	argument int
}

func harnessUnsupported(kind _reflect.Type) {
	harnessGiveUp(66, "the type `%s` is not supported", _strings.ReplaceAll(kind.String(), "main.", ""))
}

func harnessPointerTo(value _reflect.Value) _reflect.Value {
	if value.Kind() == _reflect.Ptr {
		return value
	}
	pointer := _reflect.New(value.Type())
	pointer.Elem().Set(value)
	return pointer
}

func (reader *harnessReader) eat(text string) bool {
	found := _strings.HasPrefix(reader.rest, text)
	reader.rest = _strings.TrimPrefix(reader.rest, text)
	return found
}

func (reader *harnessReader) scalar() string {
	end, text := 0, reader.rest
	for end < len(text) && text[end] != ',' && text[end] != ']' && text[end] != '}' {
		end++
	}
	reader.rest = text[end:]
	return text[:end]
}

// The escapes that the harness writes are also Go's.
func (reader *harnessReader) text() (string, bool) {
	quoted, err := _strconv.QuotedPrefix(reader.rest)
	reader.rest = reader.rest[len(quoted):]
	text, _ := _strconv.Unquote(quoted)
	return text, err == nil
}

func (reader *harnessReader) read(into _reflect.Value) {
	start := reader.rest
	expect := func(holds bool, what string) {
		if !holds {
			harnessGiveUp(65, "argument %d: expected %s at `%.20s`", reader.argument, what, start)
		}
	}
	switch kind := into.Kind(); {
	case reader.eat("null"):
	case reader.eat(`{"@":`):
		number, _ := _strconv.Atoi(reader.scalar())
		reader.eat("}")
		node := reader.nodes.all[number]
		if kind == _reflect.Struct {
			node = node.Elem()
		}
		if !node.Type().AssignableTo(into.Type()) {
			harnessUnsupported(into.Type())
		}
		into.Set(node)
	case kind == _reflect.Uint8:
		text, _ := reader.text()
		expect(len(text) == 1, "one ASCII character")
		into.SetUint(uint64(text[0]))
	case into.CanInt():
		number, err := _strconv.ParseInt(reader.scalar(), 10, into.Type().Bits())
		if err != nil {
			expect(false, _fmt.Sprintf("a %d-bit integer", into.Type().Bits()))
		}
		into.SetInt(number)
	case into.CanUint():
		number, err := _strconv.ParseUint(reader.scalar(), 10, into.Type().Bits())
		expect(err == nil, "an unsigned integer")
		into.SetUint(number)
	case into.CanFloat():
		number, err := _strconv.ParseFloat(reader.scalar(), 64)
		expect(err == nil, "a number")
		into.SetFloat(number)
	case kind == _reflect.Bool:
		into.SetBool(reader.scalar() == "true")
	case kind == _reflect.String:
		text, isRead := reader.text()
		expect(isRead, "a string")
		into.SetString(text)
	case kind == _reflect.Slice:
		expect(reader.eat("["), "an array")
		list, count := _reflect.MakeSlice(into.Type(), 0, 0), 0
		for ; reader.eat(",") || !reader.eat("]"); count++ {
			if count == list.Len() {
				list = _reflect.AppendSlice(list, _reflect.MakeSlice(into.Type(), count+2, count+2))
			}
			reader.read(list.Index(count))
		}
		// With spare capacity, two appends to the argument would share their memory.
		into.Set(list.Slice3(0, count, count))
	default:
		harnessUnsupported(into.Type())
	}
}

// Reads the three lines that give the nodes.
func harnessReadNodes(classes []interface{}, described, indices, values string) *harnessNodes {
	nodes := &harnessNodes{fields: map[_reflect.Type][]string{}, numbers: map[interface{}]int{}, reached: map[int]bool{}}
	for index, cell := range _strings.Split(described, "\t")[:len(classes)] {
		class, fields := _reflect.TypeOf(classes[index]), _strings.Fields(cell)[1:]
		for place, name := range fields {
			fields[place] = _strings.ToUpper(name[:1]) + name[1:]
			if _, isThere := class.FieldByName(fields[place]); !isThere {
				harnessUnsupported(class)
			}
		}
		nodes.fields[class] = fields
	}
	var kinds []int
	(&harnessReader{rest: indices}).read(_reflect.ValueOf(&kinds).Elem())
	for _, index := range kinds {
		nodes.numberOf(_reflect.New(_reflect.TypeOf(classes[index])))
	}
	cells := _strings.Split(values, "\t")
	for _, node := range nodes.all {
		for _, name := range nodes.fields[node.Type().Elem()] {
			(&harnessReader{rest: cells[0], nodes: nodes}).read(node.Elem().FieldByName(name))
			cells = cells[1:]
		}
	}
	return nodes
}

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
		out = append(out, '[')
		for index := 0; index < value.Len(); index++ {
			if index > 0 {
				out = append(out, ',')
			}
			out = nodes.write(out, value.Index(index))
		}
		return append(out, ']')
	}
	pointer := harnessPointerTo(value)
	if nodes.fields[pointer.Type().Elem()] == nil {
		harnessUnsupported(value.Type())
	}
	number := nodes.numberOf(pointer)
	if !nodes.reached[number] {
		nodes.reached[number] = true
		nodes.pending = append(nodes.pending, number)
	}
	return append(_strconv.AppendInt(append(out, `{"@":`...), int64(number), 10), '}')
}

// The pending nodes, and all that they lead to.
func (nodes *harnessNodes) rows() string {
	var rows []string
	for len(rows) < len(nodes.pending) {
		number := nodes.pending[len(rows)]
		node := nodes.all[number].Elem()
		row := []byte(_fmt.Sprintf("[%d,%q", number, node.Type().Name()))
		for _, name := range nodes.fields[node.Type()] {
			row = nodes.write(append(row, ','), node.FieldByName(name))
		}
		rows = append(rows, string(row)+"]")
	}
	nodes.pending, nodes.reached = nil, map[int]bool{}
	return "[" + _strings.Join(rows, ",") + "]"
}
