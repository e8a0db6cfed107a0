#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    twofold_fuzz::variants(input);
});
