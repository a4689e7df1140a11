#!/bin/bash
# compare's verdicts and exit status, on figures that are known.
# shellcheck disable=SC2016 # jq programs are quoted as they are
# shellcheck source=tests/report/results.sh
source "$(dirname "$0")/results.sh"

old() {
    rm -f old.db
    invent old.db "[$1]"
}

# compare STATUS TEXT CELLS [FLAG]...
compare() {
    rm -f new.db
    invent new.db "[$3]"
    expect_exit "$1" gclab compare old.db new.db "${@:4}"
    cat stdout stderr | tr -s ' ' >said
    expect_text said "$2"
}

churn='cell("sgen"; "churn"; 100)'
old "$churn"
compare 0 "no clear difference" 'cell("sgen"; "churn"; 101)'
compare 1 "REGRESSION" 'cell("sgen"; "churn"; 120)'
compare 0 "within the limit" 'cell("sgen"; "churn"; 120)' --fail-above 25%
compare 1 "### gclab compare: FAILED" 'cell("sgen"; "churn"; 120), cell("boehm"; "churn"; 9)' --markdown
expect_equal "$(grep -oE 'REGRESSION|<details>|boehm' said | xargs)" "REGRESSION <details> boehm"
compare 3 "### gclab compare: NOT JUDGED" '{collector: "sgen", workload: "churn", wall_ms: [100]}' --markdown
compare 2 "either" "$churn" --markdown --json
compare 0 "better" 'cell("sgen"; "churn"; 50)'
compare 0 "only in the new file" "$churn, cell(\"boehm\"; \"churn\"; 900)"
compare 2 "no cell in common" 'cell("sgen"; "queue"; 100)'
compare 2 "--fail-above" "$churn" --fail-above much
compare 1 "NEW FAILURE: out-of-memory" '{collector: "sgen", workload: "churn", wall_ms: [90, null]}'

# What was not judged does not pass, and a regression outweighs it.
expect_exit 3 gclab compare new.db new.db
expect_text stdout "NOT JUDGED: fails as before"
expect_exit 0 gclab compare new.db old.db
cp new.db failing.db
compare 3 "some runs lack it" "$churn + {rounds: [{}, {wall_ns: null}]}"
compare 1 "NEW FAILURE: timeout" "$churn + {rounds: [{status: \"timeout\"}]}"
expect_exit 1 gclab compare failing.db new.db
compare 3 "at least two runs" "$churn + {wall_ms: [27400]}"
compare 3 "too noisy" "$churn + {wall_ms: [200, 27400]}"
compare 3 "no figure: in the new file, the workload has no requests" "$churn" --metric latency-p99
compare 3 "load ended early: in the new file" "$churn + {record: {load_ended_early: true}}"
expect_exit 3 gclab compare new.db old.db
compare 0 "In the new runs: This virtual machine's host took 30%" "$churn + {stolen: 0.3}"
expect_no_text said "In the old runs"
SHARED=1 compare 3 "only one file's runs had shared cores" "$churn"
expect_exit 0 gclab compare old.db new.db --metric collections
compare 0 "no clear difference" "$churn"
sqlite3 new.db "UPDATE machines SET description = json_set(description, '$.host', 'next-job')"
expect_exit 0 gclab compare old.db new.db
for change in "'$.cpu', 'Faster'" "'$.topology.cores', 1000"; do
    cp new.db moved.db
    sqlite3 moved.db "UPDATE machines SET description = json_set(description, $change)"
    expect_exit 3 gclab compare old.db moved.db
    expect_text stdout "the processors differ"
    expect_exit 0 gclab compare old.db moved.db --metric collections
    for metric in pause-share promotion-speed; do
        expect_exit 3 gclab compare old.db moved.db --metric $metric
        expect_text stdout "the processors differ"
    done
done
# Missed frames are a count, but of frames that took too long.
game='cell("sgen"; "game-loop"; 100) + {record: {has_frames: true, frame_score: 3.5, missed_frames: 3}}'
invent game.db "[$game]"
cp game.db moved.db
sqlite3 moved.db "UPDATE machines SET description = json_set(description, '$.cpu', 'Faster')"
expect_exit 0 gclab compare game.db game.db
expect_exit 3 gclab compare game.db moved.db --metric frame-score --metric missed-frames --json
expect_json stdout '[.checks[].verdict] == ["other-processor", "other-processor"]'
old "$churn, cell(\"boehm\"; \"churn\"; 200)"
compare 3 "only in the old file" "$churn"
expect_text said "Cells judged: 1 of 2."
compare 1 "only in the old file" 'cell("sgen"; "churn"; 200)'

# Every metric is judged, and a paced workload by its latency.
old "$churn"
compare 1 "REGRESSION" "$churn + {rss_mib: 64}" --metric peak-rss --metric wall
expect_exit 1 gclab compare old.db new.db --metric wall --metric peak-rss --json
expect_json stdout '.outcome == "failed" and .regressions == 1 and .cells == 1 and
    (.checks | map([.metric, .verdict, .ratio])) == [["wall", "no-clear-difference", 1], ["peak-rss", "regression", 2]]'
