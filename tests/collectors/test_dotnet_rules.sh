#!/bin/bash
# dotnet's rules for DATAS, the clock, short memory and the pinned-object heap give the figures that
# .NET's formulas do.
# shellcheck disable=SC2016 # the variables are jq's
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"

# recording SETTINGS COSTS [CLASS]: 10m are kept, and then 200m of garbage or of the class follow.
recording() {
    cat >app.yaml <<END
recording:
  runtime: real-dotnet
  settings: {$1}
  costs: {$2, gen0: &pause {fixed: 1ms, per-mib: 1ms}, gen1: *pause, gen2: *pause}
classes:
  - {name: kept, size: 1000, lifetime: forever}
  - {name: later, ${3:-size: 1000, lifetime: immediate}}
phases: [{total: 10m, shares: {kept: 100%}}, {total: 200m, shares: {later: 100%}}]
END
}

# holds JQ-CONDITION FLAG...: the condition sees the run, with its collections' rows as `rows`.
holds() {
    rm -f runs.db
    gclab run --counters off -c dotnet -w app.yaml -o runs.db --json "${@:2}" >run.json || true
    gclab export runs.db --table collections --format json | jq --slurpfile run run.json '$run[0] + {rows: .}' >record
    expect_json record "def mib: . / 1048576; def near(\$x): (. / \$x - 1 | fabs) < 0.01; $1"
}

# DATAS begins with one heap and 5/8 of 4m. Its cap is 10 times the old data, or 15 / sqrt(MB) times.
# A slow program keeps that heap, and a fast one gets more.
recording 'server: true' 'processors: 8, mutator-per-mib: 1s'
holds '.rows[0].budget_bytes_0 == 2621440 and .rows[1].budget_bytes_0 == (.rows[1].size_bytes_1 / 2 | floor) * 10'
recording 'server: true' 'processors: 8, mutator-per-mib: 1ms' 'size: 1000, lifetime: 30m'
holds '[.rows[] | select(.generation == 2)][-1] | (.size_bytes_2 + .budget_bytes_2) as $old
    | .budget_bytes_0 | near(15 * ($old / 1e6 | sqrt) * 1e6)'
recording 'server: true, nursery-size: 1m' 'processors: 8, mutator-per-mib: 1s'
holds '[.rows[].budget_bytes_0 | mib] | max == 1'
# Its pauses are priced as a prediction's are, cache misses included.
recording 'server: true, nursery-size: 1m' 'processors: 8, mutator-per-mib: 1s, misses-per-mib: {1m: 1s, 4m: 1s}'
holds '[.rows[].budget_bytes_0 | mib] | max > 1'
recording 'server: true, nursery-size: 1m' 'processors: 8, mutator-per-mib: 1ms'
holds '([.rows[].budget_bytes_0 | mib] | .[0] == 1 and max == 8) and .collections_by_reason[2].other > 0'
holds '[.rows[].budget_bytes_0 | mib] | unique == [8]' --set datas=false

# Level 8 lets generation 2 grow by an eighth. Latency modes keep it from the background, or at rest.
recording 'nursery-size: 1m' 'processors: 1' 'size: 1000, lifetime: 8m'
holds '[.rows[] | select(.generation == 2)][-1] | .budget_bytes_2 / .size_bytes_2 | near(0.125)' \
    --set conserve-memory=8
holds '.collections[2] == 0 and ([.rows[].budget_bytes_0] | unique) == [262144]' \
    --set latency-mode=low-latency --param scale=0.2
holds '.collections[2] > 0 and .concurrent_collections == 0' --set concurrent=true --set latency-mode=batch

# A container is a heap limit of three quarters of it. Nearly full, it brings on generation 2.
recording 'nursery-size: 1m' 'processors: 1, peak-rss: 1m, peak-heap: 1m' 'size: 1000, lifetime: 8m'
holds '.status == "ok" and (.peak_committed_bytes | mib) <= 24' --container 32m
recording 'nursery-size: 1m' 'processors: 1, peak-rss: 900m, peak-heap: 10m' 'size: 1000, lifetime: 2m'
holds '.status == "ok" and .collections_by_reason[2]["heap-limit"] == null' --container 2g
holds '.status == "ok" and .collections_by_reason[2]["heap-limit"] > 0' --container 960m

# Concurrent workstation GC collects generation 1 every 10 s, which here are 20m.
recording 'nursery-size: 1m, concurrent: true' 'mutator-per-mib: 500ms'
holds '.collections_by_reason[1].time | . >= 8 and . <= 10'

# The pinned-object heap spends no budget of generation 0's, and 3m of its own start a gen2.
recording 'nursery-size: 64m' 'processors: 1' 'size: 4k, lifetime: 256k, pinned-heap: true'
holds '.status == "ok" and .collections == [0, 0, 6] and .rows[-1].large_used_bytes < 400000' \
    --param scale=0.1 --verify
sed -i 's/pinned-heap: true/&, references: 1/' app.yaml
expect_exit 2 gclab run -c dotnet -w app.yaml
expect_text stderr 'app.yaml:7: pinned-heap is for plain buffers'
