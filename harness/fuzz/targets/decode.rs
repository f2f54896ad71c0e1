#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| harness_base::fuzz::decode(data));
