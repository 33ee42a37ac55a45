//! Prints the corpora's hashes at each SIMD level of this machine.

fn main() {
    print!("{}", hitlane_same_bits::report());
}
