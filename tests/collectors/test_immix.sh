#!/bin/bash
# immix's modes and policies do what they say, in cases whose outcome follows from the rule.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"

# holds JQ-CONDITION 'WORKLOAD PARAMETER...' [--FLAG | OPTION=VALUE]...
holds() {
    local words word arguments=()
    read -ra words <<<"$2"
    for word in "${words[@]:1}"; do arguments+=(--param "$word"); done
    for word in "${@:3}"; do
        if [[ $word == --* ]]; then arguments+=("$word"); else arguments+=(--set "$word"); fi
    done
    gclab run --json --counters off -c immix -w "${words[0]}" "${arguments[@]}" >record || true
    expect_json record "def own: .collector_metrics; def share(bytes): bytes / .allocated_bytes; $1"
}

# Every fifth object lives for 4m, so 800k are alive, and any nursery promotes a fifth.
fifths='survival survival=20% lifetime=4m total=64m'
fifth='(share(.promoted_bytes) | . > 0.19 and . < 0.21) and .born_old_bytes == 0'
holds "$fifth and .copied_bytes == .promoted_bytes" "$fifths" --heap-size=12m nursery-size=1m
holds "$fifth and .copied_bytes == 0 and own.lines_recycled > 0" "$fifths" --heap-size=12m \
    generational=sticky nursery-size=1m evacuation=false
holds '.generations == 1 and .promoted_bytes == null and .collections[0] < 12' "$fifths" --heap-size=12m \
    generational=off

# Survivors of 64 bytes, 320 apart, leave four free lines of 64 bytes between them, and none of 512.
holds 'own.lines_recycled * 64 > .allocated_bytes / 4' "$fifths" --heap-size=4m generational=off evacuation=false
holds '.status == "out-of-memory"' "$fifths" --heap-size=4m generational=off evacuation=false line-size=512
holds '.status == "ok" and own.evacuated_bytes > 0 and own.evacuated_bytes == .copied_bytes
    and .compacting_collections > 0' "$fifths" --heap-size=4m generational=off line-size=512

# Only objects of over 256 bytes overflow.
holds 'own.overflow_bytes == 0' 'churn ops=100k slots=20 large-slots=20 max-size=256' generational=off
holds 'own.overflow_bytes > 0' 'churn ops=100k slots=20 large-slots=20 max-size=2k' generational=off

# Everything outlives the nursery. After a start in which it does, the nursery is used again.
queue='queue ops=600k length=40k'
holds 'share(.born_old_bytes) > 0.9' "$queue" --heap-size=10m
holds '.born_old_bytes == 0 and share(.promoted_bytes) > 0.9' "$queue" --heap-size=10m generational=copying \
    nursery-size=1m
holds '.born_old_bytes > 0 and share(.born_old_bytes) < 0.3' 'lru-cache ops=1M keys=20k capacity=20k skew=1' \
    nursery-size=256k

# Holes that fit none of the later objects do not end the run.
for mode in generational={adaptive,sticky,off}; do
    holds '.status == "ok" and own.evacuated_bytes > 0' 'fragmenter rounds=12 round-size=2m' --heap-size=12m "$mode"
done
holds '.status == "ok"' 'churn ops=3M slots=20k large-slots=6' --heap-size=8m concurrent=true

# The verifier checks each mode's survivors, on heaps of many stripes with workers. It makes them
# share even so small a heap, and their queues take about 1m of the limit.
for mode in adaptive copying sticky off; do
    for workload in 'graph vertices=20k ops=120k' 'lru-cache ops=40k capacity=5k'; do
        holds '.status == "ok" and .collections[-1] > 0' "$workload" --heap-size=7m --verify \
            generational=$mode gc-threads=3
    done
    holds '.status == "ok" and .concurrent_collections > 0' 'graph vertices=20k ops=60k' --verify \
        generational=$mode concurrent=true initial-heap-size=1m
done
