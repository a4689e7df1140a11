#!/bin/bash
# Sourced by the benchmarks that write their own tables into the manual.

# put_table PAGE NAME FILE replaces the lines between `<!-- table NAME -->` and `<!-- end -->`.
put_table() {
    local marker="<!-- table $2 -->" page
    grep -qxF "$marker" "$1" || { echo "$1 has no line '$marker'" >&2 && return 2; }
    page=$(awk -v marker="$marker" -v table="$3" '
        $0 == "<!-- end -->" { old = 0 }
        !old { print }
        $0 == marker { old = 1; print ""; while ((getline line <table) > 0) print line; print "" }' "$1")
    printf '%s\n' "$page" >"$1"
}

# start_benchmark ARGUMENT... sets `gclab`, a `scratch` folder that is removed at the end, and `write`,
# which says whether the first argument is --write. `arguments` holds the others.
# shellcheck disable=SC2034 # the variables are the benchmark's
start_benchmark() {
    gclab=${GCLAB_BUILD:-$(dirname "${BASH_SOURCE[0]}")/../build}/gclab
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
    write=false
    if [[ ${1:-} == --write ]]; then write=true && shift; fi
    arguments=("$@")
}

# show_table PAGE NAME prints standard input, and under --write puts it into docs/PAGE. Give it a file and
# not a pipe, so that a benchmark that fails leaves the page as it was.
show_table() {
    tee "$scratch/shown.md" && echo
    if $write; then put_table "$(dirname "${BASH_SOURCE[0]}")/../docs/$1" "$2" "$scratch/shown.md"; fi
}

# The sentence that follows a table of times.
measured_on() {
    printf '\nMeasured on %s cores of %s.\n' "$(nproc)" "$(lscpu | sed -n 's/^Model name: *//p')"
}
