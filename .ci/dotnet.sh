#!/usr/bin/env bash
# Usage: dotnet.sh [--time] [FOLDER...]
# Lints and packs the C# binding, installs each package in a new project, and runs the manual's examples, the tests and
# every *.hits.jsonl in the folders: the NuGet package on .NET, and the Unity package's sources on Mono.
set -euo pipefail

checkout=$(cd "$(dirname "$0")/.." && pwd)
timed=false
[[ ${1-} != --time ]] || { timed=true && shift; }
(($#)) || set -- "$checkout"/tests/data/{ugui-hits,chromium-hits,chromium-paths,pages}
mapfile -t folders < <(realpath "$@")
cd "$checkout"

# Sets `prefix` to the folder of a package from conda-forge. Takes the folder's name and the package.
install() {
    prefix=${XDG_CACHE_HOME:-$HOME/.cache}/hitlane/$1
    [[ ! -d $prefix/bin ]] || return 0
    command -v micromamba >/dev/null || { echo "dotnet: install $2, or micromamba" >&2 && exit 1; }
    micromamba create -q -y -p "$prefix" -c conda-forge "$2"
}
# Debian's Mono 6.8 declares ReadOnlySpan's indexer differently from .NET Standard 2.1.
if [[ $(mono --version 2>/dev/null) != *'version 6.12.'* ]]; then
    install mono mono=6.12
    mono_command=$prefix/bin/mono
fi
# Version 8 carries the .NET Standard 2.1 reference pack, so nothing has to be restored from a feed.
if [[ $(dotnet --version 2>/dev/null) != 8.* ]]; then
    install dotnet-8 dotnet-sdk=8
    export DOTNET_ROOT=$prefix/lib/dotnet PATH=$prefix/lib/dotnet:$PATH
fi
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
export DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=true MSBUILDDISABLENODEREUSE=1 UseSharedCompilation=false
# The package made here is the only source, and no earlier copy of it is cached.
export RestoreSources=$checkout/target/dotnet NUGET_PACKAGES=$scratch/cache
mkdir -p "$RestoreSources"

runtime=engine/dotnet/package/Runtime
# A function is called through its generated wrapper or, under a claim that is already held, directly.
grep -oP 'Check\(hitlane_\K\w+' $runtime/Native.g.cs | while read -r function; do
    grep -qiE "Native\.(${function//_/}|hitlane_$function)\(" $runtime/*.cs ||
        { echo "dotnet: nothing wraps hitlane_$function" >&2 && exit 1; }
done
dotnet format whitespace engine/dotnet --folder --verify-no-changes
# The compiler runs the analysers, and their warnings are errors.
# Empty files stand in for the libraries of other platforms, to check their settings in Unity.
others=(android-arm:Android:ARMv7 win-x86:Win:x86 ios-arm64:iOS:ARM64)
stand_ins=()
for other in "${others[@]}"; do
    stand_ins+=("target/dotnet/native/${other%%:*}/stand-in")
    mkdir -p "$(dirname "${stand_ins[-1]}")" && touch "${stand_ins[-1]}"
done
trap 'rm -rf "$scratch" "${stand_ins[@]}"' EXIT
engine/dotnet/pack.sh

# Makes and builds a project that uses the NuGet package. Takes its name; its sources are already in its folder.
build_project() {
    cp engine/dotnet/{Directory.Build.props,.editorconfig} "$scratch/$1"
    cat >"$scratch/$1/$1.csproj" <<'END'
<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup><OutputType>Exe</OutputType><TargetFramework>net8.0</TargetFramework></PropertyGroup>
  <ItemGroup><PackageReference Include="Hitlane" Version="*" /></ItemGroup>
</Project>
END
    dotnet build "$scratch/$1" --configuration Release --verbosity quiet --output "$scratch/$1/out" -consoleLoggerParameters:NoSummary
}
cargo run --locked --quiet -p hitlane-manual -- "$scratch/manual"
examples=()
for source in "$scratch"/manual/csharp/*.cs; do
    examples+=("$(basename "$source" .cs)")
    mkdir "$scratch/${examples[-1]}" && cp "$source" "$scratch/${examples[-1]}"
done
mkdir "$scratch/tests" && cp engine/dotnet/tests/*.cs "$scratch/tests"
for name in "${examples[@]}" tests; do
    build_project "$name"
done

# Unity compiles a package's sources with Roslyn, as C# 9 against .NET Standard 2.1, and runs them on Mono.
tar -xzf target/dotnet/hitlane-unity.tgz -C "$scratch"
find "$scratch/package" -mindepth 1 ! -name '*.meta' | while read -r path; do
    [[ -s $path.meta ]] || { echo "dotnet: $path has no .meta file" >&2 && exit 1; }
done
for other in "${others[@]}"; do
    IFS=: read -r rid player cpu <<<"$other"
    grep -oP '(Android|Standalone|iPhone|Editor|CPU): \K.*' "$scratch/package/Plugins/$rid/stand-in.meta" |
        diff - <(printf '%s\n' "$player" "$cpu")
done
root=$(dirname "$(realpath "$(command -v dotnet)")")
csc() {
    dotnet "$root/sdk/$(dotnet --version)/Roslyn/bincore/csc.dll" -nologo -langversion:9 -unsafe -optimize -warnaserror \
        -nostdlib -r:"$root/packs/NETStandard.Library.Ref/2.1.0/ref/netstandard2.1/netstandard.dll" "$@"
}
mono=$scratch/mono
mkdir "$mono"
cp "$scratch"/package/Plugins/linux-*/*.so "$mono"
csc -target:library -out:"$mono/Hitlane.dll" "$scratch"/package/Runtime/*.cs
for name in "${examples[@]}" tests; do
    csc -nullable -r:"$mono/Hitlane.dll" -out:"$mono/$name.exe" "$scratch/$name"/*.cs
done

on_dotnet() { dotnet "$scratch/$1/out/$1.dll" "${@:2}"; }
on_mono() { "${mono_command:-mono}" "$mono/$1.exe" "${@:2}"; }
for run in on_dotnet on_mono; do
    for name in "${examples[@]}"; do
        $run "$name" | diff - "$scratch/manual/csharp/$name.cs.out"
    done
    $run tests layouts | cc -fsyntax-only -I engine/capi/include -xc -
    $run tests test
    $run tests hits "${folders[@]}"
    if $timed; then
        cc -O2 -shared -fPIC -I engine/capi/include engine/dotnet/tests/timing.c -L "$mono" -lhitlane_capi -o "$mono/libtiming.so"
        LD_LIBRARY_PATH=$mono $run tests time
    fi
done
