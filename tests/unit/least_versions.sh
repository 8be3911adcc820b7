#!/usr/bin/env bash
# ./run names each library that is too old, before it installs or builds. Takes the source folder.
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
cp "$1/run" "$1/libraries.txt" "$scratch"

# Stand-ins, so that nothing is installed or built if the check is passed.
for program in sudo apt-get cmake; do
    printf '#!/bin/sh\necho "%s was run" >&2\nexit 9\n' $program >"$scratch/$program"
    chmod +x "$scratch/$program"
done
pretend() { printf 'Name: %s\nDescription: old\nVersion: %s\n' "$1" "$2" >"$scratch/$1.pc"; }

# expect TEXT RUN_ARGUMENTS...
expect() {
    local said
    if said=$(PATH=$scratch:$PATH PKG_CONFIG_PATH=$scratch "$scratch/run" "${@:2}" 2>&1) ||
        [[ $said != *"$1"* || ($1 != *"was run" && $said == *"was run"*) ]]; then
        printf 'expected a failure with "%s", and got:\n%s\n' "$1" "$said" >&2
        exit 1
    fi
}

pretend SDL2_image 2.0.5
pretend SDL2_ttf 2.0.15
expect "SDL2_image 2.6 or later, and this system has 2.0.5"
expect "SDL2_ttf 2.0.18 or later, and this system has 2.0.15" test
expect "was run" server
pretend libenet 1.3.13
expect "libenet 1.3.17 or later, and this system has 1.3.13" server
