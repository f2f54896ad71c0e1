// Reads and writes the types that LeetCode's signatures use, with a number in the place of each node.

import java.lang.reflect.Field
import java.lang.reflect.GenericArrayType
import java.lang.reflect.ParameterizedType
import java.lang.reflect.Type
import java.lang.reflect.WildcardType
import java.lang.reflect.Array as Arrays

private fun harnessUnsupported(type: Type): Nothing = harnessGiveUp(66, "the type `${type.typeName}` is not supported")

/** The harness has checked the form of the text. `place` begins a message about it. */
internal class HarnessReader(private val text: String, private val place: String = "") {
    private var at = 0

    private fun eat(word: String) = text.startsWith(word, at).also { if (it) at += word.length }

    private fun <T> scalar(what: String, parse: (String) -> T?): T {
        val start = at
        while (at < text.length && text[at] != ',' && text[at] != ']' && text[at] != '}') at++
        return parse(text.substring(start, at)) ?: expected(what, start)
    }

    private fun expected(what: String, start: Int): Nothing = harnessGiveUp(65, "${place}expected $what at `${text.drop(start).take(20)}`")

    private fun string(): String {
        if (!eat("\"")) expected("a string", at)
        val value = StringBuilder()
        while (!eat("\"")) {
            when {
                eat("\\u") -> value.appendCodePoint(text.substring(at, at + 4).toInt(16)).also { at += 4 }
                eat("\\") -> value.append("\n\t\r\b\u000c".getOrElse("ntrbf".indexOf(text[at++])) { text[at - 1] })
                else -> value.append(text[at++])
            }
        }
        return value.toString()
    }

    private fun classOf(type: Type): Class<*> = when (type) {
        is ParameterizedType -> classOf(type.rawType)
        is GenericArrayType -> Arrays.newInstance(classOf(type.genericComponentType), 0).javaClass
        is WildcardType -> classOf(type.upperBounds[0])
        else -> type as? Class<*> ?: Any::class.java
    }

    private fun elementOf(type: Type): Type = when (type) {
        is ParameterizedType -> type.actualTypeArguments[0]
        is GenericArrayType -> type.genericComponentType
        is WildcardType -> elementOf(type.upperBounds[0])
        else -> classOf(type).componentType ?: Any::class.java
    }

    fun read(type: Type): Any? {
        val kind = classOf(type)
        val start = at
        if (eat("null")) return null
        if (eat("{\"@\":")) {
            val node = HarnessNodes.all[scalar("a node") { it.toIntOrNull() }].also { eat("}") }
            return if (kind.isInstance(node)) node else harnessUnsupported(type)
        }
        when (kind.name) {
            "int", "java.lang.Integer" -> return scalar("a 32-bit integer") { it.toIntOrNull() }
            "long", "java.lang.Long" -> return scalar("a 64-bit integer") { it.toLongOrNull() }
            "double", "java.lang.Double" -> return scalar("a number") { it.toDoubleOrNull() }
            "boolean", "java.lang.Boolean" -> return scalar("true or false") { it == "true" }
            "char", "java.lang.Character" -> return string().singleOrNull() ?: expected("one character", start)
            "java.lang.String" -> return string()
        }
        val elements = java.util.ArrayList<Any?>()
        if (!kind.isArray && (kind == Any::class.java || !kind.isInstance(elements))) harnessUnsupported(type)
        if (!eat("[")) expected("an array", at)
        val element = elementOf(type)
        while (eat(",") || !eat("]")) elements.add(read(element))
        if (!kind.isArray) return elements
        val array = Arrays.newInstance(kind.componentType, elements.size)
        elements.forEachIndexed { index, value -> Arrays.set(array, index, value) }
        return array
    }
}

internal object HarnessNodes {
    val all = mutableListOf<Any>()
    private val fields = mutableMapOf<Class<*>, List<Field>>()
    private val numbers = java.util.IdentityHashMap<Any, Int>()
    /** The nodes that were referred to since the last rows were written. */
    private val pending = mutableListOf<Int>()
    private var reached = mutableSetOf<Int>()

    /** Reads the three lines that give the nodes. */
    fun read(owner: Class<*>, classes: String, indices: String, values: String) {
        val makers = classes.split('\t').filter { it != "" }.map { describe(owner, it.split(' ')) }
        for (index in HarnessReader(indices).read(IntArray::class.java) as IntArray) {
            // A solution's own class may have no constructor without parameters.
            val zeros = makers[index].parameterTypes.map { Arrays.get(Arrays.newInstance(it, 1), 0) }
            all.add(makers[index].newInstance(*zeros.toTypedArray()))
        }
        val cells = values.split('\t').iterator()
        for (node in all) {
            numbers[node] = numbers.size
            for (field in fields.getValue(node.javaClass)) field.set(node, HarnessReader(cells.next()).read(field.genericType))
        }
    }

    /** Notes the fields of a class, and returns its simplest constructor. `words` are its name and theirs. */
    private fun describe(owner: Class<*>, words: List<String>): java.lang.reflect.Constructor<*> {
        val type = owner.declaredClasses.find { it.simpleName == words[0] } ?: Class.forName(words[0])
        fields[type] = words.drop(1).map { name -> type.declaredFields.find { it.name == name } ?: harnessUnsupported(type) }
        fields.getValue(type).forEach { it.isAccessible = true }
        val simplest = type.declaredConstructors.sortedBy { it.parameterCount }.firstOrNull() ?: harnessUnsupported(type)
        return simplest.apply { isAccessible = true }
    }

    fun write(value: Any?): String = when {
        value == null || value is Number || value is Boolean -> "$value"
        value is CharSequence || value is Char -> "$value".asSequence().joinToString("", "\"", "\"") {
            if (it < ' ' || it == '"' || it == '\\') "\\u%04x".format("$it".codePointAt(0)) else "$it"
        }
        value.javaClass in fields -> {
            val number = numbers.getOrPut(value) { all.size.also { all.add(value) } }
            if (reached.add(number)) pending.add(number)
            "{\"@\":$number}"
        }
        value is Iterable<*> -> value.joinToString(",", "[", "]") { write(it) }
        value.javaClass.isArray -> (0 until Arrays.getLength(value)).joinToString(",", "[", "]") { write(Arrays.get(value, it)) }
        else -> harnessUnsupported(value.javaClass)
    }

    /** The pending nodes, and all that they lead to. */
    fun rows(): String {
        val rows = mutableListOf<String>()
        while (rows.size < pending.size) {
            val node = all[pending[rows.size]]
            rows.add(write(listOf(pending[rows.size], node.javaClass.simpleName) + fields.getValue(node.javaClass).map { it.get(node) }))
        }
        pending.clear()
        reached = mutableSetOf()
        return rows.joinToString(",", "[", "]")
    }
}
