// The file that a function-style C solution is compiled in, with the headers that LeetCode includes.
#include <assert.h>
#include <ctype.h>
#include <float.h>
#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "harness_driver.h"

#include "solution.h"

#include "calls.h"

// provided.h defines this if the solution is given an object that holds functions, such as an iterator.
#ifndef HARNESS_API_OBJECT
#define HARNESS_API_OBJECT NULL
#endif

// The type is `signed`, because a solution may define `int` as a macro.
signed main(void) {
    harness_drive(harness_classes, HARNESS_API_OBJECT, harness_call);
}
