import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;

/**
 * The warm server for the JVM; drivers/README.md gives the protocol. Each run loads the program's
 * classes anew, so their static fields start afresh.
 *
 * <p>Usage: {@code HarnessWarm -cp FOLDER CLASS [ARGUMENT]...} or {@code HarnessWarm -jar FILE [ARGUMENT]...}
 */
public final class HarnessWarm {
    /** The program's classes are changed to use these two fields and {@link #exit} in place of the JDK's. */
    public static FileDescriptor in, out;

    private static final Pattern REDIRECTED = Pattern.compile("java/lang/System\\.exit|java/io/FileDescriptor\\.(in|out)");
    /** What these do would outlast a run, so a program that names one is refused. */
    private static final Pattern REFUSED = Pattern.compile(
            "java/lang/System\\.(\\w+Properties|(set|clear)Property|setSecurityManager|load\\w*)"
                    + "|java/lang/Runtime\\.(exit|halt|exec|addShutdownHook|load\\w*)"
                    + "|(?!java/util/Locale)java/.*\\.setDefault\\w*"
                    + "|(java/lang/ProcessBuilder|java/util/logging/|java/security/Security|sun/).*");
    private static final Path OUTPUT = Paths.get(".output");
    private static final int LONGEST_OUTPUT = 1 << 20;
    private static final Map<String, byte[]> CLASSES = new HashMap<>();

    private static Path folder;
    private static JarFile jar;
    private static boolean hasFailed;
    /** The output's length when the program called exit, or -1. */
    private static long lengthAtExit;

    private static final ThreadGroup THREADS = new ThreadGroup("main") {
        @Override
        public void uncaughtException(Thread thread, Throwable error) {
            fail();
        }
    };

    private HarnessWarm() {}

    /** Unwinds the calling thread. Nothing that the program does afterwards counts. */
    public static synchronized void exit(int status) {
        if (status != 0) fail();
        if (lengthAtExit < 0) lengthAtExit = OUTPUT.toFile().length();
        throw new Error("exit");
    }

    private static synchronized void fail() {
        hasFailed |= lengthAtExit < 0;
    }

    public static void main(String[] words) throws Exception {
        boolean isJar = words[0].equals("-jar");
        folder = Paths.get(words[1]);
        jar = isJar ? new JarFile(words[1]) : null;
        String mainClass = isJar ? jar.getManifest().getMainAttributes().getValue("Main-Class") : words[2];
        String[] own = Arrays.copyOfRange(words, isJar ? 2 : 3, words.length);
        // Kotlin's library is too large to load for each run. Only its `io` keeps anything of one.
        ClassLoader library = new Loader(HarnessWarm.class.getClassLoader(), Pattern.compile("kotlin\\.(?!io\\.).*"));
        Pattern anyClass = Pattern.compile(".*");
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        OutputStream replies = new BufferedOutputStream(new FileOutputStream(FileDescriptor.out));
        PrintStream errors = System.err;
        Locale locale = Locale.getDefault();
        Runtime runtime = Runtime.getRuntime();
        replies.write("ready\n".getBytes(StandardCharsets.UTF_8));
        replies.flush();
        for (String request; (request = requests.readLine()) != null; replies.flush()) {
            String[] given = request.split("\t", -1);
            Locale.setDefault(locale);
            System.setErr(errors);
            String[] arguments = Stream.concat(Stream.of(own), Stream.of(given).skip(1)).toArray(String[]::new);
            run(new Loader(library, anyClass), mainClass, arguments, given[0]);
            long length = lengthAtExit < 0 ? Files.size(OUTPUT) : lengthAtExit;
            long memory = runtime.totalMemory() - runtime.freeMemory();
            boolean isClean = !hasFailed && length <= LONGEST_OUTPUT;
            byte[] text = isClean ? Arrays.copyOf(Files.readAllBytes(OUTPUT), (int) length) : new byte[0];
            Files.delete(OUTPUT);
            if (memory > runtime.maxMemory() / 4) System.gc();
            replies.write(((isClean ? "1 " : "0 ") + (memory >> 10) + " " + text.length + "\n").getBytes(StandardCharsets.UTF_8));
            replies.write(text);
        }
    }

