// The warm server for a native program; languages/README.md gives the protocol. It is linked into a program
// that the harness compiles, and loaded into any other with LD_PRELOAD. It does nothing unless HARNESS_WARM
// is set. Then it takes over before the program's first constructor, and forks there for each run. On any
// error it exits, and the harness falls back on an ordinary run.
//
// A program may have a global called `read`, `fork` or `strlen`, which would take the place of the C
// library's function here too. So this file makes its system calls by number, and handles strings itself.

#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <errno.h>

// Only glibc gives a constructor the program's arguments.
#if defined(__linux__) && defined(__GLIBC__)

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

// glibc's `fork`, by a name that no program may use. The system call alone would leave the child with its
// parent's thread ID.
extern pid_t __fork(void);

enum { LONGEST_REQUEST = 4096, LONGEST_OUTPUT = 1 << 20, CHUNK_SIZE = 4096 };

// The kernel's `struct rusage`.
struct Usage {
    long times[4];
    long peak_memory_kb;
    long counts[13];
};

static void exit_unless(int holds) {
    if (!holds) _exit(1);
}

static int starts_with(const char *text, const char *prefix) {
    for (; *prefix; prefix++, text++) {
        if (*text != *prefix) return 0;
    }
    return 1;
}

// Removes the variables that start with `prefix` from the environment. Returns whether there was one.
static int take_variable(char **environment, const char *prefix) {
    int was_there = 0;
    char **kept = environment;
    for (char **variable = environment; *variable; variable++) {
        if (starts_with(*variable, prefix)) {
            was_there = 1;
        } else {
            *kept++ = *variable;
        }
    }
    *kept = NULL;
    return was_there;
}

// Waits for a request, and puts its arguments in the place of the program's own, which must be as many.
// Returns the input's path.
static const char *read_request(int argc, char **argv) {
    static char request[LONGEST_REQUEST];
    long length = syscall(SYS_read, STDIN_FILENO, request, sizeof request);
    if (length <= 0 || request[length - 1] != '\n') _exit(0);
    request[length - 1] = '\0';
    int count = 1;
    for (char *letter = request; *letter; letter++) {
        if (*letter != '\t') continue;
        exit_unless(count < argc);
        *letter = '\0';
        argv[count++] = letter + 1;
    }
    exit_unless(count == argc);
    return request;
}

static void write_or_exit(const char *bytes, long count) {
    exit_unless(syscall(SYS_write, STDOUT_FILENO, bytes, count) == count);
}

// Writes a number's digits and then `separator` at `text`. Returns where they end.
static char *append_number(char *text, unsigned long number, char separator) {
    unsigned long power = 1;
    while (number / power >= 10) power *= 10;
    for (; power > 0; power /= 10) *text++ = (char)('0' + number / power % 10);
    *text++ = separator;
    return text;
}

static void rewind_or_exit(int file) {
    exit_unless(syscall(SYS_lseek, file, 0L, SEEK_SET) == 0);
}

// Sends the reply's line, and the first `length` bytes of the file `output`. The line shares a write with
// the first of those bytes.
static void send_reply(int is_clean, long memory_kb, int output, long length) {
    static char chunk[CHUNK_SIZE];
    char *line_end = append_number(chunk, is_clean, ' ');
    line_end = append_number(line_end, memory_kb, ' ');
    line_end = append_number(line_end, length, '\n');
    long filled = line_end - chunk;
    if (length == 0) write_or_exit(chunk, filled);

    rewind_or_exit(output);
    for (long sent = 0; sent < length; filled = 0) {
        long count = syscall(SYS_read, output, chunk + filled, sizeof chunk - filled);
        exit_unless(count > 0);
        write_or_exit(chunk, filled + count);
        sent += count;
    }
}

// Waits for a run, sends its result, and empties the file `output` for the next run.
static void finish_run(pid_t child, int output) {
    int status;
    struct Usage usage;
    exit_unless(syscall(SYS_wait4, child, &status, 0, &usage) == child);
    // A process that the run left behind could write into a later run's output.
    exit_unless(syscall(SYS_wait4, -1, NULL, WNOHANG, NULL) < 0);

    long length = syscall(SYS_lseek, output, 0L, SEEK_END);
    int is_clean = status == 0 && length >= 0 && length <= LONGEST_OUTPUT;
    send_reply(is_clean, usage.peak_memory_kb, output, is_clean ? length : 0);
    exit_unless(syscall(SYS_ftruncate, output, 0L) == 0);
    rewind_or_exit(output);
}

// Forks for each request. It returns only in a child, with the path of that run's input.
static const char *serve_requests(int argc, char **argv, int output) {
    write_or_exit("ready\n", sizeof "ready\n" - 1);
    for (;;) {
        const char *input_path = read_request(argc, argv);
        pid_t child = __fork();
        exit_unless(child >= 0);
        if (child == 0) return input_path;
        finish_run(child, output);
    }
}

static void redirect_streams(const char *input_path, int output) {
    // Opening a file gives the lowest descriptor that is free.
    syscall(SYS_close, STDIN_FILENO);
    exit_unless(syscall(SYS_openat, AT_FDCWD, input_path, O_RDONLY) == STDIN_FILENO);
    exit_unless(syscall(SYS_dup3, output, STDOUT_FILENO, 0) == STDOUT_FILENO);
    syscall(SYS_close, output);
}

// No constructor of a program's own may have a priority below 101.
__attribute__((constructor(101))) static void serve_if_asked(int argc, char **argv, char **environment) {
    // The harness looks for this text in a program, to tell that it has the server. Without `volatile`,
    // Clang would turn the text into instructions.
    const char *volatile request = "HARNESS_WARM=serve-requests";
    if (!take_variable(environment, request)) return;
    take_variable(environment, "LD_PRELOAD=");
    take_variable(environment, "LD_BIND_NOW=");

    int output = (int)syscall(SYS_memfd_create, "output", 0);
    exit_unless(output >= 0);
    // The server inherits the processes that a run leaves behind, and so can notice them.
    exit_unless(syscall(SYS_prctl, PR_SET_CHILD_SUBREAPER, 1L, 0L, 0L, 0L) == 0);

    const char *input_path = serve_requests(argc, argv, output);
    redirect_streams(input_path, output);
    errno = 0;
}

#endif
