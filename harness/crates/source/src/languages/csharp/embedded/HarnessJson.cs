// Reads and writes the types that LeetCode's signatures use, with a number in the place of each node.
namespace Harness {
    using System;
    using System.Collections;
    using System.Collections.Generic;
    using System.Globalization;
    using System.Linq;
    using System.Reflection;
    using System.Runtime.Serialization;
    using System.Text;

    // Reads one JSON text, whose form the harness has checked.
    class Reader {
        // A message quotes at most this many characters of the text.
        const int LongestQuote = 20;

        readonly string text;
        readonly string messagePrefix;
        // The index of the next character to read.
        int at;

        // A message about the text begins with `messagePrefix`.
        public Reader(string text, string messagePrefix = "") {
            this.text = text;
            this.messagePrefix = messagePrefix;
        }

        // Exits because a type is not supported.
        public static Exception Unsupported(Type type) {
            // The name of a generic type ends in a backtick and a number.
            string name = type.Name.Split('`')[0];
            return Caller.GiveUp(Caller.UnsupportedCode, $"the type `{name}` is not supported");
        }

        // Reads a value for a parameter or a field of this type. Exits if it does not fit.
        public object Read(Type type) {
            if (Eat("null")) return null;
            if (Eat("{\"@\":")) {
                int number = (int) ReadScalar(typeof(int));
                Eat("}");
                object node = Nodes.All[number];
                if (!type.IsInstanceOfType(node)) throw Unsupported(type);
                return node;
            }
            if (type == typeof(string)) return ReadString();
            if (type == typeof(char)) return ReadCharacter();
            type = Nullable.GetUnderlyingType(type) ?? type;
            return type.IsPrimitive ? ReadScalar(type) : ReadArrayOrList(type);
        }

        // Exits because the value that begins at `start` is not `what` it should be.
        Exception Expected(string what, int start) {
            string quote = text.Substring(start, Math.Min(LongestQuote, text.Length - start));
            return Caller.GiveUp(Caller.BadCaseCode, $"{messagePrefix}expected {what} at `{quote}`");
        }

        // Moves past `word` if the text goes on with it, and returns whether it does.
        bool Eat(string word) {
            if (string.CompareOrdinal(text, at, word, 0, word.Length) != 0) return false;
            at += word.Length;
            return true;
        }

        // Reads a number or a truth value.
        object ReadScalar(Type type) {
            int start = at;
            while (at < text.Length && text[at] != ',' && text[at] != ']' && text[at] != '}') at++;
            try {
                return Convert.ChangeType(text.Substring(start, at - start), type, CultureInfo.InvariantCulture);
            } catch (Exception error) when (error is OverflowException || error is FormatException) {
                throw Expected(type == typeof(int) ? "a 32-bit integer" : $"a value of the type `{type.Name}`", start);
            }
        }

        string ReadString() {
            if (!Eat("\"")) throw Expected("a string", at);
            var value = new StringBuilder();
            while (true) {
                char character = text[at++];
                if (character == '"') return value.ToString();
                value.Append(character == '\\' ? ReadEscape() : character);
            }
        }

        // Reads what follows a backslash in a string, and returns the character that it stands for.
        char ReadEscape() {
            char letter = text[at++];
            switch (letter) {
                case 'n': return '\n';
                case 't': return '\t';
                case 'r': return '\r';
                case 'b': return '\b';
                case 'f': return '\f';
                case 'u':
                    string digits = text.Substring(at, 4);
                    at += 4;
                    return (char) Convert.ToInt32(digits, 16);
                default: return letter;
            }
        }

        char ReadCharacter() {
            int start = at;
            string value = ReadString();
            if (value.Length != 1) throw Expected("one character", start);
            return value[0];
        }

        // Reads a `T[]`, or a `List<T>` for any generic type that can hold one.
        object ReadArrayOrList(Type type) {
            Type elementType = type.GetElementType() ?? type.GenericTypeArguments.FirstOrDefault() ?? typeof(object);
            Type listType = typeof(List<>).MakeGenericType(elementType);
            bool isArray = type == elementType.MakeArrayType();
            bool isList = type.IsGenericType && type.IsAssignableFrom(listType);
            if (!isArray && !isList) throw Unsupported(type);

