// A sample, for linting. The harness generates this file, which names the methods to call.
package main

func main() {
	harnessRun(map[string]interface{}{"guess": guess}, NestedInteger{})
}
