import java.lang.reflect.Array;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Reads and writes the types that LeetCode's signatures use. */
final class HarnessJson {
    /** A list or a tree in a result is taken to have a cycle once it has more nodes than this. */
    private static final int MOST_NODES = 5_000_000;

    /** The case does not fit the signature. */
    static final class BadCase extends RuntimeException {
        private static final long serialVersionUID = 1;

        BadCase(String why) {
            super(why);
        }
    }

    private final String text;
    private int at;

    HarnessJson(String text) {
        this.text = text;
    }

    private boolean eat(char c) {
        if (at == text.length() || text.charAt(at) != c) return false;
        at++;
        return true;
    }

    private boolean eat(String word) {
        if (!text.startsWith(word, at)) return false;
        at += word.length();
        return true;
    }

    private BadCase expected(String what, int start) {
        return new BadCase("expected " + what + " at `" + text.substring(start, Math.min(text.length(), start + 20)) + "`");
    }

    void open() {
        if (!eat('[')) throw expected("an array", at);
    }

    /** Whether the array that is being read has another element. */
    boolean more() {
        return eat(',') || !eat(']');
    }

    /** Moves past the next value, whatever its type, and returns its text. */
    String raw() {
        int start = at;
        for (int depth = 0; at < text.length(); ) {
            char c = text.charAt(at);
            if (depth == 0 && (c == ',' || c == ']')) break;
            depth += c == '[' || c == '{' ? 1 : c == ']' || c == '}' ? -1 : 0;
            if (c == '"') string();
            else at++;
        }
        return text.substring(start, at);
    }

    private long integer(int bits) {
        int start = at;
        while (at < text.length() && text.charAt(at) != ',' && text.charAt(at) != ']') at++;
        try {
            return bits == 32 ? Integer.parseInt(text, start, at, 10) : Long.parseLong(text, start, at, 10);
        } catch (NumberFormatException error) {
            throw expected("a " + bits + "-bit integer", start);
        }
    }

    String string() {
        if (!eat('"')) throw expected("a string", at);
        StringBuilder value = new StringBuilder();
        for (char c; (c = text.charAt(at++)) != '"'; value.append(c)) {
            if (c != '\\') continue;
            c = text.charAt(at++);
            if (c == 'u') c = (char) Integer.parseInt(text, at, at += 4, 16);
            else if ("ntrbf".indexOf(c) >= 0) c = "\n\t\r\b\f".charAt("ntrbf".indexOf(c));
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
        if (type == int.class || type == Integer.class) return (int) integer(32);
        if (type == long.class || type == Long.class) return integer(64);
        if (type == String.class) return string();
        if (type == double.class || type == Double.class) {
            try {
                return Double.parseDouble(raw());
            } catch (NumberFormatException error) {
                throw expected("a number", start);
            }
        }
        if (type == boolean.class || type == Boolean.class) {
            if (eat("true") || eat("false")) return text.charAt(start) == 't';
            throw expected("true or false", start);
        }
        if (type == char.class || type == Character.class) {
            String value = text.startsWith("\"", at) ? string() : "";
            if (value.length() != 1) throw expected("one character", start);
            return value.charAt(0);
        }
        if (type == int[].class) return ints();
        if (type == ListNode.class) return list();
        if (type == TreeNode.class) return tree();
        Class<?> kind = classOf(type);
        if (!kind.isArray() && kind != List.class && kind != ArrayList.class) throw unsupported(type);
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

    private ListNode list() {
        ListNode before = new ListNode(0), last = before;
        for (int value : ints()) last = last.next = new ListNode(value);
        return before.next;
    }

    /** Reads a tree from its values in level order, where null is a missing child. */
    private TreeNode tree() {
        List<TreeNode> nodes = new ArrayList<>();
        open();
        for (int place = 0; more(); place++) {
            if (eat("null")) continue;
            if (place > 2 * nodes.size()) throw new BadCase("the tree has a value with no parent");
            TreeNode node = new TreeNode((int) integer(32));
            if (place % 2 == 1) nodes.get(place / 2).left = node;
            else if (place > 0) nodes.get(place / 2 - 1).right = node;
            nodes.add(node);
        }
        return nodes.isEmpty() ? null : nodes.get(0);
    }

    /**
     * Writes a value as JSON. The declared type matters only for null, which is written as an empty
     * array if it stands for a linked list or a tree.
     */
    static void write(StringBuilder out, Object value, Type type) {
        if (value == null) {
            out.append(type == ListNode.class || type == TreeNode.class ? "[]" : "null");
        } else if (value instanceof Number || value instanceof Boolean) {
            out.append(value);
        } else if (value instanceof CharSequence || value instanceof Character) {
            out.append('"');
            for (char c : value.toString().toCharArray()) {
                if (c < 0x20) out.append(String.format("\\u%04x", (int) c));
                else out.append(c == '"' || c == '\\' ? "\\" : "").append(c);
            }
            out.append('"');
        } else {
            String separator = "";
            Type element = elementOf(type);
            out.append('[');
            for (Object each : elements(value)) {
                write(out.append(separator), each, element);
                separator = ",";
            }
            out.append(']');
        }
    }

    /** Returns the elements of a collection, an array or a linked list, or those of a tree in level order. */
    private static Iterable<?> elements(Object value) {
        if (value instanceof Iterable) return (Iterable<?>) value;
        List<Object> values = new ArrayList<>();
        if (value.getClass().isArray()) {
            for (int index = 0; index < Array.getLength(value); index++) values.add(Array.get(value, index));
            return values;
        }
        if (!(value instanceof ListNode || value instanceof TreeNode)) throw unsupported(value.getClass());
        values.add(value);
        for (int index = 0; index < values.size(); index++) {
            if (index > MOST_NODES) throw new IllegalStateException("the result has a cycle");
            Object node = values.get(index);
            if (node instanceof ListNode) {
                values.add(((ListNode) node).next);
                values.set(index, ((ListNode) node).val);
            } else if (node != null) {
                values.add(((TreeNode) node).left);
                values.add(((TreeNode) node).right);
                values.set(index, ((TreeNode) node).val);
            }
        }
        while (values.get(values.size() - 1) == null) values.remove(values.size() - 1);
        return values;
    }
}
