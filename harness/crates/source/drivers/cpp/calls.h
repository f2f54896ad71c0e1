harness_driver::drive<Solution, NestedInteger, MountainArray>({{"join", &Solution::join}});
