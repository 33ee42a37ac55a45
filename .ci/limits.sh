#!/usr/bin/env bash
# Under a 2 GiB memory cap, input past a limit is refused by name, and input within the limits works or is refused with
# the memory that it needs. A long stream of pointers needs little memory.
set -euo pipefail

hitlane=target/release/hitlane
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
ulimit -v $((2 * 1024 * 1024))

repeat() { awk -v count="$1" -v text="$2" 'BEGIN { while (count-- > 0) printf "%s", text }'; }

# refused FILE PART: the scene gets exit status 2, and a message that holds PART.
refused() {
    local status=0
    timeout 60 "$hitlane" hit "$1" --at 1,1 2>"$scratch/message" || status=$?
    cat "$scratch/message"
    [ "$status" -eq 2 ] && grep -qF "$2" "$scratch/message"
}

start='{"version":1,"screen":[9,9],'
{ echo "$start"'"nodes":['; repeat 4194304 '{"size":[8,8],"graphic":{}},'; echo '{}]}'; } >"$scratch/many.json"
refused "$scratch/many.json" "limit of 4194304 nodes"

{ echo "$start"'"nodes":['; repeat 3000000 '{"children":['; repeat 3000001 ']}'; } >"$scratch/deep.json"
refused "$scratch/deep.json" "limit of 1024 nodes deep"

echo "$start"'"textures":[{"width":16385,"height":16385,"alpha":[]}],"nodes":[]}' >"$scratch/wide.json"
refused "$scratch/wide.json" "limit of 16384 texels"

truncate -s $((1024 * 1024 * 1024 + 1)) "$scratch/long.json"
refused "$scratch/long.json" "limit of 1 GiB"
refused <(yes ' ') "limit of 1 GiB"

{ echo "$start"'"nodes":['; repeat 2000000 '{"size":[8,8],"graphic":{}},'; echo '{}]}'; } >"$scratch/roots.json"
refused "$scratch/roots.json" "roots.json: it needs about"

{ echo "$start"'"nodes":[],"cameras":['; repeat 5000000 '{},'; echo '{}]}'; } >"$scratch/cameras.json"
refused "$scratch/cameras.json" "cameras.json: it needs about"

curves='{"graphic":{"shape":{"path":{"d":"M0 0'$(repeat 4000 'q1e9 1e9 0 0')'"}}}},'
{ echo '{"version":2,"screen":[9,9],"nodes":['; repeat 48 "$curves"; echo '{}]}'; } >"$scratch/curves.json"
refused "$scratch/curves.json" "curves.json: it needs about"

# This one is too small to be counted beforehand, so the command's allocator has to catch it.
{ echo "$start"'"nodes":['; repeat 60000 '{"size":[8,8],"graphic":{}},'; echo '{}]}'; } >"$scratch/late.json"
(
    ulimit -v $((48 * 1024))
    refused "$scratch/late.json" "the command needs"
)

{
    echo "$start"'"nodes":[{"children":['
    repeat 4194302 '{"size":[8,8],"graphic":{}},'
    echo '{"id":"last","size":[8,8],"graphic":{}}]}]}'
} >"$scratch/full.json"
"$hitlane" bake "$scratch/full.json" -o "$scratch/full.hitlane"
"$hitlane" hit "$scratch/full.hitlane" --at 1,1 | grep last

# Kept in memory, these pointers alone would pass the cap. One thread, since each reserves address space of its own.
answers=$(repeat 10000000 '180.5,190\n' | (
    ulimit -v $((128 * 1024))
    RAYON_NUM_THREADS=1 "$hitlane" hit docs/examples/menu.scene.json --pointers - --format jsonl
) | grep -c '"play"')
[ "$answers" -eq 10000000 ]
echo "$answers pointers answered under a cap of 128 MiB"
