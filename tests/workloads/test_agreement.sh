#!/bin/bash
# Every workload gives one checksum on every collector: plainly, verified, and with threads.
# shellcheck source=tests/workloads/lib.sh
source "$(dirname "$0")/lib.sh"

cat >mixed.yaml <<'END'
total: 2m
classes:
  - {name: brief, share: 50%, size: {uniform: [24, 200]}, lifetime: immediate, references: 1,
     pinned: 0.1%, pinned-for: 100k}
  - {name: linked, share: 25%, size: {log-normal: {median: 80, sigma: 1}}, references: 3,
     lifetime: {exponential: 200k}, mutations-per-mib: 900, reads-per-mib: 900, finalized: 2%}
  - {name: held, share: 20%, size: {uniform: [1k, 12k]}, lifetime: 300k, reads-per-mib: 50}
  - {name: kept, share: 5%, size: 32, lifetime: forever, references: 2, mutations-per-mib: 100}
END

# Each allocates 2 to 4 MiB.
cat >cases <<'END'
binary-trees depth=10
churn ops=12000 slots=300 large-every=3000 large-slots=2
queue ops=20000 length=500
graph ops=40000 vertices=1000
survival total=2m lifetime=300k survival=30%
gcbench depth=9 array-size=20k
lru-cache ops=7000 capacity=300 keys=3000
server requests=300 rate=1M users=100 garbage-per-request=4k response-size=2k
game-loop frames=12 fps=10000 frame-work=10us garbage-per-frame=150k live-heap=80k level-frames=5
large-buffers ops=40 slots=3 max-size=128k
fragmenter rounds=20 round-size=100k steps=4
pinned-io ops=400 in-flight=10 buffer-size=1k garbage-per-op=4k
old-array ops=40000 slots=15000 store-every=30
finalizers ops=5000 slots=100 cache-slots=200
gcperfsim tagb=0.002 tlgb=0.0001 sohsr-high=900 sohsi=4 sohpi=20 sohfi=7 lohar=100 lohsr-low=9k lohsr-high=20k
producer-consumer batches=400 batch-size=5k backlog=8
mixed.yaml
END
gclab list workloads --json | jq -r '.[].name' | sort >listed
expect_equal "$(cut -d ' ' -f 1 cases | sort | comm -13 - listed)" ""

# A small heap or nursery makes every collector collect.
for collector in $(built_collectors); do
    heap=(--heap-limit=3m)
    [[ $collector != nogc ]] || heap=()
    if [[ $(gclab list "$collector") == *nursery-size* ]]; then heap=(--set=nursery-size=512k); fi
    while read -ra workload; do
        record "$collector" "${workload[@]}" "${heap[@]}" >>plain
        record "$collector" "${workload[@]}" "${heap[@]}" --verify --threads=2 >>threaded
    done <cases
done
while read -ra workload; do
    record nogc "${workload[@]}" --seed=2 >>second-seed
done <cases

for records in plain threaded; do
    expect_all $records 'group_by(.workload)[] | select(map([.checksum, .allocated_bytes]) | unique |
        length != 1) | map([.workload, .collector, .checksum, .allocated_bytes])'
done
expect_all threaded '.[] | select(.collector != "nogc" and (.collections | add) == 0) |
    "\(.collector) never collected in \(.workload)"'

# Two threads give the sum of two seeds, modulo 2^64 as in bash.
checksums() {
    jq -r 'select(.collector == "nogc") | .checksum' "$1"
}
while read -r first second both name _; do
    ((first + second == both)) || fail "$name: $first + $second is not $both"
    [[ $first != "$second" || $name == binary-trees || $name == queue ]] ||
        fail "$name ignores its seed"
done < <(paste <(checksums plain) <(checksums second-seed) <(checksums threaded) cases)