# Five runs each, with a deviation of 2.38%: a t-test needs 3.2 standard errors of 1.51%.
expect_exit 0 gclab compare old.db new.db
expect_text stdout "could have shown is 5.0%"
server='(cell("sgen"; "server"; 1000) + {latency_ms: 2})'
old "$server"
compare 1 "REGRESSION" "$server + {latency_ms: 4}"
compare 0 "no clear difference" "$server + {latency_ms: 1, wall_ms: around(2000)}"

# A simulation's counters are judged with its native twin, and it needs no times of its own.
twins() { echo "$churn, ($churn + {misses: $1, settings: {counters: \"sim\"}})"; }
old "$(twins 1000)"
compare 0 "Cells judged: 1 of 1." "$(twins 2000)"
compare 1 "llc-misses simulated 1,000 2,000" "$(twins 2000)" --metric llc-misses
compare 3 "counted, and the other's simulated" "$(twins 1000) | .misses = 1000" --metric llc-misses

# A figure whose definition changed between two releases is not compared.
old "$churn + {record: {figures_version: null}}"
compare 3 "its definition changed" "$churn" --metric largest-free --metric wall
expect_exit 0 gclab compare old.db new.db

# Nor is one that means something else on the collector that now has the label.
old "$churn"
compare 3 "different numbers of generations" "$churn + {generations: 3}" --metric gen0-collections
compare 0 "no clear difference" "$churn + {generations: 3}" --metric survival
compare 3 "of the whole heap" "$churn + {generations: 1}" --metric survival
compare 3 "over minor collections" "$churn + {record: {promotion_rate_over: \"minor-collections\"}}" \
    --metric promotion

# A rise from 0 has no ratio, and still fails.
old "$churn + {collections: 0}"
compare 1 "collections 0 133 from 0" "$churn + {collections: 133}" --metric collections
expect_exit 1 gclab compare old.db new.db --metric pause-max --metric gen1-collections --json
expect_json stdout '.checks | all(.verdict == "regression" and .old == 0 and .ratio == null)'
expect_exit 0 gclab compare new.db old.db --metric pause-total
expect_exit 0 gclab compare old.db old.db --metric collections --require 'pause-max<=1ms'

# A requirement is of every run, also in a cell that is new.
old "$churn"
compare 0 "wall<=103ms 103 ms met" "$churn" --require 'wall<=103ms'
compare 1 "BROKEN: in 1 of 5 runs" "$churn" --require 'wall<103ms'
compare 1 "wall>=98ms 97.0 ms BROKEN" "$churn" --require 'wall>=98ms' --require 'peak-rss<=1g'
compare 1 "Broken requirements: 1." "$churn, cell(\"boehm\"; \"churn\"; 900)" --require 'wall<=200ms'
compare 3 "no figure" "$churn" --require 'missed-frames<=0'
compare 2 "--require wall=1s" "$churn" --require wall=1s

# Only the same work is compared; another build of a program is the same work.
old "$churn + {record: {work: \"a\", params: {ops: 1000}, checksum: \"7\"}}"
compare 3 "ops was 1000 and is 100" 'cell("sgen"; "churn"; 10) + {record: {work: "b", params: {ops: 100}}}'
compare 0 "no clear" "$churn + {record: {work: \"b\", params: {ops: 1000, added: 1}, checksum: \"7\"}}"
compare 3 "checksum of seed 0 was 7 and is 8" "$churn + {record: {work: \"b\", params: {ops: 1000}, checksum: \"8\"}}"
old 'cell("sgen"; "profile"; 100) + {record: {work: "a"}}'
compare 3 "the profile was edited" 'cell("sgen"; "profile"; 1) + {record: {work: "b"}}'
old 'cell("real-mono"; "command"; 100) + {record: {build: {program: "a"}}}'
compare 1 "REGRESSION" 'cell("real-mono"; "command"; 150) + {record: {build: {program: "b"}}}'
compare 3 "the load was" 'cell("real-mono"; "command"; 100) + {record: {work: "b", load: "wrk"}}'
old "$churn + {settings: {\"heap-limit\": \"64m\"}}"
compare 2 "no cell in common" "$churn + {settings: {\"heap-size\": \"64m\"}}"

# A matrix meets its like, whatever else either file holds, and whatever it is called.
others="($churn + {wall_ms: [900]}), ($churn + {stage: \"search\", label: \"trial\", wall_ms: [5]})"
old "($churn + {experiment: \"ci.yaml\"}), $others"
compare 0 "Cells judged: 1 of 1." "$churn + {experiment: \"renamed.yaml\"}"
expect_exit 0 gclab compare new.db old.db
old "($churn + {experiment: \"a\"}), (cell(\"sgen\"; \"churn\"; 300) + {experiment: \"b\"})"
compare 0 "Cells judged: 2 of 2." "(cell(\"sgen\"; \"churn\"; 300) + {experiment: \"b\"}), ($churn + {experiment: \"a\"})"
compare 2 "--where experiment=" "$churn + {experiment: \"c\"}"
