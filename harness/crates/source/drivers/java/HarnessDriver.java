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
 * Makes the calls that the harness asks for, in the format that drivers/README.md gives. Reflection
 * finds the types in each signature. There are no lambdas here, since the first one is slow to start.
 *
 * <p>Usage: {@code HarnessDriver CLASS}
 */
final class HarnessDriver {
    /** What a hidden function or an API's object knows. */
    static int[][] hidden;

    private HarnessDriver() {}

    public static void main(String[] args) throws Throwable {
        OutputStream results = new BufferedOutputStream(System.out, 1 << 16);
        System.setOut(System.err);
        try {
            makeCalls(Class.forName(args[0]), new HarnessJson(System.in.readAllBytes()), results);
        } catch (HarnessJson.BadCase bad) {
            throw giveUp(65, bad.getMessage());
        } catch (InvocationTargetException wrapped) {
            // The stack trace is cut where reflection begins, so that it shows only the solution's
            // frames.
            Throwable error = wrapped.getCause();
            StackTraceElement[] frames = error.getStackTrace();
            int count = 0;
            while (count < frames.length && !frames[count].getClassName().contains("internal.reflect")) count++;
            error.setStackTrace(Arrays.copyOf(frames, count));
            throw error;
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

    private static void makeCalls(Class<?> type, HarnessJson input, OutputStream results) throws Exception {
        hidden = (int[][]) input.read(int[][].class);
        HarnessJson.readNodes(type, input);
        Map<String, List<Executable>> callees = calleesOf(type);
        Object target = null;
        String written = "";
        for (int previous = 0; input.eat('\n') && !input.isAtEnd(); ) {
            int start = input.at - 1;
            String name = input.cell();
            input.eat('\t');
            String flags = input.cell();
            Executable callee = choose(callees.get(name), input);
            Object[] arguments = readArguments(callee, input, written);
            Object result = null;
            if (name.isEmpty()) target = ((Constructor<?>) callee).newInstance(arguments);
            else result = ((Method) callee).invoke(target, arguments);
            StringBuilder out = new StringBuilder();
            if (flags.contains("r")) {
                HarnessJson.write(out, result);
                written = out.toString();
            }
            out.append('\t');
            if (flags.contains("e")) HarnessJson.write(out, arguments[0]);
            HarnessJson.writeRows(out.append('\t'));
            results.write(out.append('\n').toString().getBytes(StandardCharsets.UTF_8));
            if (flags.contains("w") && !written.equals("true")) break;
            if (flags.contains("a")) input.at = previous;
            previous = start;
        }
    }

    /** The constructors have the empty name. */
    private static Map<String, List<Executable>> calleesOf(Class<?> type) {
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
    private static Executable choose(List<Executable> overloads, HarnessJson input) {
        if (overloads == null) throw new HarnessJson.BadCase("there is no such method");
        int count = overloads.size() > 1 ? input.cellsLeft() : 0, bestScore = -1;
        Executable best = null;
        for (Executable each : overloads) {
            int score = (each.getParameterCount() == count ? 2 : 0) + (Modifier.isPublic(each.getModifiers()) ? 1 : 0);
            if (score > bestScore) {
                best = each;
                bestScore = score;
            }
        }
        best.setAccessible(true);
        return best;
    }

    private static Object[] readArguments(Executable callee, HarnessJson input, String lastResult) {
        Type[] types = callee.getGenericParameterTypes();
        Object[] arguments = new Object[types.length];
        int count = 0;
        for (; count < types.length && input.eat('\t'); count++) {
            try {
                HarnessJson from = input.eat('$') ? new HarnessJson(lastResult.getBytes(StandardCharsets.UTF_8)) : input;
                arguments[count] = from.read(types[count]);
            } catch (HarnessJson.BadCase bad) {
                throw new HarnessJson.BadCase("argument " + (count + 1) + ": " + bad.getMessage());
            }
        }
        count += input.cellsLeft();
        if (count != types.length) throw new HarnessJson.BadCase("expected " + types.length + " arguments, got " + count);
        return arguments;
    }
}
