#!/bin/bash
# Who meets whom, and who wins, on figures that are known.
# shellcheck disable=SC2016 # jq programs are quoted as they are
# shellcheck source=tests/report/results.sh
source "$(dirname "$0")/results.sh"

# report CELLS [FLAG]...: leaves the tables in `table`.
report() {
    rm -f cells.db
    invent cells.db "[$1]"
    text_report cells.db "${@:2}"
}

# Leaves the last cells as report.html.
page() { expect_exit 0 gclab report cells.db; }

# sgen wins by its lead on `three`, whether or not a third collector fails there.
two='(("one", "two") | cell("sgen"; .; 110), cell("boehm"; .; 100)), cell("sgen"; "three"; 100), cell("boehm"; "three"; 400)'
third='(("one", "two") | cell("nogc"; .; 50)), {collector: "nogc", workload: "three", wall_ms: [null]}'
for cells in "$two" "$two, $third"; do
    report "$cells"
    expect_text table "Over 3 workloads, sgen is fastest"
    expect_text table "2. boehm 1.49×"
done
expect_text table "Not ranked: nogc 0.45×"
report '(("one", "two") | cell("sgen"; .; 100), cell("nogc"; .; 120)), cell("sgen"; "three"; 400), {collector: "nogc", workload: "three", wall_ms: [null]}'
expect_text table "Over the 2 of 3 workloads that both finished, nogc is at 1.20× its wall time"

# "Fastest" is against every rival, and not only the baseline or the next.
report '("one", "two") | cell("sgen"; .; 100), cell("dotnet"; .; 101), cell("boehm"; .; 300)' --baseline boehm
expect_text table "sgen measured the lowest wall time"
expect_text table "That is 0.33× the baseline, boehm"
report '("one", "two") as $workload | cell("sgen"; $workload; 100), cell("dotnet"; $workload; 150),
    {collector: "boehm", $workload, wall_ms: [20, 900, 30, 2000, 100]}'
expect_text table "sgen measured the lowest wall time"
expect_text table "no clear difference from boehm"

# Alone, the second would differ at p = 0.03; among four, its interval is not enough.
pair='{collector: "a", workload: "w", wall_ms: [100, 100, 100, 100, 100]}, {collector: "b", workload: "w", wall_ms: [101, 102, 104, 106, 108]}'
report "$pair"
expect_text table "1.04× 1.01–1.08 10.0%"
report "$pair"', (("c", "d") | {collector: ., workload: "w", wall_ms: [90, 150, 110, 170, 100]})'
expect_text table "1.04× 1.01–1.08 no clear difference"

# Runs pair only if their seeds do.
steep='{workload: "w", wall_ms: [100, 200, 400]} | (.collector = "a"), (.collector = "b" | .wall_ms[] *= 1.1'
report "$steep)"
expect_text table "1.10× 1.10–1.10"
report "$steep | .rounds = [{seed: 7}, {seed: 8}, {seed: 9}])"
expect_text table "1.10× 0.23–5.29 no clear difference"

# Work that ran once does not take the interval from the ranking.
report '(("one", "two") | cell("a"; .; 100), cell("b"; .; 200)), (("a", "b") | {collector: ., workload: "three", wall_ms: [5]})'
expect_text table "Over 2 workloads, a is fastest"
expect_text table "without repeated runs are left out (1)"

