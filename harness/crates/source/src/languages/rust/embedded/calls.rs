// A sample, for linting. The harness generates this file, which names the methods to call.
harness_driver::drive(|call| {
    let mut values = call.argument(0)?;
    let result = Solution::extend(&mut values, call.argument(1)?);
    call.finish(&result, &values)
})
