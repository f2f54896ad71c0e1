harness_driver::call(Solution::extend)
