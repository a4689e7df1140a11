/* Assembles a run's record: its outcome and memory here, the rest from the files beside this. */
#include "base/values/json.h"
#include "data/catalog/metrics.h"
#include "data/cell/cell.h"
#include "data/record/counters.h"
#include "data/record/figures.h"
#include "data/record/privacy.h"

#include <inttypes.h>
#include <math.h>

void put_figure(struct figures *figures, const char *name, json_t *value, const char *why) {
    if (figures->blocked) {
        json_decref(value);
        value = json_null();
    }
    json_object_set_new(figures->record, name, value);
    if (json_is_null(value))
        json_object_set_new(figures->null_reasons, name, json_text(either(figures->blocked, why)));
}

json_t *whole_json(uint64_t value) {
    return value == GC_UNKNOWN ? json_null() : json_integer((json_int_t)value);
}

json_t *quotient_json(uint64_t part, uint64_t whole) {
    return part == GC_UNKNOWN || whole == GC_UNKNOWN || whole == 0
               ? json_null()
               : json_real((double)part / (double)whole);
}

uint64_t known_sum(uint64_t a, uint64_t b) {
    return a == GC_UNKNOWN || b == GC_UNKNOWN ? GC_UNKNOWN : a + b;
}

uint64_t known_difference(uint64_t a, uint64_t b) {
    return a == GC_UNKNOWN || b == GC_UNKNOWN ? GC_UNKNOWN : a - MIN(a, b);
}

/* Every kind of event begins with the time that it is ordered by. The sort is stable. */
static int by_start(const void *a, const void *b) {
    uint64_t first = *(const uint64_t *)a, second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

static void forget_times(struct run *run) {
    for (unsigned i = 0; i < run->collections->len; i++) {
        struct gc_collection *collection = run_collection(run, i);
        collection->start_ns = collection->end_ns = collection->bridge_ns = GC_UNKNOWN;
        for (int phase = 0; phase < GC_PHASE_COUNT; phase++)
            collection->phase_ns[phase] = GC_UNKNOWN;
    }
    for (unsigned i = 0; i < run->pauses->len; i++) {
        struct gc_pause *pause = &g_array_index(run->pauses, struct gc_pause, i);
        pause->start_ns = pause->stopped_ns = pause->end_ns = GC_UNKNOWN;
    }
    g_array_set_size(run->latencies, 0);
    run->end.wall_ns = run->end.cpu_ns = GC_UNKNOWN;
}

static void put_outcome(struct figures *figures, const struct cell *cell, const char *failed) {
    const struct run *run = figures->run;
    g_autofree char *checksum = g_strdup_printf("%" PRIu64, run->end.checksum);
    g_autofree char *output = output_without_values(run->output, cell->env);
    json_object_update_new(figures->record,
                           json_pack("{s:I,s:s,s:o,s:o}", "seed", (json_int_t)run->seed, "status",
                                     run_status_names[run->status], "cause", json_text(run->cause),
                                     "output", json_text(output)));
    figures->blocked = failed;
    put_figure(figures, "checksum", json_text(run->has_checksum ? checksum : NULL),
               "only gclab's workloads have one");
    figures->blocked = either(failed, figures->untimed);
    put_figure(figures, "wall_ns", whole_json(run->end.wall_ns), NOT_REPORTED);
    put_figure(figures, "cpu_ns", whole_json(run->end.cpu_ns), NOT_REPORTED);
    put_figure(figures, "stolen_share",
               isnan(run->stolen_share) ? json_null() : json_real(run->stolen_share),
               "the kernel tells it only for a run here of a tenth of a second or more");
}

static void put_memory(struct figures *figures, const struct cell *cell, const char *failed) {
    const struct run_end *end = &figures->run->end;
    figures->blocked = failed;
    put_figure(figures, "allocated_bytes", whole_json(end->allocated_bytes), NOT_REPORTED);
    put_figure(figures, "large_allocated_bytes", whole_json(end->large_allocated_bytes),
               "this collector reports no large-object space");
    put_figure(figures, "peak_committed_bytes", whole_json(end->peak_committed_bytes),
               NOT_REPORTED);
    if (cell->counters == COUNTERS_SIM || cell->verify)
        figures->blocked = either(failed, "the simulator's or verifier's memory would be counted");
    put_figure(figures, "peak_rss_bytes", whole_json(end->peak_rss_bytes), NOT_REPORTED);
    put_figure(figures, "baseline_rss_bytes", whole_json(end->baseline_rss_bytes), NOT_REPORTED);
    put_figure(figures, "heap_rss_bytes",
               whole_json(known_difference(end->peak_rss_bytes, end->baseline_rss_bytes)),
               NOT_REPORTED);
}

/* Adds the backend's own members, and keeps a reason only for what is still null. */
static void put_extra(struct figures *figures) {
    json_t *record = figures->record, *reasons = figures->null_reasons, *reason;
    const char *name;
    void *next;
    json_object_update(record, figures->run->extra);
    json_object_update(reasons, json_object_get(record, "null_reasons"));
    json_object_foreach_safe(reasons, next, name, reason) {
        const json_t *value = json_object_get(record, name);
        if (value && !json_is_null(value))
            json_object_del(reasons, name);
    }
    json_object_del(record, "null_reasons");
    json_object_set_new(record, "null_reasons", reasons);
}

void run_record(struct run *run, const struct cell *cell) {
    struct figures figures = {.run = run,
                              .generations = cell->generations,
                              .record = cell_describe(cell),
                              .null_reasons = json_object()};
    const char *failed = run->status == RUN_OK ? NULL : "the run failed";
    g_array_sort(run->collections, by_start);
    g_array_sort(run->pauses, by_start);
    g_array_sort(run->latencies, by_start);
    if (!cell_is_timed(cell, &figures.untimed))
        forget_times(run);
    json_object_set_new(figures.record, "figures_version", json_integer(FIGURES_VERSION));
    put_outcome(&figures, cell, failed);
    put_pause_figures(&figures, failed);
    put_collection_figures(&figures, failed);
    put_whole_cycles(&figures, failed);
    put_memory(&figures, cell, failed);
    put_latency_figures(&figures, failed);
    put_frame_figures(&figures, failed);
    json_object_set_new(figures.record, "workload_metrics", json_object());
    json_object_set_new(
        figures.record, "counters",
        counters_none(either(failed, cell->counters == COUNTERS_OFF ? "counters are off"
                                                                    : "this run has no counters")));
    if (failed)
        json_object_del(run->extra, "counters");
    put_extra(&figures);
    put_request_figures(&figures, failed);
    json_decref(run->record);
    run->record = figures.record;
}
