#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    harness_spec::fuzz::spec(data, |text| harness_statement::one_per_line(text).is_ok());
});
