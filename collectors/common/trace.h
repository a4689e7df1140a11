/* The one tracing loop, behind every marker and copier. A collector gives it two inline functions
 * with TRACE_KIND, and gets serial and parallel versions with those compiled in. */
#pragma once

#include "vector.h"
#include "workers.h"

enum trace_order {
    TRACE_DEPTH,            /* for copying, where what waits to be scanned is in the cache */
    TRACE_DEPTH_PREFETCHED, /* objects wait in a ring until their prefetch has arrived */
    TRACE_BREADTH,
};

struct tally {
    /* Survivors of the youngest generation: those that left it, and those that stayed. */
    uint64_t promoted_bytes, promoted_objects;
    uint64_t young_bytes, young_objects;
    uint64_t older_bytes; /* objects moved from other generations */
    uint64_t slot_bytes;  /* what the promoted ones take up in size classes */
};

struct tracer {
    /* Objects that wait to be scanned are [bottom, top). The stack cannot overflow: it has address
     * space for every object that a space can hold. */
    _Alignas(128) gc_ref *stack;
    gc_ref *bottom, *top;
    struct tally tally;
    unsigned index;
};

/* One for each worker, and one for work that goes on between pauses. */
extern struct tracer tracers[MAX_WORKERS + 1];
#define BACKGROUND_TRACER (&tracers[MAX_WORKERS])

/* The part of a tracer that the loop keeps in registers. */
struct tracing {
    gc_ref *top;
    struct tally tally;
    unsigned worker;
    bool parallel; /* a constant: other workers are tracing too */
};

GC_INLINE void trace_push(struct tracing *tracing, gc_ref object) {
    *tracing->top++ = object;
}

/* Returns how many words from refs[0] on to visit. `first` is false when a long object is resumed.
 */
typedef size_t trace_enter(struct tracing *tracing, gc_ref object, bool first);
/* Pushes the slot's target if it is newly found and has to be scanned. */
typedef void trace_visit(struct tracing *tracing, gc_ref *slot);

GC_INLINE size_t enter_references(struct tracing *tracing, gc_ref object, bool first) {
    (void)tracing, (void)first;
    return object->ref_count;
}

struct trace_kind {
    /* Each serial, then parallel. A step scans about `work` slots, and says if any work is left. */
    bool (*step[2])(struct tracer *tracer, ptrdiff_t work);
    void (*visit[2])(struct tracer *tracer, gc_ref *const *slots, size_t count);
};

void trace_start(void);
/* These two share their work among the workers when there is enough of it. */
void trace_slots(const struct trace_kind *kind, const slot_list *slots);
void trace_drain(const struct trace_kind *kind);
/* The sum over the workers since the last call. */
struct tally trace_take_tally(void);

#include "trace_loop.h"

#define TRACE_VERSION(name, order, enter, visit, parallel)                                         \
    static bool name##_step_##parallel(struct tracer *tracer, ptrdiff_t work) {                    \
        return trace_loop(tracer, work, order, enter, visit, parallel);                            \
    }                                                                                              \
    static void name##_visit_##parallel(struct tracer *tracer, gc_ref *const *slots, size_t n) {   \
        trace_slot_loop(tracer, slots, n, visit, parallel);                                        \
    }

/* TRACE_KIND(name, ...) defines `static const struct trace_kind name`. */
#define TRACE_KIND(name, order, enter, visit)                                                      \
    TRACE_VERSION(name, order, enter, visit, 0)                                                    \
    TRACE_VERSION(name, order, enter, visit, 1)                                                    \
    static const struct trace_kind name = {{name##_step_0, name##_step_1},                         \
                                           {name##_visit_0, name##_visit_1}}

/* For a kind that only one thread ever runs. */
#define SERIAL_TRACE_KIND(name, order, enter, visit)                                               \
    TRACE_VERSION(name, order, enter, visit, 0)                                                    \
    static const struct trace_kind name = {{name##_step_0}, {name##_visit_0}}
