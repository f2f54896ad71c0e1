// Makes the calls that the harness asks for, in the format that drivers/README.md gives. Reflection
// finds the types in each signature. The one argument is the name of the class.
//
// The imports stand inside the namespace, where they come before a solution's classes of the same names.
namespace Harness {
    using System;
    using System.Collections.Generic;
    using System.IO;
    using System.Linq;
    using System.Reflection;
    using System.Text;

    static class Caller {
        public const BindingFlags Members = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance;

        // What a hidden function or an API's object knows.
        public static int[][] Hidden;

        // Exits with a last line on stderr from which the harness reads the cause. The return type lets
        // a caller write `throw GiveUp(...)`.
        public static Exception GiveUp(int code, string why) {
            Console.Error.WriteLine("\nharness: " + why);
            Environment.Exit(code);
            return new InvalidOperationException(why);
        }

        public static Type Named(string name) => typeof(Caller).Assembly.GetTypes().First(type => type.Name == name && type.Namespace != "Harness");

        static int Main(string[] args) {
            var results = new StreamWriter(Console.OpenStandardOutput(), new UTF8Encoding(false));
            Console.SetOut(Console.Error);
            string[] lines = new StreamReader(Console.OpenStandardInput()).ReadToEnd().Split('\n');
            Hidden = (int[][]) new Reader(lines[0]).Read(typeof(int[][]));
            Nodes.Read(lines[1], lines[2], lines[3]);
            try {
                MakeCalls(Named(args[0]), lines.Skip(4).Where(line => line != "").ToArray(), results);
            } catch (TargetInvocationException wrapped) {
                // The stack trace is cut where reflection begins, so that it shows only the solution's frames.
                var own = wrapped.InnerException.ToString().Split('\n').TakeWhile(line => !line.Contains("System.Reflection"));
                Console.Error.WriteLine("\nUnhandled Exception:\n" + string.Join("\n", own));
                return 1;
            }
            results.Flush();
            return 0;
        }

        static void MakeCalls(Type type, string[] lines, TextWriter results) {
            var all = type.GetConstructors(Members).Concat<MethodBase>(type.GetMethods(Members | BindingFlags.Static));
            var callees = all.OrderBy(callee => !callee.IsPublic).ToLookup(callee => callee.IsConstructor ? "" : callee.Name);
            object target = null;
            string written = "";
            for (int index = 0; index < lines.Length; index++) {
                string[] cells = lines[index].Split('\t');
                string name = cells[0], flags = cells[1];
                MethodBase callee = callees[name].FirstOrDefault(each => each.GetParameters().Length == cells.Length - 2);
                if (callee == null) throw GiveUp(65, callees.Contains(name) ? $"`{name}` does not take {cells.Length - 2} arguments" : "there is no such method");
                object[] arguments = callee.GetParameters()
                    .Select((parameter, place) => new Reader(cells[place + 2] == "$" ? written : cells[place + 2], $"argument {place + 1}: ").Read(parameter.ParameterType))
                    .ToArray();
                object result = name == "" ? target = ((ConstructorInfo) callee).Invoke(arguments) : callee.Invoke(target, arguments);
                if (flags.Contains("r")) results.Write(written = Nodes.Write(result));
                results.Write($"\t{(flags.Contains("e") ? Nodes.Write(arguments[0]) : "")}\t{Nodes.Rows()}\n");
                if (flags.Contains("w") && written != "true") break;
                if (flags.Contains("a")) index -= 2;
            }
        }
    }
}
