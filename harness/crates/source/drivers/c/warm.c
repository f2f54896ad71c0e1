// The warm server for a dynamically linked program; drivers/README.md gives the protocol. Loaded with
// LD_PRELOAD, it takes over after the libraries are loaded and before the program's first constructor,
// and forks there for each run. On any error it exits, and the harness falls back on an ordinary run.

#define _GNU_SOURCE
#include <dlfcn.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LONGEST_REQUEST = 4096, MOST_WORDS = 16, LONGEST_OUTPUT = 1 << 20, CHUNK_SIZE = 4096 };

// The type of glibc's `__libc_start_main`, which runs a program's constructors and then its `main`.
typedef int Start(void *main, int argc, char **argv, void *init, void *fini, void *loader_fini, void *stack_end);

static char request[LONGEST_REQUEST];
static char *words[MOST_WORDS + 1];

// Waits for a request, splits it into `words`, and returns their number. The first is the input's path.
static int read_request(void) {
    ssize_t length = read(STDIN_FILENO, request, sizeof request);
    if (length <= 0 || request[length - 1] != '\n') _exit(0);
    request[length - 1] = '\0';
    int count = 0;
    char *rest = request;
    while (rest) {
        if (count == MOST_WORDS) _exit(1);
        words[count++] = strsep(&rest, "\t");
    }
    words[count] = NULL;
    return count;
}

static void write_or_exit(const char *bytes, ssize_t count) {
    if (write(STDOUT_FILENO, bytes, count) != count) _exit(1);
}

// Sends the reply's line, and the first `length` bytes of the file `output`. The line shares a write with
// the first of those bytes.
static void send_reply(int is_clean, long memory_kb, int output, off_t length) {
    static char chunk[CHUNK_SIZE];
    int filled = snprintf(chunk, sizeof chunk, "%d %ld %ld\n", is_clean, memory_kb, (long)length);
    off_t sent = 0;
    do {
        ssize_t count = length > 0 ? pread(output, chunk + filled, sizeof chunk - filled, sent) : 0;
        if (count < 0) _exit(1);
        write_or_exit(chunk, filled + count);
        sent += count;
        filled = 0;
    } while (sent < length);
}

// Waits for a run, sends its result, and empties the file `output` for the next run.
static void finish_run(pid_t child, int output) {
    int status;
    struct rusage usage;
    if (wait4(child, &status, 0, &usage) < 0) _exit(1);
    // A process that the run left behind could write into a later run's output.
    if (waitpid(-1, NULL, WNOHANG) >= 0) _exit(1);

    off_t length = lseek(output, 0, SEEK_END);
    int is_clean = status == 0 && length >= 0 && length <= LONGEST_OUTPUT;
    send_reply(is_clean, usage.ru_maxrss, output, is_clean ? length : 0);
    if (ftruncate(output, 0) < 0 || lseek(output, 0, SEEK_SET) < 0) _exit(1);
}

// Forks for each request. It returns only in a child, with the number of the request's `words`.
static int serve_requests(int output) {
    write_or_exit("ready\n", sizeof "ready\n" - 1);
    for (;;) {
        int count = read_request();
        pid_t child = fork();
        if (child < 0) _exit(1);
        if (child == 0) return count;
        finish_run(child, output);
    }
}

static void redirect_streams(const char *input_path, int output) {
    // `open` gives the lowest descriptor that is free.
    close(STDIN_FILENO);
    if (open(input_path, O_RDONLY) != STDIN_FILENO) _exit(1);
    if (dup2(output, STDOUT_FILENO) < 0) _exit(1);
    close(output);
}

// Takes the place of glibc's function, and calls that in each child.
int __libc_start_main(void *main, int argc, char **argv, void *init, void *fini, void *loader_fini, void *stack_end) {
    Start *start = (Start *)dlsym(RTLD_NEXT, "__libc_start_main");
    int output = memfd_create("output", 0);
    if (!start || output < 0) _exit(1);
    unsetenv("LD_PRELOAD");
    unsetenv("LD_BIND_NOW");
    // The server inherits the processes that a run leaves behind, and so can notice them.
    if (prctl(PR_SET_CHILD_SUBREAPER, 1) < 0) _exit(1);

    argc = serve_requests(output);
    redirect_streams(words[0], output);
    // With the program's name in the place of the input's path, the words are the run's arguments.
    words[0] = argv[0];
    return start(main, argc, words, init, fini, loader_fini, stack_end);
}
