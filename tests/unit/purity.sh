#!/usr/bin/env bash
# The rules may call nothing outside themselves but what is listed here: so a step cannot allocate,
# read a clock, do I/O or use libm. Usage: purity.sh NM LIBSIM
set -euo pipefail
nm=$1 library=$2
allowed='^(mem(cpy|move|set)|text_equal_ignoring_case|aura_group|__assert_fail|__stack_chk_(fail|guard)|__mem.*_chk|_GLOBAL_OFFSET_TABLE_|__(a|ub|t)san_.*|__(start|stop)_asan_globals)$'

symbols() { "$nm" "$@" --format=posix "$library" | awk 'NF > 1 { print $1 }' | sort -u; }

outside=$(comm -23 <(symbols --undefined-only) <(symbols --defined-only))
grep -qx __assert_fail <<<"$outside" # shows that the listing works
if grep -Ev "$allowed" <<<"$outside"; then
    echo "the rules must not call the above" >&2
    exit 1
fi
