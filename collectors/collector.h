/* What the runner needs from the one collector that it is linked with. */
#pragma once

#include "gc.h"
#include "option.h"
#include "recorded.h"

#define GC_MAX_THREADS 64 /* mutators; it sizes the tables that hold a row for each */

/* A workload that needs a feature is skipped on a collector that lacks it. X(constant, bit, name)
 */
#define GC_FEATURES(X)                                                                             \
    X(GC_THREADS, 1, "threads")                                                                    \
    X(GC_PINNING, 2, "pinning")                                                                    \
    X(GC_FINALIZERS, 4, "finalizers") /* and weak references */

#define GC_FEATURE_CONSTANT(constant, bit, name) constant = (bit),
enum gc_feature { GC_FEATURES(GC_FEATURE_CONSTANT) };

/* What a run with settings.finds_live_peak found. */
struct gc_heap_need {
    size_t peak_live_bytes;
    size_t too_little_bytes, enough_bytes; /* heap limits at which the run fails, and ends well */
    bool needs_trial; /* `enough_bytes` may be too little, as where pins leave gaps */
};

/* A figure of the collector's own, for the record's `collector_metrics`. One whose name ends in
 * _bytes is a size. The value is read once, after gc_stop; GC_UNKNOWN makes it null. */
struct gc_counter {
    const char *name;
    const uint64_t *value;
    const char *help;
};

struct gc_collector {
    const char *name, *help;
    const struct gc_option *options;
    unsigned generations; /* the most that it has in any mode; 0 if it never collects */
    unsigned lacks;       /* gc_feature bits */
    bool conservative;    /* it may keep objects that are unreachable */
    /* Optional. Why the options do not go together, or NULL. */
    const char *(*check)(void);
    /* Optional. How many generations it has with these options. */
    unsigned (*generations_in_use)(void);
    /* Optional. As gc_alloc, for an object without references in a heap where nothing moves. */
    gc_ref (*alloc_pinned)(struct gc_thread *thread, size_t bytes);
    /* Optional. Which GC_VARIANT of the fast path this run needs; asked after gc_start. */
    unsigned (*variant)(void);
    /* Optional. The cores that this many mutators and the collector's threads can use; 0 for all.
     * Without it, one for each mutator. */
    unsigned (*cpus_wanted)(unsigned threads);
    /* Optional. Asked after gc_stop, in a run with settings.finds_live_peak. */
    struct gc_heap_need (*heap_need)(void);
    /* Optional. Names begin with a letter, and hold lower-case letters, digits and underscores. */
    const struct gc_counter *counters; /* ends with a row that has no name */
    const char *const *phases;         /* the names of GC_OWN_PHASE(0) and on; ends with NULL */
};
extern const struct gc_collector gc_collector;
/* The generations of this run. The runner sets it once the options are checked. */
extern unsigned gc_generations;

struct gc_settings {
    unsigned threads;
    size_t heap_limit; /* 0 for none. The collector works to stay under it. */
    bool fills_heap;   /* the limit is the heap's size, and all of it may be used from the start */
    size_t memory_limit;    /* 0 for none. Changes no decision: past it the run is out of memory. */
    size_t container_bytes; /* 0 for none. The memory that a runtime would find it has. */
    struct gc_recorded recorded;
    size_t cache_bytes; /* of the last-level cache; 0 if unknown */
    unsigned cpus;      /* how many the run may use */
    bool verify;        /* check the heap around every collection */
    unsigned stress;    /* if not 0, allocation buffers are tiny and every Nth refill collects */
    /* A concurrent or incremental cycle does each stage's work in the pause that starts the stage,
     * so that its counts repeat. */
    bool instant_cycles;
    /* Such a cycle counts as under way until this many bytes have been allocated for each MiB that
     * it condemned. */
    size_t cycle_bytes_per_mib;
    /* If set, the allocating thread calls it with every new object; the run is not timed. */
    void (*on_birth)(gc_ref object);
    bool finds_live_peak; /* measure the heap that one mutator needs; the run is not timed */
    /* The collector's to set. It gets what a strong or pinned handle held when it was freed. */
    void (*on_drop)(gc_ref object);
};

/* Makes the heap, once the options are filled in. The observer already works. */
void gc_start(const struct gc_settings *settings);
/* Each mutator calls these on its own stack. `stack_base` is above every frame of the workload.
 * Roots must be popped before detaching; handles stay valid. */
struct gc_thread *gc_attach(unsigned index, void *stack_base);
void gc_detach(struct gc_thread *thread);

/* Optional. Whether a thread of the collector has work beside the mutators. Any thread may ask. */
bool gc_is_working(void);

struct gc_totals {
    uint64_t allocated_bytes;
    uint64_t large_allocated_bytes; /* GC_UNKNOWN without a large-object space */
    uint64_t peak_committed_bytes;
    /* These two count only with `has_details`. */
    bool has_details;
    uint64_t born_old_bytes; /* small objects, allocated straight into an older generation */
    uint64_t stall_ns;       /* that mutators waited for memory or helped, outside pauses */
};
/* After the last gc_detach: stops the collector's threads. A concurrent collection that is still
 * under way is reported with the figures that it lacks left GC_UNKNOWN. */
void gc_stop(void);
/* After gc_stop, or when the run ends early; then other threads' last buffers may be left out. */
struct gc_totals gc_totals(void);
