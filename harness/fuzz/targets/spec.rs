#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    harness_spec::fuzz::spec(data, |text| harness_statement::to_json_lines(text).is_ok());
});
