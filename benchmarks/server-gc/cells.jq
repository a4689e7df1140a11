# Judges the dotnet model against .NET. A pair is {part, program, settings, model, real}, and the last
# two are run records.
include "pairs";

def settings_text:
  [(.label | sub("^\\S+ "; "") | sub("nursery-size=auto "; "") | sub(" datas=true"; "")),
   (.heap_limit_bytes // empty | "heap-limit=\(size_text)")] | join(" ");

# The latest run of each cell in a results file.
def workload_pairs: group_by([.workload_label, settings_text])[] | sort_by(.started_at)
  | {part: "workloads", program: .[0].workload_label, settings: (.[0] | settings_text),
     model: map(select(.collector == "dotnet"))[-1], real: map(select(.collector != "dotnet"))[-1]};

# A service's whole process, which the model predicts, or what a workload added to its process.
def memory: if .status != "ok" then null
  else .predicted.peak_rss_bytes // .peak_rss_bytes - (.baseline_rss_bytes // 0) end;

def near($real; $least): (. - $real | fabs) <= ([0.25 * $real, $least] | max);
def judged(test): if .model.status == "ok" and .real.status == "ok" then test
  else .model.status == "out-of-memory" and .real.status == "out-of-memory" end;
def counts_agree: judged([.model.collections, .real.collections] | transpose | all(.[1] as $real | .[0] | near($real; 3)));
def memory_agrees: judged((.real | memory) as $real | .model | memory | near($real; 0));

def agrees: counts_agree and memory_agrees;

def share(test): "\(map(select(test)) | length) of \(length)";
def shares: [share(counts_agree), share(memory_agrees), share(agrees)];
def summary_rows:
  (["Cells", "Counts agree", "Memory agrees", "Both agree"] | header),
  (group_by(.part)[] | [.[0].part] + shares | row), (["All"] + shares | row);

def counts: if .status == "ok" then .collections | to_entries | map("gen\(.key): \(.value)") | join(", ") else .status end;
def mebibytes: memory | if . then . / 1048576 | round else "-" end;
def cell_rows:
  (["Program", "Settings", "Model's collections", ".NET's collections", "Model's MiB", ".NET's MiB", "Misses"] | header),
  (.[] | [.program, (.settings | sub("--set "; "")), (.model, .real | counts), (.model, .real | mebibytes),
          ([if counts_agree then empty else "**counts**" end,
            if memory_agrees then empty else "**memory**" end] | join(", "))] | row);
