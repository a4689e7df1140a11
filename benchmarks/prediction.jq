# For prediction.sh: `judge` takes one program's real runs, and the tables take what it gave for each.
include "pairs";

def pause: .pause_total_ns * (1 - (.stolen_share // 0));
def setting: .label | sub("^\\S+ "; "");
def promoted: if .generations == 2 then .minor_promoted_bytes else .promoted_bytes end;
def figure($title; $predicted; $real; $share; $slack; $unit; $range):
    {$title, predicted: (if $predicted then $predicted / $unit | round else null end), real: ($real / $unit | round),
     within: ($predicted != null and ($predicted - $real | fabs) <= ([$share * $real, $slack] | max)),
     covered: (if $range then $range[0] <= $real and $real <= $range[1] else null end)};

def figures($m):
    figure("Collections"; $m.collections | add; map(.collections | add) | median; 0.15; 2; 1; null),
    (select($m.generations > 1)
     | figure("Oldest generation"; $m.collections[-1]; map(.collections[-1]) | median; 0.15; 2; 1; null),
       figure("Promoted MiB"; $m | promoted; map(promoted) | median; 0.15; 0; 1048576; null)),
    figure("Total pause ms"; $m.predicted.pause_total_ns; map(pause) | median; 0.3; 0; 1e6; $m.predicted.ranges.pause_total_ns),
    figure("Peak memory MiB"; $m.predicted.peak_rss_bytes; map(.peak_rss_bytes) | median; 0.2; 0; 1048576; $m.predicted.ranges.peak_rss_bytes);

# Each pause as a percentage of that at the recorded setting, which a machine's drift leaves alone.
def relative_pauses: map(select(.title == "Total pause ms"))
    | map(select(.setting | test("^(nursery-size=4m( los-threshold=85000)?|free-space-divisor=3)$")))[0] as $base
    | map(select(. != $base) | {setting} + figure("Total pause, relative to the recorded setting"; .predicted / $base.predicted;
                                                 .real / $base.real; 0.3; 0; 0.01; null));

def judge: $ARGS.named as {$name, $held, $model, $tuned, $slowdown}
    | (group_by(.label) | map({(.[0].label): (map(pause / 1e6) | median)}) | add) as $pauses
    | {$name, runtime: .[0].collector, held_back: ($held | contains(" \($name) ")), slowdown: ($slowdown[0] / $slowdown[1]),
       seconds: $tuned[0].seconds, stolen: (map(.stolen_share // 0) | add / length), default: $pauses.default, answer: ($pauses.answer // $pauses.default),
       best: ($pauses | del(.answer) | [.[]] | min),
       cells: [group_by(setting)[] | . as $runs | $model[0][] | select(setting == ($runs[0] | setting)) as $m
               | $runs | figures($m) + {setting: ($m | setting)}]}
    | .cells += (.cells | relative_pauses);

def count(f): "\(map(select(f)) | length) of \(length)";
def titles: "Collections", "Oldest generation", "Promoted MiB", "Total pause ms",
    "Total pause, relative to the recorded setting", "Peak memory MiB";

def cells: (["program", "runtime", "held_back", "setting", "figure", "predicted", "measured", "within", "inside_range"],
    (.[] | [.name, .runtime, .held_back] + (.cells[] | [.setting, .title, .predicted, .real, .within, .covered]))) | @tsv;

def accuracy: (["Figure", "Programs used in development", "Programs held back"] | row), "|---|--:|--:|",
    (titles as $title | [[false, true][] as $held | map(select(.held_back == $held).cells[] | select(.title == $title))] as $groups
     | ($title | sub(" (MiB|ms)$"; "")) as $name
     | ([$name] + ($groups | map(count(.within))) | row),
       (select(any($groups[][]; .covered != null)) | ["\($name), inside its range"] + ($groups | map(count(.covered))) | row)
    );

def tuning: (["Program", "Runtime", "Slowdown while recorded", "Tuning took", "Default's pause", "Answer's pause", "Best on the grid"] | row),
    "|---|---|--:|--:|--:|--:|--:|",
    (.[] | ["`\(.name)`", "`\(.runtime)`", "\(.slowdown * 100 | round / 100)x", "\(.seconds | round) s"]
           + ([.default, .answer, .best] | map("\(round) ms")) | row);
