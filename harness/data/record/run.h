/* One run: its events, and the record that is computed from them. */
#pragma once

#include "base/values/error.h"
#include "data/record/lives.h"
#include "data/record/requests.h"
#include "runner/protocol.h"

struct cell;

enum run_status {
    RUN_OK,
    RUN_OUT_OF_MEMORY,
    RUN_TIMEOUT,
    RUN_CRASHED,
    RUN_WRONG_RESULT,
    RUN_FAILED_REQUESTS
};
extern const char *const run_status_names[];

struct run {
    /* Given to the backend. */
    uint64_t seed;
    GArray *cpus; /* of unsigned: the processors claimed for this run; empty if it is unpinned */

    /* The backend's. Events may come in any order; run_record sorts them by their start. */
    GArray *collections, *pauses, *latencies; /* of gc_collection, gc_pause and struct latency */
    enum run_status status;
    char *cause;  /* why it is not RUN_OK. It is shared, so it quotes nothing of the user's. */
    char *output; /* the last words of a user's program or load that failed, or NULL */
    struct run_end end; /* all GC_UNKNOWN at first, the checksum too; status and cause are unused */
    bool has_checksum;
    struct requests requests; /* of a program under load */
    struct run_phases phases;
    json_t *own_counters; /* those that the collector declares, by name */
    /* If set, why there are no such events, so that their figures are null and not 0. */
    const char *no_collections, *no_pauses;
    bool majors_hide_promotion; /* even concurrent ones promote, and do not say how much */
    double stolen_share;        /* of its time, by the machine's host; NAN if unknown */
    struct lives *lives;        /* for a cell that follows_objects; else NULL */
    json_t *extra; /* members to add to the record, or to replace: counters, workload_metrics,
                    * sizes, and null_reasons, whose members are merged with the computed ones */

    json_t *record; /* docs/records.md describes it */
};

struct run *run_new(void);
void run_free(struct run *run);
typedef struct run Run;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Run, run_free)

static inline struct gc_collection *run_collection(const struct run *run, unsigned index) {
    return &g_array_index(run->collections, struct gc_collection, index);
}

/* A collection with every figure GC_UNKNOWN, for a backend to fill in. */
struct gc_collection run_blank_collection(void);
void run_fail(struct run *run, enum run_status status, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Computes run->record. In a run without times, the events' times become GC_UNKNOWN. */
void run_record(struct run *run, const struct cell *cell);

extern const char *const gc_reason_names[], *const gc_phase_names[];
/* A shared phase's name, or that of one of the collector's own; NULL past the last. */
const char *run_phase_name(const struct run *run, unsigned phase);

/* A member of a record that is text, or NULL. */
const char *record_text(const json_t *record, const char *name);
bool record_is_ok(const json_t *record);
/* Whether its heap was given as a size, not as a limit. It takes a cell's description too. */
bool record_has_heap_size(const json_t *record);
