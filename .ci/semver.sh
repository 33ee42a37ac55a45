#!/usr/bin/env bash
# Compares the Rust API with the released one.
set -euo pipefail

release=ba84ca3
if ! git cat-file -e "$release^{commit}" 2>/dev/null; then
    echo "semver: this clone lacks $release, so the Rust API is not compared with it"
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
