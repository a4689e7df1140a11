/* A run's life, and the names of what it holds. */
#include "data/record/run.h"

#include <math.h>

const char *const run_status_names[] = {[RUN_OK] = "ok",
                                        [RUN_OUT_OF_MEMORY] = "out-of-memory",
                                        [RUN_TIMEOUT] = "timeout",
                                        [RUN_CRASHED] = "crashed",
                                        [RUN_WRONG_RESULT] = "wrong-result",
                                        [RUN_FAILED_REQUESTS] = "failed-requests",
                                        NULL};
const char *const gc_reason_names[] = {GC_REASONS(GC_ENUM_NAME) NULL};
const char *const gc_phase_names[] = {GC_PHASES(GC_ENUM_NAME) NULL};

struct run *run_new(void) {
    struct run *run = g_new(struct run, 1);
    *run = (struct run){.cpus = g_array_new(false, false, sizeof(unsigned)),
                        .collections = g_array_new(false, false, sizeof(struct gc_collection)),
                        .pauses = g_array_new(false, false, sizeof(struct gc_pause)),
                        .latencies = g_array_new(false, false, sizeof(struct latency)),
                        .stolen_share = NAN,
                        .own_counters = json_object(),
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
    g_free(run->output);
    lives_free(run->lives);
    json_decref(run->own_counters);
    json_decref(run->extra);
    json_decref(run->record);
    g_free(run);
}

const char *run_phase_name(const struct run *run, unsigned phase) {
    if (phase < GC_PHASE_COUNT)
        return gc_phase_names[phase];
    bool declared = phase < GC_MAX_PHASES && *run->phases.own_names[phase - GC_PHASE_COUNT];
    return declared ? run->phases.own_names[phase - GC_PHASE_COUNT] : NULL;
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

const char *record_text(const json_t *record, const char *name) {
    return json_string_value(json_object_get(record, name));
}

bool record_is_ok(const json_t *record) {
    return g_strcmp0(record_text(record, "status"), run_status_names[RUN_OK]) == 0;
}

bool record_has_heap_size(const json_t *record) {
    return json_is_true(json_object_get(record, "heap_is_size"));
}
