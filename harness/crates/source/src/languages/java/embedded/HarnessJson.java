import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Reads and writes the types that LeetCode's signatures use, with a number in the place of each node. An
 * instance reads one text, whose form the harness has checked. The nodes are static, and so is the writing.
 */
final class HarnessJson {
    /** The case does not fit the signature. */
    static final class BadCase extends RuntimeException {
        private static final long serialVersionUID = 1;

        BadCase(String why) {
            super(why);
        }
    }

    /** A message quotes at most this many characters of the input. */
    private static final int LONGEST_QUOTE = 20;
    private static final int MOST_DIGITS_OF_A_LONG = 19;
    /** How a reference to a node begins. The node's number and a closing brace follow. */
    private static final String REFERENCE_START = "{\"@\":";
    private static final String SCALAR_ENDS = ",]\t\n";
    private static final String QUOTE_OR_BACKSLASH = "\"\\";

    /** The fields of each class of nodes, in the order of the input. */
    private static final Map<Class<?>, Field[]> FIELDS = new HashMap<>();
    /** All nodes, by their numbers. */
    private static final List<Object> NODES = new ArrayList<>();
    private static final Map<Object, Integer> NUMBERS = new IdentityHashMap<>();
    /** The numbers of the nodes that were referred to since the last rows were written, in order and as a set. */
    private static final List<Integer> PENDING = new ArrayList<>();
    private static final Set<Integer> REACHED = new HashSet<>();

    private final byte[] text;
    /** The index of the next byte to read. */
    int at;

    HarnessJson(byte[] text) {
        this.text = text;
    }

    // ---- Reading lines ----

    boolean isAtEnd() {
        return at == text.length;
    }

    /** Moves past a character if the text goes on with it, and returns whether it does. */
    boolean eat(char c) {
        if (at == text.length || text[at] != c) return false;
        at++;
        return true;
    }

    /** Reads up to the first of these characters, and leaves that unread. */
    private String readUntil(String ends) {
        int start = at;
        while (at < text.length && ends.indexOf(text[at]) < 0) at++;
        return new String(text, start, at - start, StandardCharsets.UTF_8);
    }

    String readCell() {
        return readUntil("\t\n");
    }

    /** How many more cells begin on this line. */
    int cellsLeft() {
        int count = 0;
        for (int index = at; text[index] != '\n'; index++) {
            if (text[index] == '\t') count++;
        }
        return count;
    }

    // ---- Reading values ----

    /** Reads a value for a parameter or a field of this type. Exits if the type is not supported. */
    Object read(Type type) {
        Class<?> rawClass = classOf(type);
        if (text[at] == 'n' && !rawClass.isPrimitive()) {
            at += "null".length();
            return null;
        }
        if (text[at] == '{' && text[at + 2] == '@') {
            Object node = readReference();
            if (!rawClass.isInstance(node)) throw unsupported(type);
            return node;
        }
        if (type == int.class || type == Integer.class) return (int) readInteger(32);
        if (type == long.class || type == Long.class) return readInteger(64);
        if (type == String.class) return readString();
        if (type == double.class || type == Double.class) return Double.parseDouble(readUntil(SCALAR_ENDS));
        if (type == boolean.class || type == Boolean.class) return readUntil(SCALAR_ENDS).equals("true");
        if (type == char.class || type == Character.class) return readCharacter();
        if (type == int[].class) return readInts();
        if (rawClass.isArray()) return toArray(readList(elementOf(type)), rawClass.getComponentType());
        if (rawClass != Object.class && rawClass.isAssignableFrom(ArrayList.class)) return readList(elementOf(type));
        throw unsupported(type);
    }

    private Object readReference() {
        at += REFERENCE_START.length();
        int number = (int) readInteger(32);
        eat('}');
        return NODES.get(number);
    }

    /** Reads an integer that must fit in 32 or 64 bits. */
    private long readInteger(int bits) {
        int start = at;
        boolean isNegative = eat('-');
        int firstDigit = at;
        // The digits are added up below zero, where a long reaches one further than above it.
        long negated = 0;
        while (at < text.length && text[at] >= '0' && text[at] <= '9') {
            negated = negated * 10 - (text[at] - '0');
            at++;
        }
        int digits = at - firstDigit;
        boolean overflows = digits > MOST_DIGITS_OF_A_LONG || negated > 0 || (!isNegative && negated == Long.MIN_VALUE);
        long value = isNegative ? negated : -negated;
        if (digits == 0 || overflows || (bits == 32 && value != (int) value)) {
            throw expected("a " + bits + "-bit integer", start);
        }
        return value;
    }

