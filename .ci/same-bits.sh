#!/usr/bin/env bash
# Checks that the pinned hashes come out on aarch64 under qemu and on wasm32 under Node, with their vector paths in use.
# `cargo test` checks them at each SIMD level of this machine.
set -euo pipefail

arm=aarch64-unknown-linux-gnu
wasm=wasm32-unknown-unknown
pinned=$(<tests/same-bits/hash.txt)
export CARGO_TARGET_DIR=$PWD/target/same-bits

missing=()
for need in aarch64-linux-gnu-gcc:gcc-aarch64-linux-gnu qemu-aarch64:qemu-user node:nodejs wasm-objdump:wabt; do
    command -v "${need%:*}" >/dev/null || missing+=("${need#*:}")
done
[[ -e /usr/aarch64-linux-gnu/lib/libc.so ]] || missing+=(libc6-dev-arm64-cross)
if ((${#missing[@]})); then
    apt-get update -qq
    apt-get install -qq -y --no-install-recommends "${missing[@]}"
fi

RUSTC=$(.ci/cross-rustc)
export RUSTC

# Takes a platform, the vector level that its report must start with, and the report.
check_report() {
    local expected="$2 $pinned"
    if [[ $(head -n 1 <<<"$3") != "$expected" ]] || grep -qv " $pinned\$" <<<"$3"; then
        printf 'same-bits: %s should give "%s", and those hashes at every level, but gave:\n%s\n' "$1" "$expected" "$3" >&2
        exit 1
    fi
    echo "$1: ${3//$'\n'/, }"
}

# Takes a platform and a listing, then patterns of instructions that the listing must have.
check_instructions() {
    for pattern in "${@:3}"; do
        if ! grep -qE "$pattern" "$2"; then
            echo "same-bits: $1 has no instruction like '$pattern'" >&2
            exit 1
        fi
        echo "$1: $(grep -cE "$pattern" "$2") instructions like '$pattern'"
    done
}

export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
cargo build --locked --release -p hitlane-same-bits --bin same-bits --target $arm
# qemu logs code as it first reaches it, so the log lists only what ran.
log=$CARGO_TARGET_DIR/aarch64.log
report=$(qemu-aarch64 -L /usr/aarch64-linux-gnu -d in_asm -D "$log" "$CARGO_TARGET_DIR/$arm/release/same-bits")
check_report aarch64 neon "$report"
check_instructions aarch64 "$log" ' cmg[et] +v[0-9]+\.4s' 'fcmg[et] +v[0-9]+\.4s'

export CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS='-C target-feature=+simd128'
cargo build --locked --release -p hitlane-same-bits --lib --target $wasm
module=$CARGO_TARGET_DIR/$wasm/release/hitlane_same_bits.wasm
report=$(node -e '
    const { exports } = new WebAssembly.Instance(new WebAssembly.Module(fs.readFileSync(process.argv[1])));
    const start = exports.same_bits_report();
    const memory = Buffer.from(exports.memory.buffer);
    process.stdout.write(memory.subarray(start, memory.indexOf(0, start)));
' "$module")
check_report wasm32 simd128 "$report"
wasm-objdump --disassemble "$module" >"$CARGO_TARGET_DIR/wasm32.log"
check_instructions wasm32 "$CARGO_TARGET_DIR/wasm32.log" 'i32x4\.[lg][et]_s' 'f32x4\.[lg][et]' 'i32x4\.bitmask'
