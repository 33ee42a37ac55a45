#!/usr/bin/env bash
# Lints and tests the Bevy backend, and runs its examples. With --bench it also runs the benchmark.
set -euo pipefail

manual=$(mktemp -d)
trap 'rm -rf "$manual"' EXIT
cargo run --locked --quiet --target-dir "$manual/target" -p hitlane-manual -- "$manual"

cd engine/bevy
cargo fmt --check

# `cargo clippy` and `cargo doc` would each go through all of Bevy again. With clippy as the compiler's wrapper, one
# build serves everything, and rustdoc is pointed at its output.
export RUSTC_WORKSPACE_WRAPPER=clippy-driver CLIPPY_ARGS=-Dwarnings
built=$(cargo build --locked --all-targets --message-format json-render-diagnostics)
externs=()
for name in $(cargo tree --locked --edges normal --depth 1 --prefix none | tail -n +2 | cut -d ' ' -f 1); do
    library=$(grep -o "[^\"]*/lib$name-[0-9a-f]*\.rlib" <<<"$built")
    externs+=(--extern "$name=$library")
done
deps=$(dirname "$library")
# Bevy's derive macros read the manifest.
CARGO_MANIFEST_DIR=$PWD rustdoc src/lib.rs --crate-name bevy_hitlane --edition 2024 -D warnings \
    -L "dependency=$deps" "${externs[@]}" --out-dir "$deps/../../doc"

# The `bevy` crate is not built here. Its prelude's `App` comes from `bevy_app`, which stands in for it.
library_of() { grep -o "[^\"]*/lib$1\(-[0-9a-f]*\)\?\.rlib" <<<"$built" | head -n 1; }
for example in "$manual"/rust-bevy/*.rs; do
    rustc "$example" --edition 2024 -L "dependency=$deps" -o "$manual/example" \
        --extern "bevy=$(library_of bevy_app)" --extern "bevy_hitlane=$(library_of bevy_hitlane)"
    "$manual/example"
done

cargo test --locked
diff <(cargo run --locked --quiet --example menu | grep over) <(printf '  over %s\n' Play Options Quit)

if [[ ${1:-} == --bench ]]; then
    cargo bench --locked --bench against_stock
fi