            if (!Eat("[")) throw Expected("an array", at);
            var list = (IList) Activator.CreateInstance(listType);
            while (Eat(",") || !Eat("]")) {
                list.Add(Read(elementType));
            }
            if (isList) return list;
            Array array = Array.CreateInstance(elementType, list.Count);
            list.CopyTo(array, 0);
            return array;
        }
    }

    // Keeps the nodes and their numbers, and writes values.
    static class Nodes {
        // All nodes, by their numbers.
        public static readonly List<object> All = new List<object>();
        // Gives each object an ID by its identity, counting from 1.
        static readonly ObjectIDGenerator ids = new ObjectIDGenerator();
        static readonly Dictionary<Type, FieldInfo[]> fieldsByClass = new Dictionary<Type, FieldInfo[]>();
        // The numbers of the nodes that were referred to since the last rows were written, in order and as a set.
        static readonly List<int> pending = new List<int>();
        static HashSet<int> reached = new HashSet<int>();

        // Makes the nodes from the three lines that give the classes, each node's class, and the fields.
        public static void Read(string classes, string indices, string values) {
            var types = new List<Type>();
            foreach (string cell in classes.Split('\t')) {
                if (cell == "") continue;
                string[] names = cell.Split(' ');
                Type type = Caller.FindType(names[0]);
                types.Add(type);
                fieldsByClass[type] = names.Skip(1).Select(name => FindField(type, name)).ToArray();
            }

            var classIndices = (int[]) new Reader(indices).Read(typeof(int[]));
            foreach (int classIndex in classIndices) {
                // A solution's own class may have no constructor without parameters, so none is called.
                NumberOf(FormatterServices.GetUninitializedObject(types[classIndex]));
            }

            var cells = new Queue<string>(values.Split('\t'));
            foreach (object node in All) {
                foreach (FieldInfo field in fieldsByClass[node.GetType()]) {
                    field.SetValue(node, new Reader(cells.Dequeue()).Read(field.FieldType));
                }
            }
        }

        static FieldInfo FindField(Type type, string name) {
            FieldInfo field = type.GetField(name, Caller.InstanceMembers);
            if (field == null) throw Reader.Unsupported(type);
            return field;
        }

        // A node that is new gets the next free number, and is added to `All`.
        static int NumberOf(object node) {
            bool isNew;
            long id = ids.GetId(node, out isNew);
            if (isNew) All.Add(node);
            return (int) id - 1;
        }

        // Returns a value as JSON. Exits if its type is not supported.
        public static string Write(object value) {
            if (value == null) return "null";
            if (value is bool) return (bool) value ? "true" : "false";
            if (value is string || value is char) return WriteString(value.ToString());
            if (value is double) return ((double) value).ToString("R", CultureInfo.InvariantCulture);
            if (value.GetType().IsPrimitive) return Convert.ToString(value, CultureInfo.InvariantCulture);
            if (fieldsByClass.ContainsKey(value.GetType())) return WriteReference(value);
            if (value is IEnumerable) return JoinAsArray(((IEnumerable) value).Cast<object>().Select(Write));
            throw Reader.Unsupported(value.GetType());
        }

        static string JoinAsArray(IEnumerable<string> elements) => "[" + string.Join(",", elements) + "]";

        static string WriteString(string text) {
            var json = new StringBuilder("\"");
            foreach (char character in text) {
                if (character < ' ' || character == '"' || character == '\\') {
                    json.Append($"\\u{(int) character:x4}");
                } else {
                    json.Append(character);
                }
            }
            json.Append('"');
            return json.ToString();
        }

        // Returns a reference such as `{"@":3}`, and queues the node for `Rows`.
        static string WriteReference(object node) {
            int number = NumberOf(node);
            if (reached.Add(number)) pending.Add(number);
            return "{\"@\":" + number + "}";
        }

        // Writes the pending nodes, and all that they lead to, each as `[number,"Class",field,...]`.
        public static string Rows() {
            var rows = new List<string>();
            // The list grows during the loop, as fields refer to further nodes.
            for (int index = 0; index < pending.Count; index++) {
                int number = pending[index];
                object node = All[number];
                var cells = new List<object> {number, node.GetType().Name};
                foreach (FieldInfo field in fieldsByClass[node.GetType()]) {
                    cells.Add(field.GetValue(node));
                }
                rows.Add(Write(cells));
            }
            pending.Clear();
            reached = new HashSet<int>();
            return JoinAsArray(rows);
        }
    }
}
