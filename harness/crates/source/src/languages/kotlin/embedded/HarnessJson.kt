// Reads and writes the types that LeetCode's signatures use, with a number in the place of each node.

import java.lang.reflect.Field
import java.lang.reflect.GenericArrayType
import java.lang.reflect.ParameterizedType
import java.lang.reflect.Type
import java.lang.reflect.WildcardType
import java.lang.reflect.Array as Arrays

/** A message quotes at most this many characters of the input. */
private const val HARNESS_LONGEST_QUOTE = 20

private fun harnessUnsupported(type: Type): Nothing =
    harnessGiveUp(HARNESS_UNSUPPORTED, "the type `${type.typeName}` is not supported")

/** Reads one JSON text, whose form the harness has checked. A message about it begins with `messagePrefix`. */
internal class HarnessReader(private val text: String, private val messagePrefix: String = "") {
    /** The index of the next character to read. */
    private var at = 0

    /** Reads a value for a parameter or a field of this type. Exits if it does not fit, or the type is not supported. */
    fun read(type: Type): Any? {
        val rawClass = classOf(type)
        if (eat("null")) return null
        if (eat("{\"@\":")) {
            val number = readScalar("a node") { it.toIntOrNull() }
            eat("}")
            val node = HarnessNodes.all[number]
            if (!rawClass.isInstance(node)) harnessUnsupported(type)
            return node
        }
        when (rawClass.name) {
            "int", "java.lang.Integer" -> return readScalar("a 32-bit integer") { it.toIntOrNull() }
            "long", "java.lang.Long" -> return readScalar("a 64-bit integer") { it.toLongOrNull() }
            "double", "java.lang.Double" -> return readScalar("a number") { it.toDoubleOrNull() }
            "boolean", "java.lang.Boolean" -> return readScalar("true or false") { it == "true" }
            "char", "java.lang.Character" -> return readCharacter()
            "java.lang.String" -> return readString()
        }
        if (rawClass.isArray) return toArray(readList(elementOf(type)), rawClass.componentType)
        val takesList = rawClass != Any::class.java && rawClass.isAssignableFrom(java.util.ArrayList::class.java)
        if (!takesList) harnessUnsupported(type)
        return readList(elementOf(type))
    }

    /** Moves past `word` if the text goes on with it, and returns whether it does. */
    private fun eat(word: String): Boolean {
        if (!text.startsWith(word, at)) return false
        at += word.length
        return true
    }

    /** Exits because the value that begins at `start` is not `what` it should be. */
    private fun expected(what: String, start: Int): Nothing {
        val quote = text.drop(start).take(HARNESS_LONGEST_QUOTE)
        harnessGiveUp(HARNESS_BAD_CASE, "${messagePrefix}expected $what at `$quote`")
    }

    /** Reads a number or a word. `parse` gives null if that is not `what` it should be. */
    private fun <T> readScalar(what: String, parse: (String) -> T?): T {
        val start = at
        while (at < text.length && text[at] != ',' && text[at] != ']' && text[at] != '}') at++
        return parse(text.substring(start, at)) ?: expected(what, start)
    }

    private fun readString(): String {
        if (!eat("\"")) expected("a string", at)
        val value = StringBuilder()
        while (!eat("\"")) {
            if (eat("\\u")) {
                value.appendCodePoint(text.substring(at, at + 4).toInt(16))
                at += 4
            } else if (eat("\\")) {
                value.append(unescape(text[at++]))
            } else {
                value.append(text[at++])
            }
        }
        return value.toString()
    }

    /** The character that a backslash and this letter stand for. */
    private fun unescape(letter: Char): Char = when (letter) {
        'n' -> '\n'
        't' -> '\t'
        'r' -> '\r'
        'b' -> '\b'
        'f' -> '\u000c'
        else -> letter
    }

    private fun readCharacter(): Char {
        val start = at
        return readString().singleOrNull() ?: expected("one character", start)
    }

    private fun readList(elementType: Type): java.util.ArrayList<Any?> {
        if (!eat("[")) expected("an array", at)
        val elements = java.util.ArrayList<Any?>()
        while (eat(",") || !eat("]")) {
            elements.add(read(elementType))
        }
        return elements
    }

    private fun toArray(elements: java.util.ArrayList<Any?>, elementClass: Class<*>): Any {
        val array = Arrays.newInstance(elementClass, elements.size)
        elements.forEachIndexed { index, element -> Arrays.set(array, index, element) }
        return array
    }

    /** A type without its type arguments: `List` for `List<Int>`. */
    private fun classOf(type: Type): Class<*> = when (type) {
        is ParameterizedType -> classOf(type.rawType)
        is GenericArrayType -> Arrays.newInstance(classOf(type.genericComponentType), 0).javaClass
        is WildcardType -> classOf(type.upperBounds[0])
        else -> type as? Class<*> ?: Any::class.java
    }

