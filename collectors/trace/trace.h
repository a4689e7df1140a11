/* The one tracing loop, behind every marker and copier. A collector gives it inline functions
 * with TRACE_KIND, and gets serial and sharded versions with those compiled in. */
#pragma once

#include "trace/trace_loop.h"

void trace_start(void);
/* These two share their work among the workers when there is enough of it. */
void trace_slots(const struct trace_kind *kind, const slot_list *slots);
void trace_drain(const struct trace_kind *kind);
/* The sum over the shards since the last call. */
struct tally trace_take_tally(void);

#define SERIAL_TRACE_FUNCTIONS(name, style, enter, visit, prefetch)                                \
    static bool name##_step(struct tracer *tracer, ptrdiff_t work) {                               \
        trace_loop(tracer, work, style, enter, visit, prefetch);                                   \
        return trace_end_step(tracer);                                                             \
    }                                                                                              \
    static void name##_visit(struct tracer *tracer, gc_ref *const *slots, size_t count) {          \
        trace_slot_loop(tracer, slots, count, style, visit);                                       \
    }

/* TRACE_KIND(name, ...) defines `static const struct trace_kind name`. */
#define TRACE_KIND(name, style, enter, visit, filter, prefetch)                                    \
    SERIAL_TRACE_FUNCTIONS(name, style, enter, visit, prefetch)                                    \
    GC_INLINE void name##_route(struct tracing *tracing, gc_ref *slot, gc_ref target) {            \
        visit_or_send(tracing, (struct edge){slot, target}, visit, filter);                        \
    }                                                                                              \
    static size_t name##_shard_step(struct tracer *tracer, ptrdiff_t work) {                       \
        return trace_loop(tracer, work, (style) | TRACE_SHARDED, enter, name##_route, NULL);       \
    }                                                                                              \
    static void name##_receive(struct tracer *tracer, const struct edge *edges, size_t count) {    \
        trace_receive_loop(tracer, edges, count, (style) | TRACE_SHARDED, visit, prefetch);        \
    }                                                                                              \
    static const struct trace_kind name = {name##_step, name##_visit, name##_shard_step,           \
                                           name##_receive, ((style)&TRACE_ORIGINALS) != 0}

/* For a kind that only one thread ever runs. */
#define SERIAL_TRACE_KIND(name, style, enter, visit)                                               \
    SERIAL_TRACE_FUNCTIONS(name, style, enter, visit, NULL)                                        \
    static const struct trace_kind name = {name##_step, name##_visit, NULL, NULL, false}
