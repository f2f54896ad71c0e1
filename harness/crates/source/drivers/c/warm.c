// The warm server for a dynamically linked program; drivers/README.md gives the protocol. Loaded with
// LD_PRELOAD, it takes over after the libraries are loaded and before the program's first constructor,
// and forks there for each run.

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

enum { LONGEST_REQUEST = 4096, MOST_WORDS = 16, LONGEST_OUTPUT = 1 << 20 };

typedef int Start(void *main, int count, char **words, void *init, void *fini, void *loader_fini, void *stack_end);

static char request[LONGEST_REQUEST];
static char *words[MOST_WORDS + 1];

// Splits a request into `words`, and returns their number. The first is the input's path.
static int read_request(void) {
    ssize_t length = read(STDIN_FILENO, request, sizeof request);
    if (length <= 0 || request[length - 1] != '\n') _exit(0);
    request[length - 1] = '\0';
    int count = 0;
    for (char *rest = request; rest; count++) {
        if (count == MOST_WORDS) _exit(1);
        words[count] = strsep(&rest, "\t");
    }
    words[count] = NULL;
    return count;
}

// Waits for a run, and sends its result.
static void reply(pid_t child, int output) {
    int status;
    struct rusage usage;
    // A process that the run left behind could write into a later run's output.
    if (wait4(child, &status, 0, &usage) < 0 || waitpid(-1, NULL, WNOHANG) >= 0) _exit(1);
    off_t length = lseek(output, 0, SEEK_END);
    int is_clean = status == 0 && length >= 0 && length <= LONGEST_OUTPUT;
    static char text[4096];
    if (!is_clean) length = 0;
    int filled = snprintf(text, sizeof text, "%d %ld %ld\n", is_clean, usage.ru_maxrss, (long)length);
    off_t sent = 0;
    do {
        ssize_t count = length > 0 ? pread(output, text + filled, sizeof text - filled, sent) : 0;
        if (count < 0 || write(STDOUT_FILENO, text, filled + count) != filled + count) _exit(1);
        sent += count, filled = 0;
    } while (sent < length);
    if (ftruncate(output, 0) < 0 || lseek(output, 0, SEEK_SET) < 0) _exit(1);
}

int __libc_start_main(void *main, int count, char **own_words, void *init, void *fini, void *loader_fini, void *stack_end) {
    Start *start = (Start *)dlsym(RTLD_NEXT, "__libc_start_main");
    int output = memfd_create("output", 0);
    unsetenv("LD_PRELOAD");
    unsetenv("LD_BIND_NOW");
    if (!start || output < 0 || prctl(PR_SET_CHILD_SUBREAPER, 1) < 0 || write(STDOUT_FILENO, "ready\n", 6) != 6) _exit(1);
    for (;;) {
        count = read_request();
        pid_t child = fork();
        if (child == 0) break;
        if (child < 0) _exit(1);
        reply(child, output);
    }
    close(STDIN_FILENO);
    if (open(words[0], O_RDONLY) != STDIN_FILENO || dup2(output, STDOUT_FILENO) < 0) _exit(1);
    close(output);
    words[0] = own_words[0];
    return start(main, count, words, init, fini, loader_fini, stack_end);
}
