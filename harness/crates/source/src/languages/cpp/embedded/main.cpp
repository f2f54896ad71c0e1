// The file that a function-style C++ solution is compiled in. The driver comes first, so that
// none of the solution's macros can reach it.
#include <bits/stdc++.h>

#include "harness_driver.h"

using namespace std;

#include "solution.h"

// The type is `signed`, because a solution may define `int` as a macro.
signed main() {
#include "calls.h"
}
