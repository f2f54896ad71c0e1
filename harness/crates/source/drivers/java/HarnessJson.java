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

/** Reads and writes the types that LeetCode's signatures use, with a number in the place of each node. */
final class HarnessJson {
    /** The case does not fit the signature. */
    static final class BadCase extends RuntimeException {
        private static final long serialVersionUID = 1;

        BadCase(String why) {
            super(why);
        }
    }

    private static final Map<Class<?>, Field[]> FIELDS = new HashMap<>();
    private static final List<Object> NODES = new ArrayList<>();
    private static final Map<Object, Integer> NUMBERS = new IdentityHashMap<>();
    /** The nodes that were referred to since the last rows were written. */
    private static final List<Integer> PENDING = new ArrayList<>();
    private static final Set<Integer> REACHED = new HashSet<>();

    private final byte[] text;
    int at;

    HarnessJson(byte[] text) {
        this.text = text;
    }

    boolean isAtEnd() {
        return at == text.length;
    }

    boolean eat(char c) {
        if (at == text.length || text[at] != c) return false;
        at++;
        return true;
    }

    private String upTo(String ends) {
        int start = at;
        while (at < text.length && ends.indexOf(text[at]) < 0) at++;
        return new String(text, start, at - start, StandardCharsets.UTF_8);
    }

    String cell() {
        return upTo("\t\n");
    }

    int cellsLeft() {
        int count = 0;
        for (int index = at; text[index] != '\n'; index++) count += text[index] == '\t' ? 1 : 0;
        return count;
    }

    private BadCase expected(String what, int start) {
        at = start;
        String rest = cell();
        return new BadCase("expected " + what + " at `" + rest.substring(0, Math.min(rest.length(), 20)) + "`");
    }

    private void open() {
        if (!eat('[')) throw expected("an array", at);
    }

    /** Whether the array that is being read has another element. */
    private boolean more() {
        return eat(',') || !eat(']');
    }

    private long integer(int bits) {
        int start = at, first = eat('-') ? start + 1 : start;
        long value = 0;
        while (at < text.length && text[at] >= '0' && text[at] <= '9') value = value * 10 - (text[at++] - '0');
        boolean overflows = at - first > 19 || value > 0 || (first == start && value == Long.MIN_VALUE);
        value = first == start ? -value : value;
        if (at == first || overflows || (bits == 32 && value != (int) value)) throw expected("a " + bits + "-bit integer", start);
        return value;
    }

    private String string() {
        if (!eat('"')) throw expected("a string", at);
        StringBuilder value = new StringBuilder(upTo("\"\\"));
        for (; !eat('"'); value.append(upTo("\"\\"))) {
            char c = (char) text[(at += 2) - 1];
            if (c == 'u') c = (char) Integer.parseInt(new String(text, (at += 4) - 4, 4, StandardCharsets.UTF_8), 16);
            else if ("ntrbf".indexOf(c) >= 0) c = "\n\t\r\b\f".charAt("ntrbf".indexOf(c));
            value.append(c);
        }
        return value.toString();
    }

    private static Class<?> classOf(Type type) {
        if (type instanceof ParameterizedType) return classOf(((ParameterizedType) type).getRawType());
        if (type instanceof GenericArrayType) return Array.newInstance(classOf(elementOf(type)), 0).getClass();
        return type instanceof Class ? (Class<?>) type : Object.class;
    }

    private static Type elementOf(Type type) {
        if (type instanceof ParameterizedType) return ((ParameterizedType) type).getActualTypeArguments()[0];
        if (type instanceof GenericArrayType) return ((GenericArrayType) type).getGenericComponentType();
        return classOf(type).isArray() ? classOf(type).getComponentType() : Object.class;
    }

    Object read(Type type) {
        int start = at;
        Class<?> kind = classOf(type);
        if (text[at] == 'n' && !kind.isPrimitive()) {
            at += "null".length();
            return null;
        }
        if (text[at] == '{' && text[at + 2] == '@') {
            at += "{\"@\":".length();
            Object node = NODES.get((int) integer(32));
            eat('}');
            if (!kind.isInstance(node)) throw unsupported(type);
            return node;
        }
        if (type == int.class || type == Integer.class) return (int) integer(32);
        if (type == long.class || type == Long.class) return integer(64);
        if (type == String.class) return string();
        if (type == double.class || type == Double.class) return Double.parseDouble(upTo(",]\t\n"));
        if (type == boolean.class || type == Boolean.class) return upTo(",]\t\n").equals("true");
        if (type == char.class || type == Character.class) {
            String value = string();
            if (value.length() != 1) throw expected("one character", start);
            return value.charAt(0);
        }
        if (type == int[].class) return ints();
        if (!kind.isArray() && (kind == Object.class || !kind.isAssignableFrom(ArrayList.class))) throw unsupported(type);
        List<Object> elements = new ArrayList<>();
        Type element = elementOf(type);
        for (open(); more(); ) elements.add(read(element));
        if (!kind.isArray()) return elements;
        Object array = Array.newInstance(kind.getComponentType(), elements.size());
        for (int index = 0; index < elements.size(); index++) Array.set(array, index, elements.get(index));
        return array;
    }

