#!/usr/bin/env bash
# Uses the last commit as others will: packages the crates, runs the examples of the README and of the embedding page
# in a new project with a git dependency, and installs the command.
set -euo pipefail

checkout=$PWD
export CARGO_TARGET_DIR=$checkout/target
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Cargo keeps what it has unpacked from a target folder by version, so an old folder would verify against old code.
cargo package --locked --allow-dirty --target-dir "$scratch/packages" \
    -p hitlane -p hitlane-ui -p hitlane-formats -p hitlane-tools -p hitlane-capi
# Its dependency on hitlane resolves only once that is published, so this one is packed but not built.
(cd engine/bevy && cargo package --allow-dirty --no-verify --exclude-lockfile)

cd "$scratch"
cargo new --quiet --vcs none game
cd game
cargo add --quiet --git "file://$checkout" hitlane
for page in README.md docs/embedding.md; do
    example=$(awk '/^```/ && inside { exit } inside; /^```rust$/ { inside = 1 }' "$checkout/$page" | sed 's/^# //')
    [[ $example == *hitlane::* ]] || { echo "package: $page has no example" >&2 && exit 1; }
    if [[ $example != *'fn main'* ]]; then
        example="fn main() -> Result<(), hitlane::Error> { $(grep -v '^Ok::<' <<<"$example")"$'\nOk(()) }'
    fi
    echo "$example" >src/main.rs
    cargo run --quiet
    echo "the example of $page runs"
done

cargo install --quiet --locked --git "file://$checkout" --root "$scratch" hitlane-cli
# Installing moves the binary out of the target folder, where other checks look for it.
cp "$scratch/bin/hitlane" "$CARGO_TARGET_DIR/release/"
echo '{"version": 1, "screen": [64, 64], "nodes": [{"id": "play", "size": [9, 9], "graphic": {}}]}' >scene.json
"$scratch/bin/hitlane" hit scene.json --at 5,5 --format jsonl | grep '"node":"play"'
