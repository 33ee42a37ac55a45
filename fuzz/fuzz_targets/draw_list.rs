#![no_main]

libfuzzer_sys::fuzz_target!(|case: hitlane_tests::fuzz::Case| hitlane_tests::fuzz::draw_list(case));
