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

    // The harness has checked the form of the text.
    class Reader {
        readonly string text, place;
        int at;

        // `place` begins a message about the text.
        public Reader(string text, string place = "") {
            this.text = text;
            this.place = place;
        }

        public static Exception Unsupported(Type type) => Caller.GiveUp(66, $"the type `{type.Name.Split('`')[0]}` is not supported");

        Exception Expected(string what, int start) => Caller.GiveUp(65, $"{place}expected {what} at `{text.Substring(start, Math.Min(20, text.Length - start))}`");

        bool Eat(string word) {
            if (string.CompareOrdinal(text, at, word, 0, word.Length) != 0) return false;
            at += word.Length;
            return true;
        }

        object Scalar(Type type) {
            int start = at;
            while (at < text.Length && text[at] != ',' && text[at] != ']' && text[at] != '}') at++;
            try {
                return Convert.ChangeType(text.Substring(start, at - start), type, CultureInfo.InvariantCulture);
            } catch (Exception error) when (error is OverflowException || error is FormatException) {
                throw Expected(type == typeof(int) ? "a 32-bit integer" : $"a value of the type `{type.Name}`", start);
            }
        }

        string Text() {
            if (!Eat("\"")) throw Expected("a string", at);
            var value = new StringBuilder();
            for (char c; (c = text[at++]) != '"'; value.Append(c)) {
                if (c != '\\') continue;
                c = text[at++];
                if (c == 'u') c = (char) Convert.ToInt32(text.Substring((at += 4) - 4, 4), 16);
                else if ("ntrbf".IndexOf(c) >= 0) c = "\n\t\r\b\f"["ntrbf".IndexOf(c)];
            }
            return value.ToString();
        }

        public object Read(Type type) {
            int start = at;
            if (Eat("null")) return null;
            if (Eat("{\"@\":")) {
                object node = Nodes.All[(int) Scalar(typeof(int))];
                Eat("}");
                if (!type.IsInstanceOfType(node)) throw Unsupported(type);
                return node;
            }
            if (type == typeof(string)) return Text();
            if (type == typeof(char)) {
                string value = Text();
                if (value.Length != 1) throw Expected("one character", start);
                return value[0];
            }
            type = Nullable.GetUnderlyingType(type) ?? type;
            if (type.IsPrimitive) return Scalar(type);
            Type element = type.GetElementType() ?? type.GenericTypeArguments.FirstOrDefault() ?? typeof(object);
            Type listType = typeof(List<>).MakeGenericType(element);
            if (type != element.MakeArrayType() && !(type.IsGenericType && type.IsAssignableFrom(listType))) throw Unsupported(type);
            if (!Eat("[")) throw Expected("an array", at);
            var list = (IList) Activator.CreateInstance(listType);
            while (Eat(",") || !Eat("]")) list.Add(Read(element));
            if (!type.IsArray) return list;
            Array array = Array.CreateInstance(element, list.Count);
            list.CopyTo(array, 0);
            return array;
        }
    }

    static class Nodes {
        public static readonly List<object> All = new List<object>();
        static readonly Dictionary<Type, FieldInfo[]> fields = new Dictionary<Type, FieldInfo[]>();
        // Its numbers count from 1.
        static readonly ObjectIDGenerator numbers = new ObjectIDGenerator();
        // The nodes that were referred to since the last rows were written.
        static readonly List<int> pending = new List<int>();
        static HashSet<int> reached = new HashSet<int>();

        // Reads the three lines that give the nodes.
        public static void Read(string classes, string indices, string values) {
            var types = new List<Type>();
            foreach (string[] words in classes.Split('\t').Where(cell => cell != "").Select(cell => cell.Split(' '))) {
                Type type = Caller.Named(words[0]);
                types.Add(type);
                fields[type] = words.Skip(1).Select(name => type.GetField(name, Caller.Members)).ToArray();
                if (fields[type].Contains(null)) throw Reader.Unsupported(type);
            }
            // A solution's own class may have no constructor without parameters.
            foreach (int index in (int[]) new Reader(indices).Read(typeof(int[]))) NumberOf(FormatterServices.GetUninitializedObject(types[index]));
            var cells = new Queue<string>(values.Split('\t'));
            foreach (object node in All) {
                foreach (FieldInfo field in fields[node.GetType()]) field.SetValue(node, new Reader(cells.Dequeue()).Read(field.FieldType));
            }
        }

        static int NumberOf(object node) {
            bool isNew;
            int number = (int) numbers.GetId(node, out isNew) - 1;
            if (isNew) All.Add(node);
            return number;
        }

        public static string Write(object value) {
            if (value == null) return "null";
            if (value is bool) return (bool) value ? "true" : "false";
            if (value is string || value is char) {
                var escaped = value.ToString().Select(c => c < ' ' || c == '"' || c == '\\' ? $"\\u{(int) c:x4}" : c.ToString());
                return $"\"{string.Concat(escaped)}\"";
            }
            if (value is double) return ((double) value).ToString("R", CultureInfo.InvariantCulture);
            if (value.GetType().IsPrimitive) return Convert.ToString(value, CultureInfo.InvariantCulture);
            if (fields.ContainsKey(value.GetType())) {
                int number = NumberOf(value);
                if (reached.Add(number)) pending.Add(number);
                return "{\"@\":" + number + "}";
            }
            if (!(value is IEnumerable)) throw Reader.Unsupported(value.GetType());
            return $"[{string.Join(",", ((IEnumerable) value).Cast<object>().Select(Write))}]";
        }

        // The pending nodes, and all that they lead to.
        public static string Rows() {
            var rows = new List<string>();
            while (rows.Count < pending.Count) {
                object node = All[pending[rows.Count]];
                var head = new object[] {pending[rows.Count], node.GetType().Name};
                rows.Add(Write(head.Concat(fields[node.GetType()].Select(field => field.GetValue(node)))));
            }
            pending.Clear();
            reached = new HashSet<int>();
            return $"[{string.Join(",", rows)}]";
        }
    }
}
