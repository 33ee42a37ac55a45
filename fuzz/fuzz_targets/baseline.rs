#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| hitlane_tests::fuzz::baseline(bytes));
