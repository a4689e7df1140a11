/* Where a process's own marks count its collections, they choose those of the trace exactly. Marks
 * from outside, and the end of the trace itself, choose them by time. */
#include "backends/dotnet/dotnet_report.h"

#include "backends/dotnet/dotnet_log.h"
#include "backends/dotnet/dotnet_options.h"
#include "data/record/figures.h"

#include <math.h>

#define BUDGET_TOLERANCE 0.02 /* .NET smooths and aligns a budget */
/* A trace counts the unused ends of allocation buffers too: under a hundredth, and this at the
 * start. */
#define UNUSED_BUFFER_BYTES MIB

static void check_settings(const struct cell *cell, const json_t *settings, struct run *run) {
    for (const struct dotnet_setting *setting = dotnet_settings; setting->option; setting++) {
        double asked = dotnet_setting_value(cell, setting);
        const json_t *used =
            setting->reported ? json_object_get(settings, setting->reported) : NULL;
        if (used && !isnan(asked) && asked != json_number_value(used)) {
            run_fail(run, RUN_CRASHED, ".NET did not take %s: it was given %.0f and used %.0f",
                     setting->option, asked, json_number_value(used));
            return;
        }
    }
}

static void report_totals(const struct observed *process, struct run *run) {
    const struct probe_mark *begin = &process->begin, *end = &process->end;
    json_t *counts = json_array();
    for (unsigned generation = 0; generation < GC_MAX_GENERATIONS; generation++) {
        uint64_t count = end->counts[generation] - begin->counts[generation];
        if (generation + 1 < GC_MAX_GENERATIONS)
            count -= end->counts[generation + 1] - begin->counts[generation + 1];
        json_array_append_new(counts, json_integer((json_int_t)count));
    }
    json_object_set_new(run->extra, "collections", counts);
    json_object_set_new(run->extra, "pause_total_ns", whole_json(end->pause_ns - begin->pause_ns));
    run->no_collections = run->no_pauses = "with events=false, .NET gives only totals";
}

static bool has_datas(const json_t *settings) {
    return json_integer_value(json_object_get(settings, DOTNET_DATAS)) != 0;
}

static int by_size(const void *a, const void *b) {
    return (*(const uint64_t *)a > *(const uint64_t *)b) -
           (*(const uint64_t *)a < *(const uint64_t *)b);
}

/* What each collection left gen0 to allocate, over all heaps, smallest first. */
static GArray *gen0_budgets(const struct run *run) {
    GArray *budgets = g_array_new(false, false, sizeof(uint64_t));
    for (guint i = 0; i < run->collections->len; i++) {
        uint64_t bytes = run_collection(run, i)->budget_bytes[0];
        if (bytes != GC_UNKNOWN)
            g_array_append_val(budgets, bytes);
    }
    g_array_sort(budgets, by_size);
    return budgets;
}

/* No runtime reports gen0's least budget, and .NET 8 and 9 report neither end. A budget may dip
 * when memory is short, so only the largest one is judged. */
static void check_budget(const struct cell *cell, double largest, const json_t *settings,
                         struct run *run) {
    double heaps = json_number_value(json_object_get(settings, "HeapCount"));
    double least = dotnet_gen0_budget(cell, "gen0-min-budget") * (has_datas(settings) ? 1 : heaps);
    double most = dotnet_gen0_budget(cell, "gen0-max-budget") * heaps;
    bool is_short = largest < least * (1 - BUDGET_TOLERANCE);
    bool is_limited = cell->heap_limit || cell->container_bytes;
    bool is_asked_for = !cell_heap_size(cell) || runtime_option_given(cell, "nursery-size");
    if (is_asked_for && (is_short || largest > most * (1 + BUDGET_TOLERANCE)))
        run_fail(run, is_short && is_limited ? RUN_OUT_OF_MEMORY : RUN_CRASHED,
                 ".NET did not take gen0's budget: it was given %.0f and used %.0f%s",
                 is_short ? least : most, largest,
                 is_short && is_limited ? "; the heap limit leaves no room for it" : "");
}

