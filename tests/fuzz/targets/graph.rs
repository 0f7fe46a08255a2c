#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| optiplay_cli::fuzzing::graph(data));
