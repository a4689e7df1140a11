#!/bin/bash
# gclab explain on what needs no runtime: a phone's log, gclab's own collectors, and several cells.
# shellcheck source=tests/report/results.sh
source "$(dirname "$0")/../results.sh"

for bridge_ms in 331.19 218.60 166.38; do
    echo "D/Mono    (17823): GC_BRIDGE: Complete, was running for ${bridge_ms}ms"
    echo "D/Mono    (17823): GC_MINOR: (Nursery full) time 8.55ms, stw 8.85ms promoted 234K" \
        "major size: 9218K in use: 8018K los size: 2048K in use: 353K"
done >phone.log
expect_exit 0 gclab explain phone.log --json
expect_json stdout '.cells[0] | [.causes[] | [.cause, .at_stake_ns]] == [["java-bridge", 716170000]]
    and .worst_pauses[0].start_ns == null and (.cannot_tell | any(test("no timestamps")))'
gzip <phone.log | expect_exit 0 gclab explain /dev/stdin
expect_text stdout "1. The Java bridge is slow: 716 ms at stake"
sed -i 's/running for [0-9]*\./running for 0./' phone.log
expect_exit 0 gclab explain phone.log
expect_text stdout "None of the usual causes"

# A sanitized build has no times, and finds the same.
queue=(-w queue --param ops=300000 --param length=10000)
expect_exit 0 gclab run -c sgen --set nursery-size=256k --set soft-heap-limit=4m "${queue[@]}" -o cells.db
expect_exit 0 gclab run -c sgen --set nursery-size=4m -w binary-trees --param depth=8 -o cells.db
expect_exit 1 gclab run -c semispace --heap-limit 1m "${queue[@]}" -o cells.db
expect_exit 0 gclab run -c markcompact --heap-limit 1200k "${queue[@]}" -o cells.db
expect_exit 0 gclab explain cells.db
expect_text stdout "premature-promotion"
expect_text stdout "out-of-memory"
expect_text stdout "sgen nursery-size=256k soft-heap-limit=4m on queue ops=300000 length=10000"
(($(wc -l <stdout) < 10)) || fail "not short: $(cat stdout)"
expect_exit 0 gclab explain cells.db --json
expect_json stdout '[.cells[] | .causes[0].cause] == ["premature-promotion", null, null, "tight-limit"]
    and (.cells[0].causes[0] | .settings == [] and (.gclab_flags[0] | test("^--set nursery-size=")))'
expect_exit 0 gclab explain cells.db --where collector=markcompact
expect_text stdout "Try:    --heap-limit"
expect_exit 1 gclab explain cells.db --cell 3
expect_text stdout "It failed (out-of-memory)"

expect_exit 2 gclab explain cells.db --cell 5
expect_text stderr "from 1 to 4"

# A replayed recording leads with its predictions, and marks the model's own times.
invent replay.db '[predicting(60; 100)]'
expect_exit 0 gclab explain replay.db
expect_text stdout "Predicted for real-dotnet: pauses of 60.0 ms (48.0 ms to 90.0 ms)"
expect_text stdout "Worst pauses, in model terms"
