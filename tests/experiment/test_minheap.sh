#!/usr/bin/env bash
# The minimum heap that counting live bytes gives is one at which the workload finishes, and it is tight.
# shellcheck source=tests/support/runs.sh
source "$(dirname "$0")/../support/runs.sh"

# expect_edge MOST-RUNS RUN-ARGUMENT...
expect_edge() {
    local enough short
    expect_exit 0 gclab minheap "${@:2}" --json
    expect_json stdout ".runs <= $1"
    read -r enough short < <(jq -r '"\(.min_heap_bytes) \(.failed_bytes)"' stdout)
    expect_exit 0 gclab run -c markcompact "${@:2}" --heap-limit "$enough"
    expect_exit 1 gclab run -c markcompact "${@:2}" --heap-limit "$short"
    expect_exit 1 gclab run -c markcompact "${@:2}" --heap-limit $((enough * 97 / 100 - 8192))
    expect_text stderr out-of-memory
}

# Peaks that last one allocation, that are level, that come by chance, and that a bulk copy ends.
expect_edge 1 -w binary-trees --param depth=12
expect_edge 1 -w queue --param ops=40k --param length=10k
expect_edge 12 -w graph --param ops=5k --param vertices=5k
expect_edge 1 -w churn --param ops=20k --param slots=500 --seed 3
expect_edge 1 -w large-buffers --param ops=300
expect_edge 1 -w finalizers --param ops=10k --param slots=3k --param cache-slots=100
expect_edge 12 -w pinned-io --param ops=400 --param in-flight=100

# 10,000 items of 96 bytes are live, and the few that the next operation makes.
queue=(-w queue --param ops=40k --param length=10k)
expect_exit 0 gclab minheap "${queue[@]}" --json
expect_json stdout '.peak_live_bytes >= 960000 and .peak_live_bytes < 961000'
[[ ! -s stderr ]] || fail "the answer was not remembered: $(cat stderr)"
expect_exit 0 gclab minheap "${queue[@]}" --threads 2 --json
expect_json stdout '.peak_live_bytes >= 1920000 and .peak_live_bytes < 1922000'
expect_exit 0 gclab run -c markcompact "${queue[@]}" --threads 2 --heap-limit 1x

expect_exit 0 gclab minheap -c semispace "${queue[@]}"
expect_text stdout "It fails in"
grep -qE '^\[5/about [0-9]+, [0-9]+ (s|min) left\] semispace' stderr || fail "no estimate in: $(cat stderr)"
