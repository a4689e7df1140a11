#include "record/run.h"

#include "experiment/cell.h"
#include "launch/cores.h"

const char *const run_status_names[] = {
    [RUN_OK] = "ok",           [RUN_OUT_OF_MEMORY] = "out-of-memory", [RUN_TIMEOUT] = "timeout",
    [RUN_CRASHED] = "crashed", [RUN_WRONG_RESULT] = "wrong-result",   NULL};
const char *const gc_reason_names[] = {GC_REASONS(GC_ENUM_NAME) NULL};
const char *const gc_phase_names[] = {GC_PHASES(GC_ENUM_NAME) NULL};

struct run *run_new(void) {
    struct run *run = g_new(struct run, 1);
    *run = (struct run){.cpus = g_array_new(false, false, sizeof(unsigned)),
                        .collections = g_array_new(false, false, sizeof(struct gc_collection)),
                        .pauses = g_array_new(false, false, sizeof(struct gc_pause)),
                        .latencies = g_array_new(false, false, sizeof(struct latency)),
                        .extra = json_object()};
    memset(&run->end, 0xFF, offsetof(struct run_end, cause));
    return run;
}

void run_free(struct run *run) {
    if (!run)
        return;
    g_array_unref(run->cpus);
    g_array_unref(run->collections);
    g_array_unref(run->pauses);
    g_array_unref(run->latencies);
    g_free(run->cause);
    json_decref(run->extra);
    json_decref(run->record);
    g_free(run);
}

struct gc_collection run_blank_collection(void) {
    struct gc_collection collection;
    memset(&collection, 0xFF, sizeof collection);
    collection.generation = 0;
    collection.reason = GC_REASON_OTHER;
    collection.flags = 0;
    return collection;
}

void run_fail(struct run *run, enum run_status status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_free(run->cause);
    run->cause = cause;
    run->status = status;
}

struct run *run_perform(const struct cell *cell, uint64_t seed, GError **error) {
    g_autoptr(Run) run = run_new();
    run->seed = seed;
    g_autoptr(Claim) claim = cores_claim(cell, run->cpus, error);
    if (!claim)
        return NULL;
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *started_at = g_date_time_format(now, "%FT%T.%fZ");
    int64_t began = g_get_monotonic_time();
    if (!cell->collector->backend->run(cell, run, error))
        return NULL;
    json_t *cpus = json_array();
    for (unsigned i = 0; i < run->cpus->len; i++)
        json_array_append_new(cpus, json_integer(g_array_index(run->cpus, unsigned, i)));
    json_object_update_new(
        run->extra, json_pack("{s:o,s:s,s:I}", "cpus", cpus, "started_at", started_at, "elapsed_ns",
                              (json_int_t)(g_get_monotonic_time() - began) * 1000));
    run_record(run, cell);
    return g_steal_pointer(&run);
}

const char *record_text(const json_t *record, const char *name) {
    return json_string_value(json_object_get(record, name));
}

bool record_is_ok(const json_t *record) {
    return g_strcmp0(record_text(record, "status"), run_status_names[RUN_OK]) == 0;
}
