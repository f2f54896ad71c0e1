package main

func main() {
	harnessRun(map[string]interface{}{"guess": guess}, NestedInteger{})
}
