// Makes the calls that the harness asks for, in the format that languages/README.md gives. Reflection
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

// The exit codes for a case that does not fit the signature, and for a type that is not supported.
const (
	harnessBadCaseCode     = 65
	harnessUnsupportedCode = 66
)

// What hidden functions and APIs answer from.
var harnessHidden [][]int

// The original stdout, which only the results are written to. It is taken before any init function runs.
var harnessResults = harnessTakeStdout()

// Returns the original stdout, and puts stderr in its place.
func harnessTakeStdout() *_bufio.Writer {
	original := _os.Stdout
	_os.Stdout = _os.Stderr
	return _bufio.NewWriter(original)
}

// Exits with a last line on stderr from which the harness reads the cause.
func harnessGiveUp(code int, format string, values ...interface{}) {
	_fmt.Fprintf(_os.Stderr, "\nharness: "+format+"\n", values...)
	_os.Exit(code)
}

// Reads the input and makes its calls. Among the functions, the constructor has the empty name, and a
// method takes its object first. There is one sample value of each class of nodes, in the order of the
// input's classes.
func harnessRun(functions map[string]interface{}, samples ...interface{}) {
	input, _ := _io.ReadAll(_os.Stdin)
	lines := _strings.Split(_strings.TrimSuffix(string(input), "\n"), "\n")
	harnessReadInto(&harnessHidden, lines[0])
	nodes := harnessReadNodes(samples, lines[1], lines[2], lines[3])
	caller := harnessCaller{functions: functions, nodes: nodes}
	caller.makeCalls(lines[4:])
	harnessResults.Flush()
}

// What is kept from one call to the next.
type harnessCaller struct {
	functions map[string]interface{}
	nodes     *harnessNodes
	// The arguments that come before a call's own: the object once it is constructed, and otherwise none.
	receiver []_reflect.Value
	// The JSON for which the argument $ stands.
	lastResult string
}

// Makes the call on each line, and writes a line of results for it.
func (caller *harnessCaller) makeCalls(lines []string) {
	index := 0
	for index < len(lines) {
		cells := _strings.Split(lines[index], "\t")
		name := cells[0]
		flags := cells[1]
		result, arguments := caller.call(name, cells[2:])

		if _strings.Contains(flags, "r") {
			caller.lastResult = string(caller.nodes.write(nil, result))
			harnessResults.WriteString(caller.lastResult)
		}
		firstArgument := ""
		if _strings.Contains(flags, "e") {
			firstArgument = string(caller.nodes.write(nil, arguments[0]))
		}
		_fmt.Fprintf(harnessResults, "\t%s\t%s\n", firstArgument, caller.nodes.rows())

		if _strings.Contains(flags, "w") && caller.lastResult != "true" {
			break
		}
		if _strings.Contains(flags, "a") {
			index--
		} else {
			index++
		}
	}
}

// Calls a function with the arguments in these cells. The result is the zero Value if the function has
// none, and the arguments are as the call has left them.
func (caller *harnessCaller) call(name string, cells []string) (result _reflect.Value, arguments []_reflect.Value) {
	if caller.functions[name] == nil {
		harnessGiveUp(harnessBadCaseCode, "there is no such method")
	}
	function := _reflect.ValueOf(caller.functions[name])
	isConstructor := name == ""
	if isConstructor {
		caller.receiver = nil
	}
	arguments = caller.readArguments(function.Type(), cells)
	results := function.Call(append(caller.receiver, arguments...))
	if len(results) > 0 {
		result = results[0]
	}
	if isConstructor {
		caller.receiver = []_reflect.Value{harnessPointerTo(result)}
	}
	return result, arguments
}

// Reads a cell for each of the function's parameters after the receiver.
func (caller *harnessCaller) readArguments(signature _reflect.Type, cells []string) []_reflect.Value {
	first := len(caller.receiver)
	wanted := signature.NumIn() - first
	if wanted != len(cells) {
		harnessGiveUp(harnessBadCaseCode, "expected %d arguments, got %d", wanted, len(cells))
	}
	var arguments []_reflect.Value
	for index, cell := range cells {
		if cell == "$" {
			cell = caller.lastResult
		}
		argument := _reflect.New(signature.In(first + index)).Elem()
		reader := harnessReader{rest: cell, nodes: caller.nodes, argumentNumber: index + 1}
		reader.read(argument)
		arguments = append(arguments, argument)
	}
	return arguments
}
