#!/usr/bin/env bash
# Makes hitlane.h from the Rust sources, and from that the declarations of the C# and JavaScript bindings.
set -euo pipefail
cd "$(dirname "$0")"

# Its output differs from version to version.
version=0.29.4
tools=${XDG_CACHE_HOME:-$HOME/.cache}/hitlane/cbindgen
cargo install --locked --debug --quiet --root "$tools" --version $version cbindgen
cbindgen() { "$tools/bin/cbindgen" --quiet "$@"; }

# Any change to a declaration changes HITLANE_ABI, and no change to a comment does.
abi=$(cbindgen | grep -v -e '^ *//' -e '^#define HITLANE_ABI ' | cksum | cut -d ' ' -f 1)
if ! grep -q "ABI: u32 = $abi;" src/abi.rs; then
    source=$(sed "s/ABI: u32 = [0-9]*;/ABI: u32 = $abi;/" src/abi.rs)
    printf '%s\n' "$source" >src/abi.rs
fi
cbindgen --output include/hitlane.h

cargo run --locked --quiet -p hitlane-bindgen csharp >../dotnet/package/Runtime/Native.g.cs
cargo run --locked --quiet -p hitlane-bindgen typescript >../web/src/abi.ts
cargo run --locked --quiet -p hitlane-bindgen typescript-status >../web/src/status.ts
