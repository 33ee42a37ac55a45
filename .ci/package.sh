#!/usr/bin/env bash
# Uses the last commit as others will: packages the crates, runs the examples of the README and of the guide in
# a new project with a git dependency, and installs the command.
set -euo pipefail

checkout=$PWD
export CARGO_TARGET_DIR=$checkout/target
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Cargo would verify each package by compiling all below it again. One workspace of them all is checked once.
crates=(hitlane hitlane-{ui,formats,import,tools,capi})
cargo package --locked --allow-dirty --no-verify "${crates[@]/#/--package=}"
mkdir "$scratch/packages"
printf '[workspace]\nresolver = "3"\nmembers = ["*"]\n[patch.crates-io]\n' >"$scratch/packages/Cargo.toml"
version=$(cargo pkgid hitlane | sed 's/.*@//')
for crate in "${crates[@]}"; do
    tar -xzmf "target/package/$crate-$version.crate" -C "$scratch/packages"
    echo "$crate.path = \"$crate-$version\"" >>"$scratch/packages/Cargo.toml"
done
cp Cargo.lock "$scratch/packages"
cargo check --workspace --manifest-path "$scratch/packages/Cargo.toml"
# Its dependency on hitlane resolves only once that is published, so this one is packed but not built.
(cd engine/bevy && cargo package --allow-dirty --no-verify --exclude-lockfile)

cargo run --locked --quiet -p hitlane-manual -- "$scratch/manual"
cd "$scratch"
cargo new --quiet --vcs none game
cd game
sed -i '/^\[dependencies\]/d' Cargo.toml
sed "s#<this repository>#file://$checkout#" ../manual/toml-cargo/*.toml >>Cargo.toml
for example in ../manual/rust/{readme,guide}-*.rs; do
    cp "$example" src/main.rs
    cargo run --quiet
done

cargo install --quiet --locked --git "file://$checkout" --root "$scratch" hitlane-cli
# Installing moves the binary out of the target folder, where other checks look for it.
cp "$scratch/bin/hitlane" "$CARGO_TARGET_DIR/release/"
echo '{"version": 1, "screen": [64, 64], "nodes": [{"id": "play", "size": [9, 9], "graphic": {}}]}' >scene.json
"$scratch/bin/hitlane" hit scene.json --at 5,5 --format jsonl | grep '"node":"play"'
