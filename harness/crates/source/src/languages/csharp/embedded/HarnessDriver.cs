// Makes the calls that the harness asks for, in the format that languages/README.md gives. Reflection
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
        // The exit codes for a case that does not fit the signature, and for a type that is not supported.
        public const int BadCaseCode = 65;
        public const int UnsupportedCode = 66;

        public const BindingFlags InstanceMembers = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance;

        // What hidden functions and APIs answer from.
        public static int[][] Hidden;

        // Exits with a last line on stderr from which the harness reads the cause. The return type lets
        // a caller write `throw GiveUp(...)`.
        public static Exception GiveUp(int code, string why) {
            Console.Error.WriteLine("\nharness: " + why);
            Environment.Exit(code);
            return new InvalidOperationException(why);
        }

        // The solution's or the provided class of this name, in any namespace but the driver's.
        public static Type FindType(string name) {
            Type[] types = typeof(Caller).Assembly.GetTypes();
            return types.First(type => type.Name == name && type.Namespace != "Harness");
        }

        static int Main(string[] args) {
            // Only results go to the original stdout. What the solution prints goes to stderr.
            var results = new StreamWriter(Console.OpenStandardOutput(), new UTF8Encoding(false));
            Console.SetOut(Console.Error);

            string[] lines = new StreamReader(Console.OpenStandardInput()).ReadToEnd().Split('\n');
            Hidden = (int[][]) new Reader(lines[0]).Read(typeof(int[][]));
            Nodes.Read(classes: lines[1], indices: lines[2], values: lines[3]);
            string[] calls = lines.Skip(4).Where(line => line != "").ToArray();
            try {
                MakeCalls(FindType(args[0]), calls, results);
            } catch (TargetInvocationException wrapped) {
                PrintUnhandled(wrapped.InnerException);
                return 1;
            }
            results.Flush();
            return 0;
        }

        // The stack trace is cut where reflection begins, so that it shows only the solution's frames.
        static void PrintUnhandled(Exception error) {
            var lines = error.ToString().Split('\n').TakeWhile(line => !line.Contains("System.Reflection"));
            Console.Error.WriteLine("\nUnhandled Exception:\n" + string.Join("\n", lines));
        }

        // Makes the call on each line, and writes a line of results for it.
        static void MakeCalls(Type solution, string[] lines, TextWriter results) {
            ILookup<string, MethodBase> callees = CalleesByName(solution);
            object target = null;
            string lastResult = "";
            int index = 0;
            while (index < lines.Length) {
                string[] cells = lines[index].Split('\t');
                string name = cells[0];
                string flags = cells[1];
                string[] argumentCells = cells.Skip(2).ToArray();
                MethodBase callee = ChooseOverload(callees, name, argumentCells.Length);
                object[] arguments = ReadArguments(callee, argumentCells, lastResult);
                object result;
                if (name == "") {
                    target = ((ConstructorInfo) callee).Invoke(arguments);
                    result = target;
                } else {
                    result = callee.Invoke(target, arguments);
                }

                if (flags.Contains("r")) {
                    lastResult = Nodes.Write(result);
                    results.Write(lastResult);
                }
                string firstArgument = flags.Contains("e") ? Nodes.Write(arguments[0]) : "";
                results.Write($"\t{firstArgument}\t{Nodes.Rows()}\n");

                if (flags.Contains("w") && lastResult != "true") break;
                bool goesBack = flags.Contains("a");
                index += goesBack ? -1 : 1;
            }
        }

        // A class's methods, with the public overloads first. Its constructors have the empty name.
        static ILookup<string, MethodBase> CalleesByName(Type type) {
            MethodBase[] constructors = type.GetConstructors(InstanceMembers);
            MethodBase[] methods = type.GetMethods(InstanceMembers | BindingFlags.Static);
            var publicFirst = constructors.Concat(methods).OrderBy(callee => !callee.IsPublic);
            return publicFirst.ToLookup(callee => callee.IsConstructor ? "" : callee.Name);
        }

        // The first overload that takes this many arguments. Exits if there is none.
        static MethodBase ChooseOverload(ILookup<string, MethodBase> callees, string name, int argumentCount) {
            if (!callees.Contains(name)) throw GiveUp(BadCaseCode, "there is no such method");
            foreach (MethodBase overload in callees[name]) {
                if (overload.GetParameters().Length == argumentCount) return overload;
            }
            throw GiveUp(BadCaseCode, $"`{name}` does not take {argumentCount} arguments");
        }

        // The cell `$` stands for the JSON in `lastResult`.
        static object[] ReadArguments(MethodBase callee, string[] cells, string lastResult) {
            ParameterInfo[] parameters = callee.GetParameters();
            var arguments = new object[parameters.Length];
            for (int index = 0; index < parameters.Length; index++) {
                string json = cells[index] == "$" ? lastResult : cells[index];
                var reader = new Reader(json, $"argument {index + 1}: ");
                arguments[index] = reader.Read(parameters[index].ParameterType);
            }
            return arguments;
        }
    }
}
