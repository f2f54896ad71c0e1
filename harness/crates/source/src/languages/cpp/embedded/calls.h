// A sample, for linting. The harness generates this file, which names the methods to call.
harness_driver::drive<Solution, NestedInteger, MountainArray>({{"join", &Solution::join}});