static void put_budget(const struct cell *cell, const json_t *settings, struct run *run) {
    g_autoptr(GArray) budgets = gen0_budgets(run);
    const uint64_t *bytes = (const uint64_t *)budgets->data;
    json_object_set_new(json_object_get(run->extra, "runtime"), "gen0_budget_bytes",
                        whole_json(budgets->len ? bytes[budgets->len / 2] : GC_UNKNOWN));
    if (budgets->len)
        check_budget(cell, (double)bytes[budgets->len - 1], settings, run);
}

/* The runtime's own total is exact, but under DATAS it forgets the heaps that were retired. And if
 * it `ran_on` and collected after the end, only the trace stops there. */
static void put_allocated(const struct observed *process, bool ran_on, const json_t *settings,
                          struct run *run) {
    const struct dotnet_log *log = process->log;
    struct run_end *end = &run->end;
    if (ran_on)
        return;
    if (!run->collections->len)
        end->allocated_bytes = end->large_allocated_bytes = 0;
    uint64_t counted =
        known_difference(process->end.allocated_bytes, process->begin.allocated_bytes);
    uint64_t traced = known_sum(end->allocated_bytes, log->last_bytes);
    bool has_forgotten =
        has_datas(settings) && traced > counted + counted / 100 + UNUSED_BUFFER_BYTES;
    end->allocated_bytes = has_forgotten ? traced : counted;
    end->large_allocated_bytes = known_sum(end->large_allocated_bytes, log->last_large_bytes);
}

/* At exit .NET first ends the trace, which takes up to 0.1 s, and only then lets the hook mark. So
 * the trace's end is the program's. True if the trace is whole up to there. */
static bool end_with_trace(struct observed *process, const struct nettrace_facts *facts) {
    if (process->marks == 2 || facts->stopping_ns <= process->begin.time_ns)
        return false;
    process->end.time_ns = MIN(process->end.time_ns, facts->stopping_ns);
    return !facts->lost_events;
}

static void report_trace(const struct cell *cell, struct observed *process, struct nettrace *trace,
                         json_t *settings, struct run *run) {
    const struct nettrace_facts *facts = nettrace_facts(trace, 0);
    const struct probe_mark *begin = &process->begin, *end = &process->end;
    bool is_cut = end_with_trace(process, facts);
    bool has_counts = process->listener->marks_itself && !is_cut;
    struct nettrace_window window = {begin->time_ns, end->time_ns, begin->counts[0],
                                     has_counts ? end->counts[0] : GC_UNKNOWN};
    uint64_t missing = nettrace_fill_run(trace, 0, &window, run);
    json_object_update_missing(settings, facts->settings);
    if (missing) {
        run_fail(run, RUN_CRASHED, ".NET's trace lacks %" G_GUINT64_FORMAT " collections", missing);
        return;
    }
    put_budget(cell, settings, run);
    if (process->listener->marks_itself && runs_program(cell))
        put_allocated(process, is_cut && end->counts[0] > facts->last_number, settings, run);
}

void dotnet_report(const struct cell *cell, struct observed *process, const char *errors,
                   json_t *settings, struct run *run) {
    (void)errors;
    struct dotnet_log *log = process->log;
    json_object_update(settings, process->settings);
    struct nettrace *trace = log->tracing ? tracing_trace(log->tracing, &log->refusal) : NULL;
    if (log->refusal) {
        run_fail(run, RUN_CRASHED, "%s", log->refusal->message);
        return;
    }
    if (trace)
        report_trace(cell, process, trace, settings, run);
    else
        report_totals(process, run);
    if (runs_program(cell) && has_datas(settings) && run->end.allocated_bytes == GC_UNKNOWN) {
        process->end.allocated_bytes = GC_UNKNOWN;
        runtime_explain_nulls(run, "under DATAS only a whole trace gives it", "allocated_bytes");
    }
    check_settings(cell, settings, run);
}