    private String readString() {
        if (!eat('"')) throw expected("a string", at);
        StringBuilder value = new StringBuilder(readUntil(QUOTE_OR_BACKSLASH));
        while (eat('\\')) {
            value.append(readEscape());
            value.append(readUntil(QUOTE_OR_BACKSLASH));
        }
        eat('"');
        return value.toString();
    }

    /** Reads what follows a backslash in a string, and returns the character that it stands for. */
    private char readEscape() {
        char letter = (char) text[at++];
        switch (letter) {
            case 'n': return '\n';
            case 't': return '\t';
            case 'r': return '\r';
            case 'b': return '\b';
            case 'f': return '\f';
            case 'u':
                String digits = new String(text, at, 4, StandardCharsets.UTF_8);
                at += 4;
                return (char) Integer.parseInt(digits, 16);
            default: return letter;
        }
    }

    private char readCharacter() {
        int start = at;
        String value = readString();
        if (value.length() != 1) throw expected("one character", start);
        return value.charAt(0);
    }

    private void openArray() {
        if (!eat('[')) throw expected("an array", at);
    }

    /** Whether the array that is being read has another element. Moves past a comma or the closing bracket. */
    private boolean hasNextElement() {
        return eat(',') || !eat(']');
    }

    private List<Object> readList(Type elementType) {
        List<Object> elements = new ArrayList<>();
        openArray();
        while (hasNextElement()) {
            elements.add(read(elementType));
        }
        return elements;
    }

    /** Reads an {@code int[]} without boxing its elements. */
    private int[] readInts() {
        int[] values = new int[8];
        int count = 0;
        openArray();
        while (hasNextElement()) {
            if (count == values.length) values = Arrays.copyOf(values, count * 2);
            values[count++] = (int) readInteger(32);
        }
        return Arrays.copyOf(values, count);
    }

    /** The error for a value that begins at {@code start}, and is not {@code what} it should be. */
    private BadCase expected(String what, int start) {
        at = start;
        String rest = readCell();
        String quote = rest.substring(0, Math.min(rest.length(), LONGEST_QUOTE));
        return new BadCase("expected " + what + " at `" + quote + "`");
    }

    // ---- Types ----

    private static RuntimeException unsupported(Type type) {
        String why = "the type `" + type.getTypeName() + "` is not supported";
        return HarnessDriver.giveUp(HarnessDriver.UNSUPPORTED, why);
    }

    /** A type without its type arguments: {@code List} for {@code List<Integer>}. */
    private static Class<?> classOf(Type type) {
        if (type instanceof ParameterizedType) return classOf(((ParameterizedType) type).getRawType());
        if (type instanceof GenericArrayType) return Array.newInstance(classOf(elementOf(type)), 0).getClass();
        return type instanceof Class ? (Class<?>) type : Object.class;
    }

    /** The type of the elements of a list or an array. */
    private static Type elementOf(Type type) {
        if (type instanceof ParameterizedType) return ((ParameterizedType) type).getActualTypeArguments()[0];
        if (type instanceof GenericArrayType) return ((GenericArrayType) type).getGenericComponentType();
        Class<?> rawClass = classOf(type);
        return rawClass.isArray() ? rawClass.getComponentType() : Object.class;
    }

    private static Object toArray(List<Object> elements, Class<?> elementClass) {
        Object array = Array.newInstance(elementClass, elements.size());
        for (int index = 0; index < elements.size(); index++) {
            Array.set(array, index, elements.get(index));
        }
        return array;
    }

    // ---- Reading nodes ----

    /** Makes the nodes from the next three lines, which give the classes, each node's class, and the fields. */
    void readNodes(Class<?> solution) throws ReflectiveOperationException {
        eat('\n');
        List<Constructor<?>> constructors = new ArrayList<>();
        while (!eat('\n')) {
            String[] names = readCell().split(" ");
            eat('\t');
            Class<?> type = findClass(solution, names[0]);
            FIELDS.put(type, findFields(type, Arrays.copyOfRange(names, 1, names.length)));
            constructors.add(simplestConstructor(type));
        }

        for (int classIndex : readInts()) {
            NODES.add(blankNode(constructors.get(classIndex)));
        }

        eat('\n');
        for (Object node : NODES) {
            NUMBERS.put(node, NUMBERS.size());
            for (Field field : FIELDS.get(node.getClass())) {
                eat('\t');
                field.set(node, read(field.getGenericType()));
            }
        }
    }

