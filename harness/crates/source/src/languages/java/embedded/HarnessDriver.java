import java.io.BufferedOutputStream;
import java.io.OutputStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Makes the calls that the harness asks for, in the format that languages/README.md gives. Reflection
 * finds the types in each signature. There are no lambdas here, since the first one is slow to start.
 *
 * <p>Usage: {@code HarnessDriver CLASS}
 */
final class HarnessDriver {
    /** The exit code for a case that does not fit the signature. */
    static final int BAD_CASE = 65;
    /** The exit code for a type that is not supported. */
    static final int UNSUPPORTED = 66;

    private static final int OUTPUT_BUFFER_BYTES = 1 << 16;

    /** What hidden functions and APIs answer from. */
    static int[][] hidden;

    private HarnessDriver() {}

    public static void main(String[] args) throws Throwable {
        // Only results go to the original stdout. What the solution prints goes to stderr.
        OutputStream results = new BufferedOutputStream(System.out, OUTPUT_BUFFER_BYTES);
        System.setOut(System.err);
        try {
            Class<?> solution = Class.forName(args[0]);
            HarnessJson input = new HarnessJson(System.in.readAllBytes());
            hidden = (int[][]) input.read(int[][].class);
            input.readNodes(solution);
            makeCalls(solution, input, results);
        } catch (HarnessJson.BadCase bad) {
            throw giveUp(BAD_CASE, bad.getMessage());
        } catch (InvocationTargetException wrapped) {
            throw withSolutionFramesOnly(wrapped.getCause());
        }
        results.flush();
    }

    /**
     * Prints the cause for the harness and exits. The return type lets a caller write {@code throw
     * giveUp(...)}.
     */
    static RuntimeException giveUp(int code, String why) {
        System.err.println("\nharness: " + why);
        System.exit(code);
        return new IllegalStateException(why);
    }

    /** Cuts an error's stack trace where reflection begins. */
    private static Throwable withSolutionFramesOnly(Throwable error) {
        StackTraceElement[] frames = error.getStackTrace();
        int count = 0;
        while (count < frames.length && !frames[count].getClassName().contains("internal.reflect")) {
            count++;
        }
        error.setStackTrace(Arrays.copyOf(frames, count));
        return error;
    }

    /** Makes the call on each line that is left of the input, and writes a line of results for it. */
    private static void makeCalls(Class<?> solution, HarnessJson input, OutputStream results) throws Exception {
        Map<String, List<Executable>> callees = calleesByName(solution);
        Object target = null;
        String lastResult = "";
        int previousLineStart = 0;
        while (true) {
            // A line starts at the line break before it.
            int lineStart = input.at;
            if (!input.eat('\n') || input.isAtEnd()) return;
            String name = input.readCell();
            input.eat('\t');
            String flags = input.readCell();
            Executable callee = chooseOverload(callees.get(name), input);
            Object[] arguments = readArguments(callee, input, lastResult);
            Object result = null;
            if (name.isEmpty()) {
                target = ((Constructor<?>) callee).newInstance(arguments);
            } else {
                result = ((Method) callee).invoke(target, arguments);
            }

            StringBuilder out = new StringBuilder();
            if (flags.contains("r")) {
                HarnessJson.write(out, result);
                lastResult = out.toString();
            }
            out.append('\t');
            if (flags.contains("e")) HarnessJson.write(out, arguments[0]);
            out.append('\t');
            HarnessJson.writeRows(out);
            out.append('\n');
            results.write(out.toString().getBytes(StandardCharsets.UTF_8));

            if (flags.contains("w") && !lastResult.equals("true")) return;
            if (flags.contains("a")) input.at = previousLineStart;
            previousLineStart = lineStart;
        }
    }

    /** A class's methods, with those that it inherits. Its constructors have the empty name. */
    private static Map<String, List<Executable>> calleesByName(Class<?> type) {
        Map<String, List<Executable>> callees = new HashMap<>();
        callees.put("", Arrays.asList(type.getDeclaredConstructors()));
        for (Class<?> owner = type; owner != Object.class; owner = owner.getSuperclass()) {
            for (Method method : owner.getDeclaredMethods()) {
                if (method.isSynthetic()) continue;
                callees.putIfAbsent(method.getName(), new ArrayList<>());
                callees.get(method.getName()).add(method);
            }
        }
        return callees;
    }

    /** Picks one of several overloads. Taking as many arguments as are given counts most, and then being public. */
    private static Executable chooseOverload(List<Executable> overloads, HarnessJson input) {
        if (overloads == null) throw new HarnessJson.BadCase("there is no such method");
        // Counting takes a pass over the line, which is needless if there is no choice.
        int argumentCount = overloads.size() > 1 ? input.cellsLeft() : 0;
        Executable best = null;
        int bestScore = -1;
        for (Executable overload : overloads) {
            int score = 0;
            if (overload.getParameterCount() == argumentCount) score += 2;
            if (Modifier.isPublic(overload.getModifiers())) score += 1;
            if (score > bestScore) {
                best = overload;
                bestScore = score;
            }
        }
        best.setAccessible(true);
        return best;
    }

    /** Reads the rest of a line as the callee's arguments. {@code $} stands for the JSON in {@code lastResult}. */
    private static Object[] readArguments(Executable callee, HarnessJson input, String lastResult) {
        Type[] types = callee.getGenericParameterTypes();
        Object[] arguments = new Object[types.length];
        int count = 0;
        while (count < types.length && input.eat('\t')) {
            HarnessJson source = input.eat('$') ? new HarnessJson(lastResult.getBytes(StandardCharsets.UTF_8)) : input;
            try {
                arguments[count] = source.read(types[count]);
            } catch (HarnessJson.BadCase bad) {
                throw new HarnessJson.BadCase("argument " + (count + 1) + ": " + bad.getMessage());
            }
            count++;
        }
        int given = count + input.cellsLeft();
        if (given != types.length) {
            throw new HarnessJson.BadCase("expected " + types.length + " arguments, got " + given);
        }
        return arguments;
    }
}
