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
 * The warm server for the JVM; languages/README.md gives the protocol. Each run loads the program's
 * classes anew, so their static fields start afresh.
 *
 * <p>Usage: {@code HarnessWarm -cp FOLDER CLASS [ARGUMENT]...} or {@code HarnessWarm -jar FILE [ARGUMENT]...}
 */
public final class HarnessWarm {
    /** The program's classes are changed to use these two fields and {@link #exit} in place of the JDK's. */
    public static FileDescriptor in;
    public static FileDescriptor out;

    /** The members of the JDK for which this class has one of the same name. */
    private static final Pattern REDIRECTED = Pattern.compile("java/lang/System\\.exit|java/io/FileDescriptor\\.(in|out)");
    /** What these do would outlast a run, so a program that names one is refused. */
    private static final Pattern REFUSED = Pattern.compile(
            "java/lang/System\\.(\\w+Properties|(set|clear)Property|setSecurityManager|load\\w*)"
                    + "|java/lang/Runtime\\.(exit|halt|exec|addShutdownHook|load\\w*)"
                    + "|(?!java/util/Locale)java/.*\\.setDefault\\w*"
                    + "|(java/lang/ProcessBuilder|java/util/logging/|java/security/Security|sun/).*");
    /** Kotlin's library is too large to load for each run. Only its {@code io} package keeps a run's state. */
    private static final Pattern SHARED_CLASSES = Pattern.compile("kotlin\\.(?!io\\.).*");
    private static final Pattern ALL_CLASSES = Pattern.compile(".*");
    private static final Path OUTPUT = Paths.get(".output");
    private static final int LONGEST_OUTPUT = 1 << 20;
    private static final long NOT_EXITED = -1;

    /** The edited code of the program's classes, by their names. */
    private static final Map<String, byte[]> CLASSES = new HashMap<>();
    /** The classes are read from the jar if there is one, and otherwise from the folder. */
    private static JarFile jar;
    private static Path folder;

    private static boolean hasFailed;
    /** The output's length when the program called exit, or {@link #NOT_EXITED}. */
    private static long lengthAtExit;

    /** Holds every thread of a run. */
    private static final ThreadGroup THREADS = new ThreadGroup("main") {
        @Override
        public void uncaughtException(Thread thread, Throwable error) {
            failUnlessExited();
        }
    };

    private HarnessWarm() {}

    /** Stands in for {@code System.exit}. It unwinds the calling thread, and nothing that follows counts. */
    public static synchronized void exit(int status) {
        if (status != 0) failUnlessExited();
        if (lengthAtExit == NOT_EXITED) lengthAtExit = OUTPUT.toFile().length();
        throw new Error("exit");
    }

    private static synchronized void failUnlessExited() {
        if (lengthAtExit == NOT_EXITED) hasFailed = true;
    }

    public static void main(String[] words) throws Exception {
        if (words[0].equals("-jar")) {
            jar = new JarFile(words[1]);
            String mainClass = jar.getManifest().getMainAttributes().getValue("Main-Class");
            serve(mainClass, Arrays.copyOfRange(words, 2, words.length));
        } else {
            folder = Paths.get(words[1]);
            serve(words[2], Arrays.copyOfRange(words, 3, words.length));
        }
    }

    /** Answers requests until stdin ends. Each run's arguments follow {@code ownArguments}. */
    private static void serve(String mainClass, String[] ownArguments) throws Exception {
        ClassLoader sharedLoader = new Loader(HarnessWarm.class.getClassLoader(), SHARED_CLASSES);
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        OutputStream replies = new BufferedOutputStream(new FileOutputStream(FileDescriptor.out));
        PrintStream originalStderr = System.err;
        Locale originalLocale = Locale.getDefault();
        replies.write("ready\n".getBytes(StandardCharsets.UTF_8));
        replies.flush();

        for (String request = requests.readLine(); request != null; request = requests.readLine()) {
            String[] cells = request.split("\t", -1);
            String inputPath = cells[0];
            Stream<String> runArguments = Stream.of(cells).skip(1);
            String[] arguments = Stream.concat(Stream.of(ownArguments), runArguments).toArray(String[]::new);
            // The run before may have changed these.
            Locale.setDefault(originalLocale);
            System.setErr(originalStderr);
            run(new Loader(sharedLoader, ALL_CLASSES), mainClass, arguments, inputPath);
            sendReply(replies);
        }
    }

