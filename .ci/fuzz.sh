#!/usr/bin/env bash
# Builds every fuzz target, and runs each briefly from a fixed seed and an empty corpus.
set -euo pipefail

if ! command -v c++ >/dev/null; then
    apt-get update -qq && apt-get install -y -qq g++
fi
if ! cargo fuzz --version >/dev/null 2>&1; then
    cargo install --locked --debug --quiet cargo-fuzz --version 0.13.2
fi
shellcheck fuzz/run
cargo fmt --manifest-path fuzz/Cargo.toml --check
cargo clippy --manifest-path fuzz/Cargo.toml --target-dir target --locked -- -D warnings

corpus=$(mktemp -d)
trap 'rm -rf "$corpus"' EXIT
# The build takes far longer than these runs.
export CARGO_PROFILE_RELEASE_OPT_LEVEL=1 CARGO_PROFILE_RELEASE_DEBUG=false
SEED=1 CORPUS=$corpus fuzz/run 5
