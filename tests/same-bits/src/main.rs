//! Prints the corpus's hash at each SIMD level of this machine.

fn main() {
    print!("{}", hitlane_same_bits::report());
}
