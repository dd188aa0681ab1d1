#![no_main]

libfuzzer_sys::fuzz_target!(init: tacit_harness::start(), |input: &[u8]| tacit_harness::run(input));
