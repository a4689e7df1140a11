#!/bin/bash
# Several collector threads find just what one does, on heaps of many stripes.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"
export GCLAB_PATH=$BUILD/probes

# figures JQ-FILTER FLAG...
figures() {
    gclab run --json --counters off "${@:2}" >record && jq -c "$1" record
}

# agree JQ-FILTER FLAG...
agree() {
    local serial
    serial=$(figures "$@")
    expect_equal "$(figures "$@" --set gc-threads=2 --verify)" "$serial"
    expect_equal "$(figures "$@" --set gc-threads=3)" "$serial"
    expect_equal "$(figures "$@" --set gc-threads=16)" "$serial"
}

# A random graph under a long array, a tree, a list, and objects that span stripes.
for workload in 'graph --param vertices=30k --param ops=60k' 'binary-trees --param depth=14' \
    'queue --param length=40k --param ops=150k' 'large-buffers --param ops=300 --param slots=64'; do
    read -ra work <<<"-w $workload"
    agree .checksum -c boehm "${work[@]}"
    # Where sgen's workers place objects moves its majors, but not what leaves the nursery.
    exact='[.checksum, .promoted_bytes, .promoted_objects]'
    agree "$exact" -c sgen --set nursery-size=1m --set los-threshold=1m "${work[@]}"
    agree .checksum -c sgen --set nursery-size=1m --set major=copying --set minor=split "${work[@]}"
    agree "$exact + [.collections, .survival_by_generation]" -c dotnet --set nursery-size=1m "${work[@]}"
done

interior=(.workload_metrics.kept -c boehm -w probe --param experiment=interior)
expect_equal "$(figures "${interior[@]}" --set gc-threads=2 --set interior-pointers=true)" 24
(($(figures "${interior[@]}" --set gc-threads=2 --set interior-pointers=false) < 12)) ||
    fail "words that point inside objects keep them without interior-pointers"