# The front holds the fastest and the smallest, and a timeline is of the median run.
report 'cell("a"; "w"; 100) + {rss_mib: 90}, cell("b"; "w"; 200) + {rss_mib: 10}, cell("c"; "w"; 300) + {rss_mib: 50}'
page
expect_equal "$(grep '<td>yes' report.html | grep -o '>.</th>' | xargs)" ">a</th> >b</th>"
expect_exit 0 gclab plot cells.db --kind timeline --where collector=a -o typical
expect_json typical/*.json '.x.max == 1e8'

# The order and the ratios agree, also where one slow run leaves the median low.
report '{collector: "sgen", workload: "w", wall_ms: [90, 90, 90, 90, 300]}, {collector: "hotspot", workload: "w", wall_ms: [100, 100, 100, 100, 100]}'
page
expect_text report.html "Next is sgen, at 1.15×"
expect_text report.html "their medians are in the other order"

# A workload weighs the same at three heaps as at one.
report '(("16m", "32m", "64m") as $heap | (cell("sgen"; "one"; 100), cell("boehm"; "one"; 200)) + {settings: {"heap-limit": $heap}}),
    cell("sgen"; "two"; 400), cell("boehm"; "two"; 100)'
expect_text table "Over 2 workloads at several heaps, boehm is fastest"
expect_text table "2. sgen 1.41×"
expect_text table "1 of 2"

# Under a load that ends by itself, the wall time is the load's.
report '(cell("a"; "command"; 1000) + {pause_share: 0.4}, cell("b"; "command"; 1010) + {pause_share: 0.1}) + {record: {load: "wrk"}}'
page
expect_text report.html "b has the lowest total pause"
expect_no_text report.html "Time in the program and in pauses"

# A model and its runtime show their nurseries if those differ.
report 'cell("dotnet"; "queue"; 100) + {record: {options: {"nursery-size": "auto"}}}, cell("real-dotnet"; "queue"; 200), cell("sgen"; "queue"; 300), cell("real-mono"; "queue"; 400)'
expect_text table " dotnet nursery-size=auto 100 ms"
expect_text table " real-dotnet nursery-size=4m 200 ms"
expect_text table " sgen 300 ms"

# Other work under one label never shares a table, and its title says what differs.
expect_apart() {
    report "cell(\"sgen\"; \"$1\"; 100) + {record: $2}, cell(\"boehm\"; \"$1\"; 16300) + {record: $3}"
    expect_no_text table "163×"
    expect_text table "$4"
}
expect_apart profile '{work: "aaaaaaaa"}' '{work: "bbbbbbbb"}' "profile (profile bbbbbb)"
expect_apart trees '{work: "a", params: {depth: 12}}' '{work: "b", params: {depth: 18}}' "trees depth=18"
expect_apart queue '{machine: "aaaaaaaa"}' '{machine: "bbbbbbbb"}' "queue on machine (bbbbbb)"
expect_apart queue '{threads: 1}' '{threads: 2}' "queue threads=2"
expect_apart command '{build: {program: "aaaaaaaa"}}' '{build: {program: "bbbbbbbb"}}' "command (build bbbbbb)"
expect_exit 0 gclab plot cells.db --kind bars -o builds
expect_equal "$(xargs <stdout)" "builds/bars-command-build-aaaaaa-wall.svg builds/bars-command-build-bbbbbb-wall.svg"

# A heap size is a setting of its own, and never meets a heap limit.
report 'cell("sgen"; "queue"; 100) + {settings: {"heap-size": "64m"}}, cell("boehm"; "queue"; 16300) + {settings: {"heap-limit": "64m"}}'
expect_no_text table "163×"
report '("heap-size", "heap-limit") as $kind | (16, 64) as $mib | (cell("sgen"; "queue"; 6400 / $mib), cell("boehm"; "queue"; 12800 / $mib))
    + {settings: {($kind): "\($mib)m"}}'
expect_equal "$(grep '^queue' table | xargs)" "queue heap-size=16m queue heap-size=64m queue heap-limit=16m queue heap-limit=64m"
text_report cells.db --where heap-size=64MiB
expect_equal "$(grep '^queue' table)" "queue heap-size=64m"
expect_exit 0 gclab plot cells.db --kind heap -o heaps
expect_json heaps/heap-queue-wall-by-heap-size.json '[.series[] | [.name, .points[].y / 1e6]] | sort == [["boehm", 800, 200], ["sgen", 400, 100]]'
expect_exit 0 gclab plot cells.db --kind heap --baseline sgen -o ratios
expect_json ratios/*-heap-size.json '[.series[] | select(.name == "boehm").points[].y * 100 | round] == [200, 200]'

# A cell that is alone at its heap does not make the others meet across heaps.
report '((16, 64) as $mib | (cell("sgen"; "queue"; 6400 / $mib), cell("boehm"; "queue"; 12800 / $mib)) + {settings: {"heap-limit": "\($mib)m"}}), cell("nogc"; "queue"; 50)'
expect_equal "$(grep -c '^ boehm .* 2.00×' table)" 2

# A load that ended early is named everywhere, and its short pauses win nothing.
report '(cell("a"; "command"; 1000) + {record: {load: "wrk"}}), cell("b"; "command"; 1000) + {pause_share: 0.01, record: {load: "wrk", load_ended_early: true}}'
expect_text table "b (load ended early) 10.0 ms"
expect_no_text table "0.10×"
expect_no_text table "10.0×"
page
expect_text report.html "b is not ranked on command: the load ended early in 5 of 5 runs."
expect_exit 0 gclab plot cells.db -o early
for data in early/*.json; do
    [[ $data == *timeline-command-a.json ]] || expect_text "$data" "load ended early"
done
expect_exit 0 gclab export cells.db --format trace
expect_text stdout "(load ended early)"

# Time that a virtual machine's host took is told once it is notable.
for stolen in 0.02 0.4; do
    rm cells.db
    invent cells.db "[cell(\"sgen\"; \"one\"; 100) + {stolen: $stolen}, cell(\"nogc\"; \"one\"; 50) + {stolen: 0}]"
    text_report cells.db
    [[ $stolen == 0.4 ]] || expect_no_text table "host took"
done
expect_text table "host took 20% of the processors' time"

# Runs on shared cores say so, and are not ranked with clean ones.
rm cells.db
SHARED=1 invent cells.db '[("one", "two") | cell("sgen"; .; 100), cell("nogc"; .; 50)]'
text_report cells.db
expect_text table "These runs had shared cores"
expect_exit 0 gclab plot cells.db --kind time -o shared
expect_json shared/time-one.json '.title | endswith("(shared cores)")'
invent cells.db '[("one", "two") | cell("sgen"; .; 100), cell("boehm"; .; 200)]'
text_report cells.db
expect_text table "one (shared cores)"
expect_text table "Over 2 workloads, sgen is fastest"
expect_text table "Over 2 workloads on shared cores, nogc is fastest"
