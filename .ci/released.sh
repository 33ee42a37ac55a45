#!/usr/bin/env bash
# Holds the code to the promises of docs/compatibility.md. `cargo test` opens the files that the release baked.
set -euo pipefail

release=ba84ca3
frozen=$PWD/tests/released/$release

# The release's own header tests the ABI, and today's tests the API.
cargo build --locked --quiet -p hitlane-capi
work=target/released-c
mkdir -p $work
# A copy, since the header beside the source would be found first.
cp "$frozen/compat.c" $work
for headers in "$frozen" engine/capi/include; do
    cc -std=c99 -I "$headers" $work/compat.c target/debug/libhitlane_capi.a -lpthread -ldl -lm -o $work/compat
    (cd $work && ./compat) | diff -u "$frozen/expected-c.txt" -
done
echo "$release: its C program prints the same, with its own header and with today's"

if [[ -x ../shared/released/run ]]; then
    ../shared/released/run
fi

if ! git cat-file -e "$release^{commit}" 2>/dev/null; then
    echo "released: this clone lacks $release, so the Rust API is not compared with it"
    exit 0
fi
# Each version reads the rustdoc output of only a few toolchains.
version=0.51.0
if [[ $(cargo semver-checks --version 2>/dev/null) != "cargo-semver-checks $version" ]]; then
    root=${XDG_CACHE_HOME:-$HOME/.cache}/hitlane/semver-checks-$version
    # Its own debug profile optimises every dependency, which takes far longer than it saves here.
    cargo install --locked --debug --quiet --root "$root" --version $version cargo-semver-checks \
        --config profile.dev.debug=false --config 'profile.dev.package."*".opt-level=0'
    PATH=$root/bin:$PATH
fi
# Default features, since `internals` promises nothing.
# One build folder, or each of the eight builds would compile the dependencies again.
CARGO_BUILD_BUILD_DIR=$PWD/target/semver-build cargo semver-checks --baseline-rev $release --release-type minor --default-features \
    -p hitlane -p hitlane-ui -p hitlane-formats -p hitlane-tools
