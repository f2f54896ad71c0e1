// A sample, for linting. The harness generates this file, which brings in the user's source.
#include "provided.h"

class Solution {
public:
    NestedInteger* join(vector<NestedInteger>&, MountainArray&, string, char, double) { return nullptr; }
};

template <> constexpr auto harness_driver::description<NestedInteger> = std::tuple("NestedInteger", &NestedInteger::items);
template <> constexpr auto harness_driver::description<MountainArray> = std::tuple("MountainArray");
