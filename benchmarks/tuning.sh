#!/bin/bash
# grid:  sets gclab tune against an exhaustive grid over the same values. The tuner's answer and the
#        grid's optimum are then measured again, interleaved. A pair passes if the answer is within
#        2% of the optimum or the interval holds 1, and the tuner used at most a fifth of the runs.
# cliff: tunes real .NET, unaided, on a workload whose 100,000-byte objects start every collection.
# Exits 1 if anything misses. Usage: [PAIRS=8] [REPEATS=5] tuning.sh [grid] [cliff]
set -euo pipefail
gclab=${GCLAB_BUILD:-$(dirname "$0")/../build}/gclab
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

pairs=(
    'sgen churn ops=1M slots=20k large-every=1000'
    'dotnet churn ops=500k slots=20k large-every=200'
    'sgen binary-trees depth=15'
    'dotnet queue ops=1.5M length=20k'
    'sgen large-buffers ops=1200 slots=32'
    'dotnet large-buffers ops=1200 slots=32'
    'sgen lru-cache ops=300k capacity=10k keys=100k'
    'dotnet graph ops=2M vertices=5k'
)
nurseries='256k, 384k, 512k, 768k, 1m, 1536k, 2m, 3m, 4m, 6m, 8m, 12m, 16m'
thresholds='1k, 4k, 16k, 64k, 128k, 256k, 1m, 4m'
values=(--vary "nursery-size=$nurseries" --vary "los-threshold=$thresholds")
status=0

# quietly COMMAND...: progress is shown only if the command fails.
quietly() {
    "$@" 2>"$scratch/log" || {
        tail -n 5 "$scratch/log" >&2
        return 1
    }
}

# matrix NAME COLLECTORS WORKLOAD REPEATS SEED: prints the run records.
matrix() {
    printf 'collectors: [%s]\nworkloads: [%s]\nrepeats: %s\nseed: %s\n' "${@:2}" >"$scratch/$1.yaml"
    rm -f "$scratch/$1.db"
    quietly "$gclab" matrix "$scratch/$1.yaml" -o "$scratch/$1.db" >/dev/null
    "$gclab" export "$scratch/$1.db" --format json
}

# As for the tuner, a cell that hardly collects is no evidence.
optimum='def median: sort | .[length / 2 | floor];
    group_by(.cell) | map(select(map(.collections | add) | median >= 5)) |
    min_by(map(.wall_ns) | median)[0].options'

# 2.093 is Student's 97.5% quantile for 20 rounds.
# shellcheck disable=SC2016
verdict='def shown: . * 1000 | round / 1000;
    def setting: [."nursery-size", ."los-threshold"] |
        map(if type == "number" and . % 1024 == 0 then "\(. / 1024)k" else tostring end) | join("/");
    [group_by(.round)[] | INDEX(.label) | .answer.wall_ns / .optimum.wall_ns | log] |
    (add / length) as $mean | (map(pow(. - $mean; 2)) | 2.093 * (add / 19 / 20 | sqrt)) as $margin |
    [$pair, ($tuned.best.options | setting), ($optimum | setting),
     "\($mean | exp | shown) [\($mean - $margin | exp | shown), \($mean + $margin | exp | shown)]",
     "\($tuned.runs) of \($grid_runs)",
     if ($mean | exp > 1.02) and $mean > $margin then "MISS: slower"
     elif $tuned.runs * 5 > $grid_runs then "MISS: runs" else "ok" end] | @tsv'

# entry COLLECTOR LABEL: a matrix entry for the options on standard input.
entry() {
    jq -c --arg name "$1" --arg title "$2" '{$name, "label": $title, "nursery-size", "los-threshold"}'
}

compare_pair() {
    local collector=$1 workload="{name: $2" flags=(-c "$1" -w "$2") param tuned grid best
    for param in "${@:3}"; do
        workload+=", ${param/=/: }"
        flags+=(--param "$param")
    done
    tuned=$(quietly "$gclab" tune "${flags[@]}" "${values[@]}" --json)
    grid=$(matrix grid "{name: $collector, nursery-size: [$nurseries], los-threshold: [$thresholds]}" \
        "$workload}" "${REPEATS:-5}" 1)
    best=$(jq "$optimum" <<<"$grid")
    matrix again "$(jq .best.options <<<"$tuned" | entry "$1" answer), $(entry "$1" optimum <<<"$best")" \
        "$workload}" 20 5000 |
        jq -r --arg pair "$1 $2" --argjson tuned "$tuned" --argjson optimum "$best" \
            --argjson grid_runs "$(jq length <<<"$grid")" "$verdict"
}

grid() {
    local pair words
    printf 'pair\tanswer\toptimum\tanswer / optimum\truns\n'
    for pair in "${pairs[@]:0:${PAIRS:-8}}"; do
        read -ra words <<<"$pair"
        compare_pair "${words[@]}" | tee "$scratch/row"
        grep -q 'ok$' "$scratch/row" || status=1
    done
}

cliff() {
    quietly "$gclab" tune -c real-dotnet -w churn --param ops=10M --param slots=20000 \
        --param large-every=200 --json >"$scratch/cliff.json"
    jq -r '.summary, .reasons[], "\(.runs) runs"' "$scratch/cliff.json"
    if [[ $(jq '.best.options."los-threshold" > 100000' "$scratch/cliff.json") != true ]]; then
        echo 'MISS: the threshold was not raised past 100,000 bytes'
        status=1
    fi
}

parts=" ${*:-grid cliff} "
if [[ $parts == *' grid '* ]]; then grid; fi
if [[ $parts == *' cliff '* ]]; then cliff; fi
exit "$status"
