//! Cheversi solver benchmarks.

fn main() {
    divan::main();
}