    private static RuntimeException unsupported(Type type) {
        return HarnessDriver.giveUp(66, "the type `" + type.getTypeName() + "` is not supported");
    }

    private int[] ints() {
        int[] values = new int[8];
        int count = 0;
        for (open(); more(); values[count++] = (int) integer(32)) {
            if (count == values.length) values = Arrays.copyOf(values, count * 2);
        }
        return Arrays.copyOf(values, count);
    }

    /** Reads the three lines that give the nodes. */
    static void readNodes(Class<?> owner, HarnessJson input) throws ReflectiveOperationException {
        List<Constructor<?>> makers = new ArrayList<>();
        input.eat('\n');
        for (; !input.eat('\n'); input.eat('\t')) makers.add(describe(owner, input.cell().split(" ")));
        for (int index : input.ints()) {
            // A solution's own class may have no constructor without parameters.
            Class<?>[] types = makers.get(index).getParameterTypes();
            Object[] zeros = new Object[types.length];
            for (int place = 0; place < types.length; place++) zeros[place] = Array.get(Array.newInstance(types[place], 1), 0);
            NODES.add(makers.get(index).newInstance(zeros));
        }
        input.eat('\n');
        for (Object node : NODES) {
            NUMBERS.put(node, NUMBERS.size());
            for (Field field : FIELDS.get(node.getClass())) {
                input.eat('\t');
                field.set(node, input.read(field.getGenericType()));
            }
        }
    }

    /** Notes the fields of a class, and returns its simplest constructor. `words` are its name and theirs. */
    private static Constructor<?> describe(Class<?> owner, String[] words) throws ClassNotFoundException {
        Class<?> type = null;
        for (Class<?> inner : owner.getDeclaredClasses()) type = inner.getSimpleName().equals(words[0]) ? inner : type;
        type = type != null ? type : Class.forName(words[0]);
        Field[] fields = new Field[words.length - 1];
        try {
            for (int index = 0; index < fields.length; index++) fields[index] = type.getDeclaredField(words[index + 1]);
        } catch (NoSuchFieldException missing) {
            throw unsupported(type);
        }
        Field.setAccessible(fields, true);
        FIELDS.put(type, fields);
        Constructor<?> simplest = null;
        for (Constructor<?> each : type.getDeclaredConstructors()) {
            if (simplest == null || each.getParameterCount() < simplest.getParameterCount()) simplest = each;
        }
        if (simplest == null) throw unsupported(type);
        simplest.setAccessible(true);
        return simplest;
    }

    /** The class of nodes that a value belongs to, or null. */
    private static Class<?> nodeClass(Object value) {
        Class<?> type = value.getClass();
        while (type != null && !FIELDS.containsKey(type)) type = type.getSuperclass();
        return type;
    }

    static void write(StringBuilder out, Object value) {
        if (value == null || value instanceof Number || value instanceof Boolean) {
            out.append(value);
        } else if (value instanceof CharSequence || value instanceof Character) {
            out.append('"');
            for (char c : value.toString().toCharArray()) {
                if (c < 0x20) out.append(c < 16 ? "\\u000" : "\\u001").append(Character.forDigit(c % 16, 16));
                else out.append(c == '"' || c == '\\' ? "\\" : "").append(c);
            }
            out.append('"');
        } else if (nodeClass(value) != null) {
            if (NUMBERS.putIfAbsent(value, NODES.size()) == null) NODES.add(value);
            Integer number = NUMBERS.get(value);
            if (REACHED.add(number)) PENDING.add(number);
            out.append("{\"@\":").append(number).append('}');
        } else if (value instanceof Iterable || value.getClass().isArray()) {
            Object array = value;
            if (value instanceof Iterable) {
                List<Object> elements = new ArrayList<>();
                for (Object each : (Iterable<?>) value) elements.add(each);
                array = elements.toArray();
            }
            out.append('[');
            for (int index = 0; index < Array.getLength(array); index++) write(out.append(index > 0 ? "," : ""), Array.get(array, index));
            out.append(']');
        } else {
            throw unsupported(value.getClass());
        }
    }

    /** Writes the pending nodes, and all that they lead to. */
    static void writeRows(StringBuilder out) throws IllegalAccessException {
        out.append('[');
        for (int index = 0; index < PENDING.size(); index++) {
            Object node = NODES.get(PENDING.get(index));
            out.append(index > 0 ? ",[" : "[").append(PENDING.get(index)).append(',');
            write(out, nodeClass(node).getSimpleName());
            for (Field field : FIELDS.get(nodeClass(node))) write(out.append(','), field.get(node));
            out.append(']');
        }
        out.append(']');
        for (Integer number : PENDING) REACHED.remove(number);
        PENDING.clear();
    }
}
