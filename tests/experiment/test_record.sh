#!/bin/bash
# A recording of a program whose lives are known predicts another setting, on each runtime.
# shellcheck source=tests/backends/runtimes.sh
source "$(dirname "$0")/../backends/runtimes.sh"
need mono
need dotnet

# expect_prediction MODEL RUNTIME OPTION FIGURE SHARE PROGRAM...: the recording app.yaml gives the
# figure of a real run with that option, within the share.
expect_prediction() {
    expect_exit 0 gclab run --json -c "$2" --set "$3" -- "${@:6}"
    local real
    real=$(jq "$4" stdout)
    expect_exit 0 gclab run --json -c "$1" --set "$3" -w app.yaml
    expect_json stdout "($4) / $real - 1 | fabs <= $5"
    expect_json stdout ".predicted.runtime == \"$2\""
}

# Of each 240 bytes, 32 are kept for good, and 64 for 9 MiB.
mcs -warn:0 -out:app.exe "$SOURCE/tests/experiment/Cache.cs"
configure_app '{}'

expect_exit 0 gclab record -c real-dotnet -o app.yaml -- "$(dotnet_host)" app.exe s3cret
expect_text stdout "Recorded with nursery-size=4m, and replayed on dotnet"
expect_text app.yaml 'name: "Cached, 4m to 32m"'
# The program's own nursery is the budget that .NET gives it.
expect_exit 0 gclab run --json -c real-dotnet -o own.db -- "$(dotnet_host)" app.exe
budget=$(sqlite3 own.db 'select max(budget_bytes_0) from collections')
expect_exit 0 gclab run --json -c dotnet -w app.yaml
expect_json stdout ".recording.options[\"nursery-size\"] / $budget | . > 0.7 and . < 1.3"
expect_exit 1 grep -E "s3cret|$SCRATCH" app.yaml
expect_prediction dotnet real-dotnet nursery-size=32m .promoted_bytes 0.2 "$(dotnet_host)" app.exe
expect_prediction dotnet real-dotnet los-threshold=256k '.collections[0] + .collections[1]' 0.3 "$(dotnet_host)" app.exe

# Its explanation is in the runtime's time, and adds up to the prediction.
expect_exit 0 gclab explain app.yaml --json
expect_json stdout '.cells[0] | .is_predicted and .pause_total_ns == .predicted.pause_total_ns
    and ((.pause_time | map(.total_ns) | add) / .pause_total_ns - 1 | fabs) < 0.001
    and (.worst_pauses[0].pause_ns / .predicted.pause_max_ns - 1 | fabs) < 0.001'
expect_exit 2 gclab explain "$SOURCE/workloads/profiles/compiler.yaml"
expect_text stderr "names no collector"

expect_exit 0 gclab record -c real-mono -o app.yaml -- mono app.exe
expect_text app.yaml 'name: "Cached, 4m to 32m"'
expect_prediction sgen real-mono nursery-size=32m .minor_promoted_bytes 0.2 mono app.exe
expect_json stdout '.recording.caveats == []'

# An edited profile is no longer the one that was checked, but its costs may be edited.
sed -E 's/(gen0: \{fixed: )[^,]*/\11000ms/' app.yaml >slower.yaml
expect_exit 0 gclab run --json -c sgen -w slower.yaml
expect_json stdout '.recording.caveats == [] and .predicted.pause_total_ns > .collections[0] * 1e9'
sed -E 's/total: [0-9]+k/total: 1m/' app.yaml >edited.yaml
expect_exit 0 gclab run --json -c sgen -w edited.yaml
expect_json stdout '.recording.caveats | any(test("edited after"))'
expect_exit 0 gclab run --json -c markcompact -w edited.yaml
expect_json stdout '.predicted == null'
sed 's/runtime: real-mono/runtime: real-jvm/' app.yaml >wrong.yaml
expect_refusal "wrong.yaml:3" -c sgen -w wrong.yaml
sed 's/per-mib: [^,]*, spread/per-mib: soon, spread/' app.yaml >wrong.yaml
expect_refusal "'soon'" -c sgen -w wrong.yaml

# A log has no samples, and still gives the survival at its own nursery.
MONO_LOG_LEVEL=debug MONO_LOG_MASK=gc mono app.exe >app.log
expect_exit 0 gclab record app.log -o app.yaml
expect_text stdout "cannot name types"
expect_prediction sgen real-mono nursery-size=4m .minor_promoted_bytes 0.2 mono app.exe
expect_json stdout '.predicted.pause_total_ns > 0 and .large_allocated_bytes > 0'

libgc_app=$BUILD/tests/backends/libgc-app
expect_exit 0 gclab record -c real-libgc -o app.yaml -- "$libgc_app" churn keep churn
expect_prediction boehm real-libgc free-space-divisor=8 '.collections[0]' 0.3 "$libgc_app" churn keep churn

rm -f libgc.log
GC_PRINT_STATS=1 GC_LOG_FILE=libgc.log "$libgc_app" churn keep churn >/dev/null
expect_exit 0 gclab record libgc.log -o app.yaml
expect_text app.yaml "static-roots: "

# This one frees objects itself, and registers so many finalizers that libgc collects for them.
expect_exit 0 gclab record -c real-libgc -o app.yaml -- "$libgc_app" known-lives
expect_text stdout "does NOT reproduce"
expect_text stdout "frees objects itself"
expect_text app.yaml "finalized: "
expect_exit 0 gclab run -c boehm -w app.yaml
expect_text stdout "does not reproduce"

# A failed recording leaves the earlier one.
cp app.yaml before.yaml
expect_exit 1 gclab record -c real-mono -o app.yaml -- mono app.exe idle
expect_text stderr "made no collection"
cmp app.yaml before.yaml
expect_exit 2 gclab record -c real-mono -o app.txt -- mono app.exe
expect_text stderr "such as -o app.yaml"
