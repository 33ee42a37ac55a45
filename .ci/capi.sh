#!/usr/bin/env bash
# Checks that the generated files are current, lints the C and C++, and runs the examples and the tests through CMake
# under AddressSanitizer or valgrind, and cross-built for aarch64 under qemu.
set -euo pipefail

missing=()
for tool in cmake make g++ cppcheck valgrind; do
    command -v $tool >/dev/null || missing+=("$tool")
done
command -v aarch64-linux-gnu-gcc >/dev/null || missing+=(gcc-aarch64-linux-gnu)
command -v qemu-aarch64 >/dev/null || missing+=(qemu-user)
[[ -e /usr/aarch64-linux-gnu/lib/libc.so ]] || missing+=(libc6-dev-arm64-cross)
if ((${#missing[@]})); then
    apt-get update -qq
    apt-get install -qq -y --no-install-recommends "${missing[@]}"
fi

generated=(engine/capi/{include/hitlane.h,src/abi.rs} engine/dotnet/package/Runtime/Native.g.cs engine/web/src/{abi,status}.ts)
before=$(cksum "${generated[@]}")
engine/capi/generate.sh
if ! diff <(echo "$before") <(cksum "${generated[@]}"); then
    echo "capi: these files were out of date; commit what engine/capi/generate.sh has just made of them" >&2
    exit 1
fi
grep -oP 'hitlane_\K\w+(?=\()' engine/capi/include/hitlane.h | while read -r function; do
    if ! grep -rqE "\b(hitlane_)?$function\b" engine/capi/tests; then
        echo "capi: no test calls hitlane_$function" >&2
        exit 1
    fi
done

cppcheck --quiet --error-exitcode=1 --enable=warning,portability -I engine/capi/include engine/capi/{examples,tests}
cmake -S engine/capi/tests -B target/capi --log-level WARNING \
    -DHITLANE_CARGO_PROFILE=dev -DHITLANE_CARGO_TARGET_DIR="$PWD/target"
cmake --build target/capi
ctest --test-dir target/capi --output-on-failure

# The manual's programs, each as the game that its CMake lines link.
game=$(mktemp -d)
trap 'rm -rf "$game"' EXIT
cargo run --locked --quiet -p hitlane-manual -- "$game/manual"
mkdir "$game/third_party" && ln -s "$PWD" "$game/third_party/hitlane" && touch "$game/game.c"
printf '%s\n' 'cmake_minimum_required(VERSION 3.20)' 'project(game C)' 'add_executable(game game.c)' |
    cat - "$game"/manual/cmake/*.cmake >"$game/CMakeLists.txt"
cmake -S "$game" -B "$game/build" --log-level WARNING -DHITLANE_CARGO_PROFILE=dev -DHITLANE_CARGO_TARGET_DIR="$PWD/target" \
    -DCMAKE_C_FLAGS='-std=c99 -Wall -Wextra -Wpedantic -Werror -fsanitize=address,undefined -fno-sanitize-recover=all'
for example in "$game"/manual/c/*.c; do
    cp "$example" "$game/game.c"
    cmake --build "$game/build" >/dev/null
    "$game/build/game" | diff - "$example.out"
done

RUSTC=$(.ci/cross-rustc)
export RUSTC
cmake -S engine/capi/tests -B target/capi-aarch64 --log-level WARNING \
    -DCMAKE_TOOLCHAIN_FILE="$PWD/engine/capi/tests/aarch64.cmake" -DHITLANE_CARGO_PROFILE=dev
cmake --build target/capi-aarch64
ctest --test-dir target/capi-aarch64 --output-on-failure
