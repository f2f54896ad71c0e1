#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| harness_compare::fuzz::compare(data));
