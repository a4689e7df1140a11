#!/bin/bash
# Time and memory of every command, on a small input and on one ten times as large.
# Usage: commands.sh [GROUP]...; the groups are the functions named time_*. Without one, it runs all and puts
# the table into the manual. It needs the tests' programs.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../tests/support/lib.sh"
# shellcheck source=benchmarks/page.sh
source "$SOURCE/benchmarks/page.sh"

# row COMMAND INPUT ARGUMENT...: times gclab with those arguments.
row() {
    /usr/bin/time -o used -f '%e %U %S %M' gclab "${@:3}" >stdout 2>stderr || fail "$1: $(tail -n 3 stderr)"
    awk -v command="$1" -v input="$2" \
        '{ printf "| `%s` | %s | %.2f | %.2f | %.0f |\n", command, input, $1, $2 + $3, $4 / 1024 }' used
}

time_machine() {
    (($1 == 1)) || return 0
    row list "All collectors and workloads" list
    row doctor "This machine" doctor
    row check "\`sgen\`" check -c sgen
}

time_workloads() {
    local work=(-w queue --param "ops=$((200 * $1))k" --param "length=$((5 * $1))k") input="\`queue\`, $((200 * $1))k operations"
    row run "$input" run -c sgen "${work[@]}" -o runs.db
    row minheap "$input" minheap "${work[@]}"
    row "minheap -c sgen" "$input" minheap -c sgen "${work[@]}" --set nursery-size=256k
    row tune "$input" tune -c sgen "${work[@]}" --minimize promoted --vary nursery-size=256k..16m
}

time_record() {
    local classes=$((3000 * $1))
    seq "$classes" | sed 's/.*/public class C& { public int F(int x) { return x * & + x.ToString().Length; } }/' >classes.cs
    row record "\`mcs\` on $classes classes" record -c real-mono -o mcs.yaml -- mcs -t:library -out:classes.dll classes.cs
}

# matrix_of WORKLOADS: a hundred cells for each, whose runs do next to nothing.
matrix_of() {
    echo "collectors: [{name: [sgen, dotnet], nursery-size: [1m, 2m, 4m, 8m, 16m], los-threshold: [$(seq -s, 1000 504 5536)]}]"
    echo "workloads: [{name: queue, length: 10, ops: [$(seq -s, 101 $((100 + $1)))]}]"
    echo "repeats: 1"
}

time_matrix() {
    matrix_of $((20 * $1)) >many.yaml
    row "matrix --dry-run" "$((2000 * $1)) cells" matrix many.yaml --dry-run
    matrix_of "$1" >some.yaml
    row matrix "$((100 * $1)) cells of one tiny run" matrix some.yaml -o some.db
    row matrix "The same $((100 * $1)) cells, all stored" matrix some.yaml -o some.db
}

time_results() {
    local input="$((1000 * $1)) runs of 100 collections"
    jq -n -L "$SOURCE/tests/report" "include \"cells\"; large($((2 * $1)); 20)" |
        "$BUILD/tests/report/invent-results" made.db
    row report "$input" report made.db
    row plot "$input" plot made.db -o plots
    row compare "$input, twice" compare made.db made.db
    row explain "$input" explain made.db
    row merge "$input" merge made.db -o merged.db
    row "export --format json" "$input" export made.db --format json -o /dev/null
    row "export --format csv --table collections" "$input" export made.db --format csv --table collections -o /dev/null
    row "export --format trace" "$input" export made.db --format trace -o /dev/null
}

# One line in a hundred is a collection.
logcat() {
    awk -v bytes="$1" 'BEGIN {
        for (i = 0; written < bytes; i++) {
            s = int(i / 100)
            line = sprintf("03-%02d %02d:%02d:%02d.%03d  4321  4330 ", 1 + s / 86400, s / 3600 % 24, s / 60 % 60, s % 60, i % 100)
            if (i % 100) line = line "I ExampleApp: the list was refreshed, and now shows the rows up to number " i
            else line = line "D Mono    : GC_MINOR: (Nursery full) time 2.00ms, stw 2.30ms promoted 354K major size: 9475K in use: 8275K los size: 2048K in use: 751K"
            print line
            written += length(line) + 1
        }
    }'
}

# Every line is the collector's, as under -Xlog:gc*: fifteen for each collection.
jvm() {
    awk -v bytes="$1" 'BEGIN {
        for (i = 0; written < bytes; i++) {
            line = sprintf("[%d.500s][info][gc,phases   ] GC(%d) ", i / 15, i / 15)
            if (i % 15 < 14) line = line "  Evacuate Collection Set: 2.5ms"
            else line = line "Pause Young (Normal) (G1 Evacuation Pause) 91M->44M(256M) 6.456ms"
            print line
            written += length(line) + 1
        }
    }'
}

time_logs() {
    local mib=$((30 * $1))
    logcat $((mib << 20)) >gc.log
    row import "A phone's log of $mib MiB" import gc.log -o phone.db
    jvm $((mib << 20)) >gc.log
    row import "A JVM's log of $mib MiB" import gc.log -o jvm.db
}

time_traces() {
    local mib=$((1024 * $1 / 10))
    "$BUILD/tests/backends/nettrace/large-trace" "$mib" 40 >app.nettrace
    row import "A .NET trace of $mib MiB, mostly samples" import app.nettrace -o samples.db
    "$BUILD/tests/backends/nettrace/large-trace" "$mib" 0 >app.nettrace
    row import "A .NET trace of $mib MiB, only collections" import app.nettrace -o collections.db
    row explain "The same trace of $mib MiB" explain app.nettrace
    row report "The same trace of $mib MiB, imported" report collections.db
}

table() {
    echo "| Command | Input | Elapsed, s | Processor time, s | Peak memory, MiB |"
    echo "|---|---|--:|--:|--:|"
    for group; do
        for scale in 1 10; do
            mkdir work
            (cd work && "time_$group" "$scale" | awk '{ print NR, $0 }')
            rm -r work
        done | sort -sn | cut -d' ' -f2- # each small input beside its large one
    done
}

if (($#)); then
    table "$@"
else
    table machine workloads record matrix results logs traces | tee table.md
    put_table "$SOURCE/docs/measuring/command-times.md" commands table.md
fi
