import java.io.PrintStream;
import java.lang.reflect.Executable;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Calls a solution, with the argument types that reflection finds.
 *
 * <p>Usage: {@code HarnessDriver CLASS [METHOD]}. With no method, the problem is a design problem.
 */
final class HarnessDriver {
    private HarnessDriver() {}

    public static void main(String[] args) throws Throwable {
        PrintStream results = System.out;
        System.setOut(System.err);
        String input = new String(System.in.readAllBytes(), StandardCharsets.UTF_8);
        List<String> lines = input.isEmpty() ? List.of() : Arrays.asList(input.split("\n"));
        StringBuilder out = new StringBuilder();
        try {
            if (args.length > 1) call(Class.forName(args[0]), args[1], lines, out);
            else design(Class.forName(args[0]), lines, out);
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
        results.write(out.append('\n').toString().getBytes(StandardCharsets.UTF_8));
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

    /** Calls the method once and writes its result, or its first argument if it is void. */
    private static void call(Class<?> type, String name, List<String> texts, StringBuilder out) throws ReflectiveOperationException {
        Method method = (Method) choose(methodsOf(type).get(plain(name)), texts);
        Object[] arguments = read(method, texts);
        Object result = method.invoke(create(type, List.of()), arguments);
        if (method.getReturnType() == void.class && arguments.length > 0) {
            HarnessJson.write(out, arguments[0], method.getGenericParameterTypes()[0]);
        } else {
            HarnessJson.write(out, result, method.getGenericReturnType());
        }
    }

    /** Constructs the class, makes each call of a design problem, and writes the results as an array. */
    private static void design(Class<?> type, List<String> lines, StringBuilder out) throws ReflectiveOperationException {
        if (lines.size() != 2) throw new HarnessJson.BadCase("expected the calls and their arguments");
        String[] names = (String[]) new HarnessJson(lines.get(0)).read(String[].class);
        List<List<String>> lists = new ArrayList<>();
        HarnessJson reader = new HarnessJson(lines.get(1));
        for (reader.open(); reader.more(); ) {
            List<String> texts = new ArrayList<>();
            for (reader.open(); reader.more(); ) texts.add(reader.raw());
            lists.add(texts);
        }
        if (names.length == 0 || names.length != lists.size()) {
            throw new HarnessJson.BadCase("there are " + names.length + " calls and " + lists.size() + " lists of arguments");
        }
        Map<String, List<Executable>> methods = methodsOf(type);
        int index = 0;
        try {
            Object target = create(type, lists.get(0));
            out.append("[null");
            for (index = 1; index < names.length; index++) {
                Method method = (Method) choose(methods.get(plain(names[index])), lists.get(index));
                Object result = method.invoke(target, read(method, lists.get(index)));
                HarnessJson.write(out.append(','), result, method.getGenericReturnType());
            }
        } catch (HarnessJson.BadCase bad) {
            throw new HarnessJson.BadCase("call " + (index + 1) + " (`" + names[index] + "`): " + bad.getMessage());
        }
        out.append(']');
    }

    private static Object create(Class<?> type, List<String> texts) throws ReflectiveOperationException {
        Constructor<?> constructor = (Constructor<?>) choose(Arrays.asList(type.getDeclaredConstructors()), texts);
        return constructor.newInstance(read(constructor, texts));
    }

    /** Normalises a method's name, so that {@code getMin} matches {@code get_min}. */
    private static String plain(String name) {
        return name.replace("_", "").toLowerCase(Locale.ROOT);
    }

    private static Map<String, List<Executable>> methodsOf(Class<?> type) {
        Map<String, List<Executable>> methods = new HashMap<>();
        for (Method method : type.getDeclaredMethods()) {
            if (method.isSynthetic()) continue;
            methods.putIfAbsent(plain(method.getName()), new ArrayList<>());
            methods.get(plain(method.getName())).add(method);
        }
        return methods;
    }

    /**
     * Picks one of several overloads. Being public counts most, and then taking the given number of
     * arguments.
     */
    private static Executable choose(List<? extends Executable> overloads, List<String> texts) {
        if (overloads == null) throw new HarnessJson.BadCase("there is no such method");
        Executable best = null;
        int bestScore = -1;
        for (Executable each : overloads) {
            int score = (Modifier.isPublic(each.getModifiers()) ? 2 : 0) + (each.getParameterCount() == texts.size() ? 1 : 0);
            if (score > bestScore) {
                best = each;
                bestScore = score;
            }
        }
        best.setAccessible(true);
        return best;
    }

    private static Object[] read(Executable callee, List<String> texts) {
        Type[] types = callee.getGenericParameterTypes();
        if (types.length != texts.size()) {
            throw new HarnessJson.BadCase("expected " + types.length + (types.length == 1 ? " argument" : " arguments") + ", got " + texts.size());
        }
        Object[] arguments = new Object[types.length];
        for (int index = 0; index < types.length; index++) {
            try {
                arguments[index] = new HarnessJson(texts.get(index)).read(types[index]);
            } catch (HarnessJson.BadCase bad) {
                throw new HarnessJson.BadCase("argument " + (index + 1) + ": " + bad.getMessage());
            }
        }
        return arguments;
    }
}
