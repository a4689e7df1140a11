#!/bin/bash
# Tunes a program from one recording and by real runs. Prints the time that each took, and what each
# answer's lines gain in the same fresh rounds of the program, as Markdown.
# Usage: [METRIC=pause-total] [ROUNDS=5] tuning-recording.sh [--write] [RUNTIME PROGRAM ARGUMENT...]
# METRIC is pause-total or wall. The default program is Roslyn on 1000 classes, and takes about ten
# minutes. --write puts the table into docs/tuning/search.md.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=benchmarks/page.sh
source "$here/page.sh"
# shellcheck source=benchmarks/programs.sh
source "$here/programs.sh"
start_benchmark "$@"
gclab=$(realpath "$gclab")
metric=${METRIC:-pause-total}
declare -A models=([real-dotnet]=dotnet [real-mono]=sgen [real-libgc]=boehm)

if ((${#arguments[@]})); then
    runtime=${arguments[0]} command=("${arguments[@]:1}")
else
    cd "$scratch"
    program_csc
    csharp_classes 1000
fi

# tune NAME FLAG... keeps the answer, with the seconds since $SECONDS was reset.
tune() {
    "$gclab" tune --minimize "$metric" --json "${@:2}" >"$scratch/answer.json"
    jq --argjson took "$SECONDS" '{setting: (if .verdict == "change" then .best.setting else null end),
        lines: (.settings.environment // []), took: $took}' "$scratch/answer.json" >"$scratch/$1.json"
}

SECONDS=0
"$gclab" record -c "$runtime" -o "$scratch/app.yaml" -- "${command[@]}" >&2
tune recording -c "${models[$runtime]}" -w "$scratch/app.yaml"
SECONDS=0
tune real -c "$runtime" -- "${command[@]}"
echo '{"lines": []}' >"$scratch/default.json"

for _ in $(seq "${ROUNDS:-5}"); do
    for answer in default recording real; do
        mapfile -t lines < <(jq -r '.lines[]' "$scratch/$answer.json")
        env "${lines[@]}" "$gclab" run --json -c "$runtime" -- "${command[@]}" |
            jq -c --arg answer $answer '. + {answer: $answer}'
    done
done >"$scratch/runs.json"

jq -rs -L "$here" --arg figure "${metric/-/_}_ns" --arg metric "$metric" \
    --slurpfile recording "$scratch/recording.json" --slurpfile real "$scratch/real.json" '
    include "pairs";
    def of($answer; $field): map(select(.answer == $answer)[$field]) | median;
    def line($from; $answer; $job): [$from, ($job.setting // "the default" | code), "\($job.took) s",
        "\(of($answer; $figure) / 1e6 | round) ms",
        "\(100 * (1 - of($answer; $figure) / of("default"; $figure)) | round)%"] | row;
    (["Tuned from", "Answer", "Time taken", "Its `\($metric)`", "Gain"] | header),
    line("One recording"; "recording"; $recording[0]), line("Real runs"; "real"; $real[0]), "",
    "With its own settings the program runs for \(of("default"; "wall_ns") / 1e8 | round / 10) s, and its " +
    "`\($metric)` is \(of("default"; $figure) / 1e6 | round) ms."' "$scratch/runs.json" >"$scratch/table.md"
show_table tuning/search.md from-a-recording <"$scratch/table.md"
