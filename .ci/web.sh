#!/usr/bin/env bash
# Usage: web.sh [FOLDER...]
# Builds, lints, tests and packs the npm package. Then installs it in a new project, and there runs the manual's
# examples, in Node and under Vite, and answers every *.hits.jsonl in the folders.
set -euo pipefail

checkout=$(cd "$(dirname "$0")/.." && pwd)
(($#)) || set -- "$checkout"/tests/data/{ugui-hits,chromium-hits,chromium-paths,pages}
mapfile -t folders < <(realpath "$@")

missing=()
command -v chromium >/dev/null || missing+=(chromium)
command -v npm >/dev/null || missing+=(nodejs npm)
if ((${#missing[@]})); then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "${missing[@]}"
fi
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

(cd "$checkout" && cargo run --locked --quiet -p hitlane-manual -- "$scratch/manual")

RUSTC=$("$checkout/.ci/cross-rustc")
export RUSTC
cd "$checkout/engine/web"
npm ci --ignore-scripts --no-audit --no-fund
# Packing builds it, and the build checks the types.
npm pack --silent --pack-destination "$scratch"
npm run --silent check
npm test --silent

cd "$scratch"
echo '{"type": "module"}' >package.json
npm install --silent --offline --no-audit --no-fund ./hitlane-*.tgz
test -s node_modules/hitlane/README.md
for example in manual/js/*.js; do
    node "$example" | diff - "$example.out"
done
"$checkout/engine/web/node_modules/.bin/tsc" --checkJs --strict --noEmit --target es2022 --module nodenext manual/js/*.js
cp "$checkout/engine/web/test/answer-hits.js" .
node answer-hits.js "${folders[@]}"
node "$checkout/engine/web/test/installed.js"