    /** A class that is nested in the solution's comes before one at the top level. */
    private static Class<?> findClass(Class<?> solution, String name) throws ClassNotFoundException {
        for (Class<?> nested : solution.getDeclaredClasses()) {
            if (nested.getSimpleName().equals(name)) return nested;
        }
        return Class.forName(name);
    }

    private static Field[] findFields(Class<?> type, String[] names) {
        Field[] fields = new Field[names.length];
        for (int index = 0; index < names.length; index++) {
            try {
                fields[index] = type.getDeclaredField(names[index]);
            } catch (NoSuchFieldException missing) {
                throw unsupported(type);
            }
        }
        Field.setAccessible(fields, true);
        return fields;
    }

    /** The constructor with the fewest parameters. */
    private static Constructor<?> simplestConstructor(Class<?> type) {
        Constructor<?> simplest = null;
        for (Constructor<?> constructor : type.getDeclaredConstructors()) {
            if (simplest == null || constructor.getParameterCount() < simplest.getParameterCount()) {
                simplest = constructor;
            }
        }
        if (simplest == null) throw unsupported(type);
        simplest.setAccessible(true);
        return simplest;
    }

    /** A solution's own class may have no constructor without parameters, so each gets 0, false or null. */
    private static Object blankNode(Constructor<?> constructor) throws ReflectiveOperationException {
        Class<?>[] types = constructor.getParameterTypes();
        Object[] arguments = new Object[types.length];
        for (int index = 0; index < types.length; index++) {
            // A new array holds its type's default value.
            arguments[index] = Array.get(Array.newInstance(types[index], 1), 0);
        }
        return constructor.newInstance(arguments);
    }

    // ---- Writing ----

    /** Appends a value as JSON. Exits if its type is not supported. */
    static void write(StringBuilder out, Object value) {
        if (value == null || value instanceof Number || value instanceof Boolean) {
            out.append(value);
        } else if (value instanceof CharSequence || value instanceof Character) {
            writeString(out, value.toString());
        } else if (nodeClassOf(value) != null) {
            writeReference(out, value);
        } else if (value instanceof Iterable) {
            List<Object> elements = new ArrayList<>();
            for (Object element : (Iterable<?>) value) {
                elements.add(element);
            }
            writeArray(out, elements.toArray());
        } else if (value.getClass().isArray()) {
            writeArray(out, value);
        } else {
            throw unsupported(value.getClass());
        }
    }

    private static void writeString(StringBuilder out, String value) {
        out.append('"');
        for (char c : value.toCharArray()) {
            if (c < ' ') {
                out.append("\\u00").append(Character.forDigit(c / 16, 16)).append(Character.forDigit(c % 16, 16));
            } else if (c == '"' || c == '\\') {
                out.append('\\').append(c);
            } else {
                out.append(c);
            }
        }
        out.append('"');
    }

    private static void writeArray(StringBuilder out, Object array) {
        out.append('[');
        for (int index = 0; index < Array.getLength(array); index++) {
            if (index > 0) out.append(',');
            write(out, Array.get(array, index));
        }
        out.append(']');
    }

    /** The class of nodes that a value belongs to, or null. */
    private static Class<?> nodeClassOf(Object value) {
        Class<?> type = value.getClass();
        while (type != null && !FIELDS.containsKey(type)) {
            type = type.getSuperclass();
        }
        return type;
    }

    /** Writes a node's number, and queues the node for {@link #writeRows}. A new node gets the next free number. */
    private static void writeReference(StringBuilder out, Object node) {
        Integer number = NUMBERS.get(node);
        if (number == null) {
            number = NODES.size();
            NUMBERS.put(node, number);
            NODES.add(node);
        }
        if (REACHED.add(number)) PENDING.add(number);
        out.append(REFERENCE_START).append(number).append('}');
    }

    /** Writes the pending nodes, and all that they lead to. */
    static void writeRows(StringBuilder out) throws IllegalAccessException {
        out.append('[');
        // The list grows during the loop, as fields refer to further nodes.
        for (int index = 0; index < PENDING.size(); index++) {
            if (index > 0) out.append(',');
            writeRow(out, PENDING.get(index));
        }
        out.append(']');
        for (Integer number : PENDING) {
            REACHED.remove(number);
        }
        PENDING.clear();
    }

    /** Writes {@code [number,"Class",field,...]}. */
    private static void writeRow(StringBuilder out, int number) throws IllegalAccessException {
        Object node = NODES.get(number);
        Class<?> type = nodeClassOf(node);
        out.append('[').append(number).append(',');
        writeString(out, type.getSimpleName());
        for (Field field : FIELDS.get(type)) {
            out.append(',');
            write(out, field.get(node));
        }
        out.append(']');
    }
}
