// Makes the calls that the harness asks for, in the format that drivers/README.md gives. Reflection
// finds the types in each signature.
//
// A solution shares this package and may declare any plain name, even that of a built-in function
// such as copy. So the imports have names of their own.
package main

import (
	_bufio "bufio"
	_fmt "fmt"
	_io "io"
	_os "os"
	_reflect "reflect"
	_strings "strings"
)

// What a hidden function or an API's object knows.
var harnessHidden [][]int

// The original stdout, which only the results are written to. It is swapped before any init function runs.
var harnessResults = func() *_bufio.Writer {
	original := _os.Stdout
	_os.Stdout = _os.Stderr
	return _bufio.NewWriter(original)
}()

// Exits with a last line on stderr from which the harness reads the cause.
func harnessGiveUp(code int, format string, values ...interface{}) {
	_fmt.Fprintf(_os.Stderr, "\nharness: "+format+"\n", values...)
	_os.Exit(code)
}

// The constructor has the empty name, and a method takes its object first. There is one value of each
// class of nodes, in the order of the input's classes.
func harnessRun(functions map[string]interface{}, classes ...interface{}) {
	input, _ := _io.ReadAll(_os.Stdin)
	lines := _strings.Split(_strings.TrimSuffix(string(input), "\n"), "\n")
	(&harnessReader{rest: lines[0]}).read(_reflect.ValueOf(&harnessHidden).Elem())
	nodes := harnessReadNodes(classes, lines[1], lines[2], lines[3])
	var object []_reflect.Value
	written := ""
	for index := 4; index < len(lines); index++ {
		cells := _strings.Split(lines[index], "\t")
		name, flags := cells[0], cells[1]
		if functions[name] == nil {
			harnessGiveUp(65, "there is no such method")
		}
		if name == "" {
			object = nil
		}
		function, arguments := _reflect.ValueOf(functions[name]), object
		if wanted := function.Type().NumIn() - len(object); wanted != len(cells)-2 {
			harnessGiveUp(65, "expected %d arguments, got %d", wanted, len(cells)-2)
		}
		for place, cell := range cells[2:] {
			if cell == "$" {
				cell = written
			}
			argument := _reflect.New(function.Type().In(len(arguments))).Elem()
			(&harnessReader{cell, nodes, place + 1}).read(argument)
			arguments = append(arguments, argument)
		}
		result, echo := append(function.Call(arguments), _reflect.Value{})[0], ""
		if name == "" {
			object = []_reflect.Value{harnessPointerTo(result)}
		}
		if _strings.Contains(flags, "r") {
			written = string(nodes.write(nil, result))
			harnessResults.WriteString(written)
		}
		if _strings.Contains(flags, "e") {
			echo = string(nodes.write(nil, arguments[len(object)]))
		}
		_fmt.Fprintf(harnessResults, "\t%s\t%s\n", echo, nodes.rows())
		if _strings.Contains(flags, "w") && written != "true" {
			break
		}
		if _strings.Contains(flags, "a") {
			index -= 2
		}
	}
	harnessResults.Flush()
}
