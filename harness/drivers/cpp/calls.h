harness_driver::call<Solution>(&Solution::join);