    /** Sends the result of the run that has just ended, and deletes its output. */
    private static void sendReply(OutputStream replies) throws IOException {
        Runtime runtime = Runtime.getRuntime();
        long length = lengthAtExit == NOT_EXITED ? Files.size(OUTPUT) : lengthAtExit;
        long usedBytes = runtime.totalMemory() - runtime.freeMemory();
        boolean isClean = !hasFailed && length <= LONGEST_OUTPUT;
        byte[] text = isClean ? Arrays.copyOf(Files.readAllBytes(OUTPUT), (int) length) : new byte[0];
        Files.delete(OUTPUT);
        // Garbage from this run would count as the next one's memory.
        if (usedBytes > runtime.maxMemory() / 4) System.gc();

        String head = (isClean ? "1 " : "0 ") + usedBytes / 1024 + " " + text.length + "\n";
        replies.write(head.getBytes(StandardCharsets.UTF_8));
        replies.write(text);
        replies.flush();
    }

    /** Runs the program with its own stdin and stdout, and returns when the JVM would have ended. */
    private static void run(ClassLoader loader, String mainClass, String[] arguments, String inputPath) throws Exception {
        hasFailed = false;
        lengthAtExit = NOT_EXITED;
        try (FileInputStream stdin = new FileInputStream(inputPath);
                FileOutputStream stdout = new FileOutputStream(OUTPUT.toFile())) {
            in = stdin.getFD();
            out = stdout.getFD();
            System.setIn(new BufferedInputStream(stdin));
            String encoding = System.getProperty("stdout.encoding", Charset.defaultCharset().name());
            System.setOut(new PrintStream(new BufferedOutputStream(stdout), true, encoding));

            Method main = loader.loadClass(mainClass).getMethod("main", String[].class);
            main.setAccessible(true);
            Thread mainThread = new Thread(THREADS, () -> callMain(main, arguments), "main");
            mainThread.setContextClassLoader(loader);
            mainThread.start();
            joinAllThreads();
            mainThread.join();
        }
    }

    private static void callMain(Method main, String[] arguments) {
        try {
            main.invoke(null, (Object) arguments);
        } catch (IllegalAccessException | InvocationTargetException error) {
            failUnlessExited();
        }
    }

    /** Waits for the run's threads. Ends the server if it finds a daemon, which could go on into the next run. */
    private static void joinAllThreads() throws InterruptedException {
        Thread[] oneAlive = new Thread[1];
        while (THREADS.enumerate(oneAlive) > 0) {
            if (oneAlive[0].isDaemon()) Runtime.getRuntime().halt(1);
            oneAlive[0].join();
        }
    }

    /** Loads those of the program's classes whose names match a pattern, in their edited form. */
    private static final class Loader extends ClassLoader {
        private final Pattern names;

        Loader(ClassLoader parent, Pattern names) {
            super(parent);
            this.names = names;
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            if (!names.matcher(name).matches()) throw new ClassNotFoundException(name);
            try {
                byte[] code = editedCodeOf(name);
                return defineClass(name, code, 0, code.length);
            } catch (IOException error) {
                throw new ClassNotFoundException(name, error);
            }
        }
    }

    private static byte[] editedCodeOf(String className) throws IOException {
        synchronized (CLASSES) {
            if (!CLASSES.containsKey(className)) {
                byte[] code = readProgramFile(className.replace('.', '/') + ".class");
                CLASSES.put(className, new ClassFile(code).redirected());
            }
            return CLASSES.get(className);
        }
    }