    /** Returns when the JVM would have ended. */
    private static void run(ClassLoader loader, String mainClass, String[] arguments, String input) throws Exception {
        hasFailed = false;
        lengthAtExit = -1;
        try (FileInputStream stdin = new FileInputStream(input);
                FileOutputStream stdout = new FileOutputStream(OUTPUT.toFile())) {
            in = stdin.getFD();
            out = stdout.getFD();
            System.setIn(new BufferedInputStream(stdin));
            String encoding = System.getProperty("stdout.encoding", Charset.defaultCharset().name());
            System.setOut(new PrintStream(new BufferedOutputStream(stdout), true, encoding));
            Method main = loader.loadClass(mainClass).getMethod("main", String[].class);
            main.setAccessible(true);
            Thread first = new Thread(THREADS, () -> {
                try {
                    main.invoke(null, (Object) arguments);
                } catch (IllegalAccessException | InvocationTargetException error) {
                    fail();
                }
            }, "main");
            first.setContextClassLoader(loader);
            first.start();
            for (Thread[] left = {first}; THREADS.enumerate(left) > 0; left[0].join()) {
                // It could go on into the next run.
                if (left[0].isDaemon()) Runtime.getRuntime().halt(1);
            }
            first.join();
        }
    }

    private static final class Loader extends ClassLoader {
        private final Pattern names;

        Loader(ClassLoader parent, Pattern names) {
            super(parent);
            this.names = names;
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            try {
                byte[] code = names.matcher(name).matches() ? codeOf(name) : null;
                if (code == null) throw new ClassNotFoundException(name);
                return defineClass(name, code, 0, code.length);
            } catch (IOException error) {
                throw new ClassNotFoundException(name, error);
            }
        }
    }

    private static byte[] codeOf(String name) throws IOException {
        synchronized (CLASSES) {
            if (!CLASSES.containsKey(name)) CLASSES.put(name, redirected(read(name.replace('.', '/') + ".class")));
            return CLASSES.get(name);
        }
    }

    private static byte[] read(String file) throws IOException {
        if (jar == null) return Files.readAllBytes(folder.resolve(file));
        ZipEntry entry = jar.getEntry(file);
        if (entry == null) throw new IOException(file);
        return jar.getInputStream(entry).readAllBytes();
    }

    /** Edits a class's constant pool, which section 4.4 of the JVM's specification describes. */
    private static byte[] redirected(byte[] code) {
        // The size of each kind of entry, by its tag. A text's length comes on top.
        int[] sizes = {0, 3, 0, 5, 5, 9, 9, 3, 3, 5, 5, 5, 5, 0, 0, 4, 3, 5, 5, 3, 3};
        ByteBuffer file = ByteBuffer.wrap(code);
        int count = file.getChar(8), end = 10;
        int[] starts = new int[count];
        for (int index = 1; index < count; index++) {
            int tag = code[end];
            starts[index] = end;
            end += sizes[tag] + (tag == 1 ? file.getChar(end + 1) : 0);
            if (tag == 5 || tag == 6) index++;
        }
        for (int start : starts) {
            if (start == 0 || code[start] < 9 || code[start] > 11) continue;
            String member = nameAt(file, starts, start + 1) + "." + nameAt(file, starts, start + 3);
            if (REFUSED.matcher(member).matches()) Runtime.getRuntime().halt(1);
            if (REDIRECTED.matcher(member).matches()) file.putChar(start + 1, (char) (count + 1));
        }
        byte[] name = HarnessWarm.class.getName().getBytes(StandardCharsets.UTF_8);
        file.putChar(8, (char) (count + 2));
        ByteBuffer edited = ByteBuffer.allocate(code.length + name.length + 6).put(code, 0, end);
        edited.put((byte) 1).putChar((char) name.length).put(name).put((byte) 7).putChar((char) count);
        return edited.put(code, end, code.length - end).array();
    }

    /** The name of the class or the member whose index is at this place. */
    private static String nameAt(ByteBuffer file, int[] starts, int place) {
        int text = starts[file.getChar(starts[file.getChar(place)] + 1)];
        return new String(file.array(), text + 3, file.getChar(text + 1), StandardCharsets.UTF_8);
    }
}
