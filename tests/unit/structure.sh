#!/usr/bin/env bash
# Checks the source against the layers that the CMake files declare.
#   structure.sh SOURCE_DIR BUILD_DIR NM
# BUILD_DIR/layers.txt has a line for each layer: its folder, then the folders and libraries it uses.
set -euo pipefail
cd "$1"
build=$2 nm=$3
mapfile -t sources < <(find client server shared -name '*.[ch]' | sort)

# Prints "FILE HEADER" for each #include, with a library's header in angle brackets.
includes() {
    grep -HE '^ *# *include' "${sources[@]}" | sed -E 's/: *# *include *"?([^" ]+).*/ \1/'
}

wrong_includes() {
    includes | awk '
        function layer_of(path) {
            while (sub(/\/[^\/]*$/, "", path)) if (path in is_layer) return path
        }
        function library_of(header) {
            return header ~ /^<SDL/ ? "SDL" : header ~ /^<fontconfig\// ? "SDL" : \
                   header ~ /^<enet\// ? "ENET" : header == "<sodium.h>" ? "SODIUM" : \
                   header == "<sqlite3.h>" ? "SQLITE" : header == "<utf8proc.h>" ? "UTF8PROC" : \
                   header == "<expat.h>" ? "EXPAT" : \
                   header ~ /^<z(lib|std|std_errors)\.h>/ ? "COMPRESSION" : ""
        }
        NR == FNR { is_layer[$1]; for (i = 1; i <= NF; i++) may_use[$1, $i]; next }
        { from = layer_of($1) }
        from == "" { print $1 ": is in no layer"; next }
        $2 ~ /^<(assert|cJSON|ctype|errno|float|inttypes|limits|math|std[a-z]*|string)\.h>$/ { next }
        $2 ~ /^</ && library_of($2) == "" {
            if ($1 !~ /^shared\/base\/os\//) print $1 ": " $2 " is for shared/base/os alone"
            next
        }
        { to = $2 ~ /^</ ? library_of($2) : layer_of($2) }
        to == "" { print $1 ": " $2 " is not a full path"; next }
        !((from, to) in may_use) { print $1 ": " $2 ": " from " does not use " to }
    ' "$build/layers.txt" -
}

# Prints "FILE TYPE SYMBOL" for each symbol of each compiled source file, as nm gives them.
symbols() {
    find "$build"/{client,server,shared} -name '*.c.o' -exec "$nm" -A -g {} + |
        sed -E "s|^$build/||; s|CMakeFiles/[^/]*/||; s|\.o:[0-9a-f ]* (.) | \1 |" |
        awk 'NR == FNR { exists[$1]; next } $1 in exists' <(printf '%s\n' "${sources[@]}") -
}

# Standard C has these, so no header gives them away.
system_calls() {
    symbols | awk '$2 == "U" && $1 !~ /^shared\/base\/os\// &&
        $3 ~ /^(fopen|freopen|getenv|remove|rename|system|tmpfile)(64)?$/ {
            print $1 ": " $3 " is for shared/base/os alone" }'
}

# A source file and its header count as one, even with the first in os/. tsort reports the loops that keep it from sorting.
circles() {
    {
        includes | grep -v '<'
        symbols | awk '$2 == "U" { user[NR] = $1; wanted[NR] = $3; next } { home[$3] = $1 }
            END { for (i in user) if (wanted[i] in home) print user[i], home[wanted[i]] }'
    } | sed -E 's/\.[ch]( |$)/\1/g; s|/os/|/|g' | sort -u | { tsort >/dev/null || true; } 2>&1
}

[ "$(symbols | wc -l)" -gt 0 ]
faults=$(wrong_includes && system_calls && circles)
[ -z "$faults" ] || {
    echo "$faults"
    exit 1
}
