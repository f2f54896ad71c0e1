// Makes the calls that the harness asks for, in the format that languages/README.md gives. Reflection
// finds the types in each signature. The one argument is the name of the class.
//
// A solution shares this package. So each top-level name here begins with `harness`, and classes that a
// solution might define too are named in full.

/** The exit code for a case that does not fit the signature. */
internal const val HARNESS_BAD_CASE = 65

/** The exit code for a type that is not supported. */
internal const val HARNESS_UNSUPPORTED = 66

/** What hidden functions and APIs answer from. */
internal var harnessHidden = listOf<IntArray>()

/** Exits with a last line on stderr from which the harness reads the cause. */
internal fun harnessGiveUp(code: Int, why: String): Nothing {
    System.err.println("\nharness: $why")
    kotlin.system.exitProcess(code)
}

/** Calls the constructors and the methods of the solution's class. A constructor has the empty name. */
private class HarnessCaller(private val solution: Class<*>) {
    private val overloadsByName = HashMap<String, List<java.lang.reflect.Executable>>()

    /** The object that was constructed last. */
    private var target: Any? = null

    /** Makes the call on each line, and writes a line of results for it. */
    fun makeCalls(lines: List<String>, results: java.io.Writer) {
        var lastResult = ""
        var index = 0
        while (index < lines.size) {
            val cells = lines[index].split('\t')
            val name = cells[0]
            val flags = cells[1]
            val argumentCells = cells.drop(2).map { cell -> if (cell == "$") lastResult else cell }
            val callee = chooseOverload(name, argumentCells.size)
            val arguments = readArguments(callee, argumentCells)
            val result = call(callee, arguments)

            if ('r' in flags) {
                lastResult = HarnessNodes.write(result)
                results.write(lastResult)
            }
            val firstArgument = if ('e' in flags) HarnessNodes.write(arguments.firstOrNull()) else ""
            results.write("\t$firstArgument\t${HarnessNodes.rows()}\n")

            if ('w' in flags && lastResult != "true") break
            val goesBack = 'a' in flags
            index += if (goesBack) -1 else 1
        }
    }

    /** The constructors, or the methods of this name with those that are inherited. */
    private fun findOverloads(name: String): List<java.lang.reflect.Executable> {
        if (name == "") return solution.declaredConstructors.toList()
        val methods = mutableListOf<java.lang.reflect.Executable>()
        var owner: Class<*>? = solution
        while (owner != null) {
            methods.addAll(owner.declaredMethods.filter { method -> method.name == name })
            owner = owner.superclass
        }
        return methods
    }

    /** Picks an overload that takes this many arguments, and a public one if it can. Exits if there is none. */
    private fun chooseOverload(name: String, argumentCount: Int): java.lang.reflect.Executable {
        val overloads = overloadsByName.getOrPut(name) { findOverloads(name) }
        if (overloads.isEmpty()) harnessGiveUp(HARNESS_BAD_CASE, "there is no such method")
        val fitting = overloads.filter { overload -> !overload.isSynthetic && overload.parameterCount == argumentCount }
        if (fitting.isEmpty()) harnessGiveUp(HARNESS_BAD_CASE, "`$name` does not take $argumentCount arguments")
        val callee = fitting.firstOrNull { overload -> java.lang.reflect.Modifier.isPublic(overload.modifiers) } ?: fitting[0]
        callee.isAccessible = true
        return callee
    }

    private fun readArguments(callee: java.lang.reflect.Executable, cells: List<String>): Array<Any?> {
        val types = callee.genericParameterTypes
        return Array(cells.size) { index -> HarnessReader(cells[index], "argument ${index + 1}: ").read(types[index]) }
    }

    private fun call(callee: java.lang.reflect.Executable, arguments: Array<Any?>): Any? {
        if (callee is java.lang.reflect.Method) return callee.invoke(target, *arguments)
        target = (callee as java.lang.reflect.Constructor<*>).newInstance(*arguments)
        return target
    }
}

fun main(args: Array<String>) {
    // Only results go to the original stdout. What the solution prints goes to stderr.
    val results = System.out.bufferedWriter()
    System.setOut(System.err)

    val lines = System.`in`.bufferedReader().readLines()
    val solution = Class.forName(args[0])
    val hiddenRows = HarnessReader(lines[0]).read(Array<IntArray>::class.java) as Array<*>
    harnessHidden = hiddenRows.map { row -> row as IntArray }
    HarnessNodes.read(solution, classes = lines[1], indices = lines[2], values = lines[3])
    try {
        HarnessCaller(solution).makeCalls(lines.drop(4), results)
    } catch (wrapped: java.lang.reflect.InvocationTargetException) {
        // The stack trace is cut where reflection begins, so that it shows only the solution's frames.
        val error = wrapped.targetException
        error.stackTrace = error.stackTrace.takeWhile { frame -> ".reflect." !in frame.className }.toTypedArray()
        throw error
    }
    results.flush()
}