    private static byte[] readProgramFile(String name) throws IOException {
        if (jar == null) return Files.readAllBytes(folder.resolve(name));
        ZipEntry entry = jar.getEntry(name);
        if (entry == null) throw new IOException(name);
        return jar.getInputStream(entry).readAllBytes();
    }

    /**
     * Edits the constant pool of a class, which section 4.4 of the JVM's specification describes. An entry is a
     * byte for its tag, and then mostly numbers of two bytes, which are read here as chars.
     */
    private static final class ClassFile {
        /** Where the file says how many entries there are, plus one. The entries follow, numbered from 1. */
        private static final int COUNT_OFFSET = 8;

        private static final byte TEXT = 1;
        private static final byte LONG = 5;
        private static final byte DOUBLE = 6;
        private static final byte CLASS = 7;
        private static final byte FIELD = 9;
        private static final byte METHOD = 10;
        private static final byte INTERFACE_METHOD = 11;
        /** The size of each kind of entry, by its tag. A text's length comes on top. */
        private static final int[] ENTRY_SIZES = {0, 3, 0, 5, 5, 9, 9, 3, 3, 5, 5, 5, 5, 0, 0, 4, 3, 5, 5, 3, 3};

        private final ByteBuffer bytes;
        /** The offset of each entry by its index, or 0 for an index that is not used. */
        private final int[] entryOffsets;
        private final int poolEnd;

        ClassFile(byte[] code) {
            bytes = ByteBuffer.wrap(code);
            entryOffsets = new int[bytes.getChar(COUNT_OFFSET)];
            int offset = COUNT_OFFSET + 2;
            for (int index = 1; index < entryOffsets.length; index++) {
                entryOffsets[index] = offset;
                byte tag = bytes.get(offset);
                int textLength = tag == TEXT ? bytes.getChar(offset + 1) : 0;
                offset += ENTRY_SIZES[tag] + textLength;
                // These two take up two indices.
                if (tag == LONG || tag == DOUBLE) index++;
            }
            poolEnd = offset;
        }

        /**
         * Returns the class with its uses of {@link #REDIRECTED} members turned to the server's class. Ends the
         * server if it uses a {@link #REFUSED} one.
         */
        byte[] redirected() {
            // Two entries are added to the pool: the name of the server's class, and that class.
            int nameIndex = entryOffsets.length;
            int classIndex = nameIndex + 1;
            bytes.putChar(COUNT_OFFSET, (char) (classIndex + 1));
            redirectMembersTo(classIndex);

            byte[] code = bytes.array();
            byte[] name = HarnessWarm.class.getName().getBytes(StandardCharsets.UTF_8);
            ByteBuffer edited = ByteBuffer.allocate(code.length + ENTRY_SIZES[TEXT] + name.length + ENTRY_SIZES[CLASS]);
            edited.put(code, 0, poolEnd);
            edited.put(TEXT).putChar((char) name.length).put(name);
            edited.put(CLASS).putChar((char) nameIndex);
            edited.put(code, poolEnd, code.length - poolEnd);
            return edited.array();
        }

        private void redirectMembersTo(int classIndex) {
            for (int offset : entryOffsets) {
                if (offset == 0) continue;
                byte tag = bytes.get(offset);
                if (tag != FIELD && tag != METHOD && tag != INTERFACE_METHOD) continue;
                // A member's entry holds the index of its class, and then that of its name and type.
                int classOffset = offset + 1;
                String member = nameOf(bytes.getChar(classOffset)) + "." + nameOf(bytes.getChar(classOffset + 2));
                if (REFUSED.matcher(member).matches()) Runtime.getRuntime().halt(1);
                if (REDIRECTED.matcher(member).matches()) bytes.putChar(classOffset, (char) classIndex);
            }
        }

        /** The name in an entry for a class, or for a name and type. Both begin with the index of a text. */
        private String nameOf(int index) {
            int textOffset = entryOffsets[bytes.getChar(entryOffsets[index] + 1)];
            int length = bytes.getChar(textOffset + 1);
            return new String(bytes.array(), textOffset + ENTRY_SIZES[TEXT], length, StandardCharsets.UTF_8);
        }
    }
}
