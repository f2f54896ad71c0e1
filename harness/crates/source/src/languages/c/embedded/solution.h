// A sample, for linting. The harness generates this file, which brings in the user's source.
#include "provided.h"

int twice(int number) { return 2 * number; }
