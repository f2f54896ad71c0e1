// The C library's `tmpfile` always uses /tmp, where a confined program may not write, and on Windows
// the top of the drive. This one is linked in its place, and uses the program's own folder.
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

// It is weak, so that a program's own function of this name wins.
__attribute__((weak)) FILE *tmpfile(void) {
    char path[4096];
    const char *folder = getenv("TMPDIR");
    snprintf(path, sizeof path, "%s/tmpfile-XXXXXX", folder ? folder : "/tmp");
    int descriptor = mkstemp(path);
    if (descriptor < 0) return NULL;
    unlink(path);
    return fdopen(descriptor, "w+b");
}

#ifdef __GLIBC__
// With `_FILE_OFFSET_BITS=64`, a call of `tmpfile` goes by this name.
__attribute__((weak, alias("tmpfile"))) FILE *tmpfile64(void);
#endif
