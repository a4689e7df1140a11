#!/bin/bash
# grid:  sets gclab tune against an exhaustive grid over the same values. The tuner's answer and the
#        grid's optimum are then measured again, interleaved. A pair passes if the answer is within
#        2% of the optimum or the interval holds 1, and the tuner used at most a fifth of the runs.
# cliff: tunes real .NET, unaided, on a workload whose 100,000-byte objects start every collection.
# Exits 1 if anything misses. Usage: [PAIRS=8] [REPEATS=5] tuning.sh [--write] [grid] [cliff]
# grid takes about five minutes, and cliff one. --write puts the tables into docs/tuning/search.md.
set -euo pipefail
shopt -s inherit_errexit
# shellcheck source=benchmarks/page.sh
source "$(dirname "$0")/page.sh"
start_benchmark "$@"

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
verdict='include "pairs"; def shown: exp * 1000 | round / 1000;
    [group_by(.round)[] | INDEX(.label) | .answer.wall_ns / .optimum.wall_ns | log] |
    (add / length) as $mean | (map(pow(. - $mean; 2)) | 2.093 * (add / 19 / 20 | sqrt)) as $margin |
    [($pair | code), (("nursery-size", "los-threshold") as $name | $tuned.best.options[$name], $optimum[$name] | size_text),
     ($mean | shown), "\($mean - $margin | shown) to \($mean + $margin | shown)", "\($tuned.runs) of \($grid_runs)",
     if ($mean | exp > 1.02) and $mean > $margin then "**no**, slower"
     elif $tuned.runs * 5 > $grid_runs then "**no**, too many runs" else "yes" end] | row'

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
        jq -r -L "$(dirname "$0")" --arg pair "$1 $2" --argjson tuned "$tuned" --argjson optimum "$best" \
            --argjson grid_runs "$(jq length <<<"$grid")" "$verdict"
}

grid() {
    local pair words
    echo "| Collector and workload | Tuner's nursery | Grid's nursery | Tuner's threshold | Grid's threshold |" \
        "Tuner's time over the grid's | Its 95% interval | Tuner's runs | Passes |"
    echo '|---|--:|--:|--:|--:|--:|--:|--:|---|'
    for pair in "${pairs[@]:0:${PAIRS:-8}}"; do
        echo "$pair" >&2
        read -ra words <<<"$pair"
        compare_pair "${words[@]}"
    done
}

cliff() {
    quietly "$gclab" tune -c real-dotnet -w churn --param ops=10M --param slots=20000 \
        --param large-every=200 --json | jq -r -L "$(dirname "$0")" 'include "pairs";
        def cut: "\(100 * (1 - .) | round)%";
        (["Answer", "Runs", "Gen2 collections with the default", "With the answer", "Cut in wall time",
          "Its 95% interval", "Threshold above the buffers"] | header),
        ([(.best.setting | code), .runs, .default.collections[2], .best.collections[2],
          (.improvement | (.ratio | cut), "\(.high | cut) to \(.low | cut)"),
          if .best.options."los-threshold" > 100000 then "yes" else "**no**" end] | row)'
}

status=0
((${#arguments[@]})) || arguments=(grid cliff)
for part in "${arguments[@]}"; do
    case $part in
    grid) grid ;;
    cliff) cliff ;;
    *) echo "There is no part '$part'." >&2 && exit 2 ;;
    esac >"$scratch/table.md"
    measured_on >>"$scratch/table.md"
    show_table tuning/search.md "$part" <"$scratch/table.md"
    if grep -qF '**no**' "$scratch/table.md"; then status=1; fi
done
exit "$status"
