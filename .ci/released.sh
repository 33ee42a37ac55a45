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
