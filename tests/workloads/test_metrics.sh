#!/bin/bash
# Figures whose values follow from how a workload is built.
# shellcheck source=tests/workloads/lib.sh
source "$(dirname "$0")/lib.sh"

# near JQ-EXPRESSION WANTED TOLERANCE, of the record in the file `run`.
near() {
    expect_json run "($1) - ($2) | fabs <= $3"
}

for collector in sgen dotnet; do
    # A table this large hardly ever drops a buffer, so a tenth of the bytes get promoted.
    record $collector churn ops=300k keep-every=10 slots=1M large-every=never \
        --set=nursery-size=1m >run
    near '.promoted_bytes / (.allocated_bytes - .large_allocated_bytes)' 0.1 0.008
    near .large_allocated_bytes '32 + 8e6' 0

    # Everything outlives the nursery, or nothing does.
    record $collector queue ops=300k length=300k --set=nursery-size=1m >run
    expect_json run '.survival_ratio > 0.97 and .allocated_bytes == 32 + 96 * 300000'
    record $collector survival total=32m survival=0% --set=nursery-size=1m >run
    expect_json run '.survival_ratio < 0.02 and (.collections | add | . >= 31 and . <= 33)'
    record $collector survival total=32m survival=30% --set=nursery-size=1m >run
    near .survival_ratio 0.3 0.02

    # The threshold decides where the ten large buffers are born.
    for threshold_and_bytes in 64k:1000000 128k:0; do
        record $collector churn ops=1000 slots=10 large-every=100 \
            "--set=los-threshold=${threshold_and_bytes%:*}" >run
        near .large_allocated_bytes "${threshold_and_bytes#*:}" 0
    done
done

# A lifetime of a quarter of the nursery lets a quarter of the would-be survivors survive.
record sgen survival total=64m survival=80% lifetime=1m --set=nursery-size=4m >run
near .survival_ratio 0.2 0.015

# GCPerfSim: -lohar is the large items' share of the bytes, and -tagb their total.
record dotnet gcperfsim tagb=0.25 tlgb=0.01 lohar=300 >run
near '.large_allocated_bytes / .allocated_bytes' 0.3 0.04
near '.allocated_bytes / pow(2; 30)' 0.25 0.001

# A cache that holds every key makes each entry once.
record sgen lru-cache ops=20000 keys=100 capacity=100 skew=1 >run
near .workload_metrics.entries_made 100 0

# Disposed objects are never finalized, and of the others only the last nursery's worth is not.
record sgen finalizers ops=50000 slots=1 disposed=100% --set=nursery-size=256k >run
near .workload_metrics.finalizers_run 0 0
record sgen finalizers ops=50000 slots=1 disposed=40% --set=nursery-size=256k >run
near .workload_metrics.finalizers_run 29500 500

record nogc gcbench depth=4 array-size=80 >run
near .allocated_bytes '80 + 40 * (127 + 31 + 2 * 8 * 31)' 0

# Each frame needs 2 ms and has 1 ms, so all are missed and frame n ends at least n + 1 ms late.
record nogc game-loop frames=10 fps=1000 frame-work=2ms live-heap=1k garbage-per-frame=0 >run
expect_json run 'if .timed then .missed_frames == 10 and .latency_max_ns >= 11e6 and
    .latency_p50_ns >= 6e6 else .missed_frames == null and .latency_max_ns == null end'
record nogc server requests=20 rate=1000 users=10 deadline=1000s >run
expect_json run '.paced and (.timed == false or (.wall_ns >= 20e6 and .missed_frames == 0))'
