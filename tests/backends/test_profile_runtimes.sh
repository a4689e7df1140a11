#!/bin/bash
# The C# interpreter of profiles against the generator in C.
# shellcheck source=tests/backends/runtimes.sh
source "$(dirname "$0")/runtimes.sh"
need mono
need mcs
need dotnet

# Each lifetime, and sizes on both sides of where a class gives way to an array.
cat >every-kind.yaml <<END
total: 40m
classes:
  - {name: tiny, share: 10%, size: {uniform: [16, 64]}, lifetime: immediate, finalized: 5%}
  - {name: cyclic, share: 10%, size: {uniform: [480, 560]}, references: 3, lifetime: immediate,
     pinned: 1%, pinned-for: 100k}
  - {name: linked, share: 20%, size: {histogram: {32: 50%, 40: 40%, 9000: 10%}}, references: 2,
     lifetime: {exponential: 1m}, mutations-per-mib: 200, reads-per-mib: 500, pinned: 5%, finalized: 5%}
  - {name: buffers, share: 20%, size: {uniform: [500, 100k]}, lifetime: 2m, reads-per-mib: 50,
     pinned: 20%, finalized: 20%}
  - {name: tables, share: 5%, size: {uniform: [816, 840]}, references: 100, lifetime: forever,
     mutations-per-mib: 100, reads-per-mib: 100}
  - {name: runs, share: 5%, size: 48, together: 6k, lifetime: {histogram: {immediate: 20%, 2m: 80%}}}
  - {name: mixed, share: 20%, size: {uniform: [24, 96]}, references: 1, finalized: 2%,
     lifetime: {histogram: {immediate: 50%, 20k: 20%, 3m: 25%, forever: 5%}}}
  - {name: blobs, share: 10%, size: {uniform: [2k, 20k]}, lifetime: {histogram: {immediate: 30%, 1m: 70%}}}
END

# expect_same MODEL RUNTIME ARGUMENT...: leaves the records of the model and of its runtime in `both`.
expect_same() {
    { gclab run -c "$1" "${@:3}" --json && gclab run -c "$2" "${@:3}" --json; } | jq -s . >both
    expect_json both 'map([.status, .checksum, .allocated_bytes, .large_allocated_bytes]) | .[0] == .[1] and .[0][0] == "ok"'
}

expect_same sgen real-mono -w every-kind.yaml --threads 2 --seed 9 --param scale=0.3
expect_same dotnet real-dotnet -w every-kind.yaml --set nursery-size=4m
expect_json both '.[1].pinned_bytes > 0'
expect_same dotnet real-dotnet -w "$SOURCE/workloads/profiles/compiler.yaml" --param scale=0.02

# A phase may end with a collection. A recording's warm-up includes the one that ends it.
cat >collecting.yaml <<END
recording: {runtime: real-dotnet, costs: {warm-up: 1m, gen2: {fixed: 1ms}}}
classes: [{name: kept, share: 100%, size: 64, lifetime: forever}]
phases: [{total: 1m, collect: true}, {total: 1m, loading: true}, {total: 1m, collect: true}]
END
expect_same dotnet real-dotnet -w collecting.yaml --set nursery-size=16m
expect_json both 'map(.collections) == [[0, 0, 2], [0, 0, 2]] and .[0].predicted.pause_total_ns == 1e6'

# Mono's own count shows that the objects have their sizes.
expect_same sgen real-mono -w "$SOURCE/workloads/profiles/web-service.yaml" --param scale=0.03 --set nursery-size=1m
expect_json both 'map(.collections | add) | .[0] > 80 and (.[0] - .[1] | fabs) <= 3'
