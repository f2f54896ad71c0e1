// Makes the calls that the harness asks for, in the format that drivers/README.md gives. Reflection
// finds the types in each signature. The one argument is the name of the class.


/** What a hidden function or an API's object knows. */
internal var harnessHidden = listOf<IntArray>()

/** Exits with a last line on stderr from which the harness reads the cause. */
internal fun harnessGiveUp(code: Int, why: String): Nothing {
    System.err.println("\nharness: $why")
    kotlin.system.exitProcess(code)
}

private val harnessCallees = HashMap<String, List<java.lang.reflect.Executable>>()

/** Returns the result, and the first argument as the call has left it. The constructors have the empty name. */
private fun harnessCall(type: Class<*>, target: Any?, name: String, cells: List<String>): kotlin.Pair<Any?, Any?> {
    val overloads = harnessCallees.getOrPut(name) {
        val methods = generateSequence<Class<*>>(type) { it.superclass }.flatMap { it.declaredMethods.asSequence() }
        if (name == "") type.declaredConstructors.toList() else methods.filter { it.name == name }.toList()
    }
    val fitting = overloads.filter { !it.isSynthetic && it.parameterCount == cells.size }
    val callee = fitting.firstOrNull { java.lang.reflect.Modifier.isPublic(it.modifiers) } ?: fitting.firstOrNull()
        ?: harnessGiveUp(65, if (overloads.isEmpty()) "there is no such method" else "`$name` does not take ${cells.size} arguments")
    callee.isAccessible = true
    val types = callee.genericParameterTypes
    val arguments = Array(cells.size) { HarnessReader(cells[it], "argument ${it + 1}: ").read(types[it]) }
    val result = when (callee) {
        is java.lang.reflect.Method -> callee.invoke(target, *arguments)
        else -> (callee as java.lang.reflect.Constructor<*>).newInstance(*arguments)
    }
    return result to arguments.firstOrNull()
}

private fun harnessCalls(type: Class<*>, lines: List<String>, results: java.io.Writer) {
    var target: Any? = null
    var written = ""
    var index = 0
    while (index < lines.size) {
        val cells = lines[index].split('\t').map { if (it == "$") written else it }
        val (name, flags) = cells
        val (result, first) = harnessCall(type, target, name, cells.drop(2))
        if (name == "") target = result
        if ('r' in flags) written = HarnessNodes.write(result).also { results.write(it) }
        results.write("\t${if ('e' in flags) HarnessNodes.write(first) else ""}\t${HarnessNodes.rows()}\n")
        if ('w' in flags && written != "true") break
        index += if ('a' in flags) -1 else 1
    }
}

fun main(args: Array<String>) {
    val results = System.out.bufferedWriter()
    System.setOut(System.err)
    val lines = System.`in`.bufferedReader().readLines()
    val type = Class.forName(args[0])
    harnessHidden = (HarnessReader(lines[0]).read(Array<IntArray>::class.java) as Array<*>).map { it as IntArray }
    HarnessNodes.read(type, lines[1], lines[2], lines[3])
    try {
        harnessCalls(type, lines.drop(4), results)
    } catch (wrapped: java.lang.reflect.InvocationTargetException) {
        // The stack trace is cut where reflection begins, so that it shows only the solution's frames.
        val error = wrapped.targetException
        error.stackTrace = error.stackTrace.takeWhile { ".reflect." !in it.className }.toTypedArray()
        throw error
    }
    results.flush()
}
