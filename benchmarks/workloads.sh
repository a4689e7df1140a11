# shellcheck shell=bash
# Sourced by the scripts and tests that run many workloads on many collectors.
BUILD=${GCLAB_BUILD:-$(dirname "${BASH_SOURCE[0]}")/../build}

# The collectors that are built into runners, and so have every workload.
built_collectors() {
    "$BUILD/gclab" list collectors --json | jq -r '.[].name' | while read -r name; do
        if [[ -e $BUILD/runners/$name.builtin ]]; then echo "$name"; fi
    done
}

# run_workload COLLECTOR WORKLOAD [PARAMETER=VALUE | --FLAG[=VALUE]]...: prints the run record.
run_workload() {
    local arguments=(-c "$1" -w "$2") word
    for word in "${@:3}"; do
        if [[ $word == --* ]]; then arguments+=("$word"); else arguments+=(--param "$word"); fi
    done
    "$BUILD/gclab" run "${arguments[@]}" --counters off --json
}