    /** The type of the elements of a list or an array. */
    private fun elementOf(type: Type): Type = when (type) {
        is ParameterizedType -> type.actualTypeArguments[0]
        is GenericArrayType -> type.genericComponentType
        is WildcardType -> elementOf(type.upperBounds[0])
        else -> classOf(type).componentType ?: Any::class.java
    }
}

/** Keeps the nodes and their numbers, and writes values. */
internal object HarnessNodes {
    /** All nodes, by their numbers. */
    val all = mutableListOf<Any>()
    private val numbers = java.util.IdentityHashMap<Any, Int>()
    private val fieldsByClass = mutableMapOf<Class<*>, List<Field>>()

    /** The numbers of the nodes that were referred to since the last rows were written, in order and as a set. */
    private val pending = mutableListOf<Int>()
    private var reached = mutableSetOf<Int>()

    /** Makes the nodes from the three lines that give the classes, each node's class, and the fields. */
    fun read(solution: Class<*>, classes: String, indices: String, values: String) {
        val constructors = mutableListOf<java.lang.reflect.Constructor<*>>()
        for (cell in classes.split('\t')) {
            if (cell == "") continue
            val names = cell.split(' ')
            val type = findClass(solution, names[0])
            fieldsByClass[type] = names.drop(1).map { name -> findField(type, name) }
            constructors.add(simplestConstructor(type))
        }

        val classIndices = HarnessReader(indices).read(IntArray::class.java) as IntArray
        for (classIndex in classIndices) {
            numberOf(blankNode(constructors[classIndex]))
        }

        val cells = values.split('\t').iterator()
        for (node in all) {
            for (field in fieldsByClass.getValue(node.javaClass)) {
                field.set(node, HarnessReader(cells.next()).read(field.genericType))
            }
        }
    }

    /** A class that is nested in the solution's comes before one at the top level. */
    private fun findClass(solution: Class<*>, name: String): Class<*> =
        solution.declaredClasses.find { nested -> nested.simpleName == name } ?: Class.forName(name)

    private fun findField(type: Class<*>, name: String): Field {
        val field = type.declaredFields.find { declared -> declared.name == name } ?: harnessUnsupported(type)
        field.isAccessible = true
        return field
    }

    /** The constructor with the fewest parameters. */
    private fun simplestConstructor(type: Class<*>): java.lang.reflect.Constructor<*> {
        val simplest = type.declaredConstructors.sortedBy { it.parameterCount }.firstOrNull() ?: harnessUnsupported(type)
        simplest.isAccessible = true
        return simplest
    }

    /** A solution's own class may have no constructor without parameters, so each gets 0, false or null. */
    private fun blankNode(maker: java.lang.reflect.Constructor<*>): Any {
        // A new array holds its type's default value.
        val arguments = maker.parameterTypes.map { type -> Arrays.get(Arrays.newInstance(type, 1), 0) }
        return maker.newInstance(*arguments.toTypedArray())
    }

    /** A node that is new gets the next free number. */
    private fun numberOf(node: Any): Int {
        val known = numbers[node]
        if (known != null) return known
        val number = all.size
        numbers[node] = number
        all.add(node)
        return number
    }

    /** Returns a value as JSON. Exits if its type is not supported. */
    fun write(value: Any?): String = when {
        value == null || value is Number || value is Boolean -> "$value"
        value is CharSequence || value is Char -> writeString("$value")
        value.javaClass in fieldsByClass -> writeReference(value)
        value is Iterable<*> -> value.joinToString(",", "[", "]") { element -> write(element) }
        value.javaClass.isArray -> writeArray(value)
        else -> harnessUnsupported(value.javaClass)
    }

    private fun writeString(text: String): String {
        val out = StringBuilder("\"")
        for (index in text.indices) {
            val character = text[index]
            if (character < ' ' || character == '"' || character == '\\') {
                out.append("\\u%04x".format(text.codePointAt(index)))
            } else {
                out.append(character)
            }
        }
        out.append('"')
        return out.toString()
    }

    private fun writeArray(array: Any): String {
        val indices = 0 until Arrays.getLength(array)
        return indices.joinToString(",", "[", "]") { index -> write(Arrays.get(array, index)) }
    }

    /** Returns a reference such as `{"@":3}`, and queues the node for [rows]. */
    private fun writeReference(node: Any): String {
        val number = numberOf(node)
        if (reached.add(number)) pending.add(number)
        return "{\"@\":$number}"
    }

    /** Writes the pending nodes, and all that they lead to, each as `[number,"Class",field,...]`. */
    fun rows(): String {
        val rows = mutableListOf<String>()
        // The list grows during the loop, as fields refer to further nodes.
        while (rows.size < pending.size) {
            val number = pending[rows.size]
            val node = all[number]
            val cells = mutableListOf<Any?>(number, node.javaClass.simpleName)
            for (field in fieldsByClass.getValue(node.javaClass)) {
                cells.add(field.get(node))
            }
            rows.add(write(cells))
        }
        pending.clear()
        reached = mutableSetOf()
        return rows.joinToString(",", "[", "]")
    }
}
