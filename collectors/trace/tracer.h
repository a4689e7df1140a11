/* The state of a trace, and the functions that make one kind of trace differ from another. */
#pragma once

#include "trace/stripes.h"

/* How a kind of trace goes about its work; with none of these, plainly depth first. */
enum trace_style {
    TRACE_PREFETCHED = 1, /* what a scan will read is fetched ahead, unless `prefetches` is off */
    TRACE_BREADTH_FIRST = 2,
    /* For copying. The stack holds the forwarded originals and references are read from those, so
     * that following a list does not wait for each copy to be placed and written. */
    TRACE_ORIGINALS = 4,
    TRACE_UNSTACKED = 8, /* copies are not pushed: the collector finds them by itself */
    TRACE_BESIDE_MUTATORS = 16,
    TRACE_SIZED_BY_PAGE = 32, /* objects that start in one 4 KiB page have as many slots */
    TRACE_SHARDED = 64,       /* added by TRACE_KIND; see shards.h */
    /* With TRACE_PREFETCHED, the kind's trace_prefetch sees edges some time before their visits. */
    TRACE_FORESEEING = 128,
};

/* A copier leaves what lies below this alone, so it is not worth fetching. NULL at first. */
extern char *copied_floor;
extern uint64_t prefetches;
#define PREFETCH_OPTION                                                                            \
    {                                                                                              \
        "prefetch", OPTION_BOOL, &prefetches,                                                      \
            .initial = 1, .max = 1,                                                                \
            .help = "Marking and copying fetch objects before they need them"                      \
    }

/* Work is counted in slots, and a short object is taken to have this many. */
#define WORK_PER_OBJECT 4
#define RING_SLOTS 32 /* enough objects' work to outlast a miss to memory */

struct ring {
    size_t oldest, newest;
    gc_ref entries[RING_SLOTS];
};

/* Whether visiting this target could do anything. If not, it is not sent to its shard. */
typedef bool trace_filter(gc_ref target);
/* Starts to fetch what receiving this edge will touch. It may be a stack entry. */
typedef void trace_prefetch(struct edge edge);

struct tally {
    /* Survivors of the youngest generation: those that left it, and those that stayed. */
    uint64_t promoted_bytes, promoted_objects;
    uint64_t young_bytes, young_objects;
    uint64_t objects;      /* of any generation, that a copier or the live map's marker found */
    uint64_t copied_bytes; /* set by copy_end */
    uint64_t older_bytes;  /* objects moved from other generations */
    uint64_t slot_bytes;   /* what the promoted ones take up in size classes */
};

struct tracer {
    /* Objects that wait to be scanned are [bottom, top). The stack cannot overflow: it has address
     * space for every object that a space can hold. */
    _Alignas(128) gc_ref *stack;
    gc_ref *bottom, *top;
    size_t charged_entries; /* the deepest that it has been */
    struct tally tally;
    unsigned shard, worker; /* the second is whoever runs it now */
    struct ring ring;       /* empty between steps */
    struct edge *outboxes[MAX_SHARDS];
};

/* One for each shard, and one for work that goes on between pauses. */
extern struct tracer tracers[MAX_SHARDS + 1];
#define BACKGROUND_TRACER (&tracers[MAX_SHARDS])

/* The part of a tracer that the loop keeps in registers. */
struct tracing {
    /* The newest entry is not in memory, or following a list would wait for every store before it.
     * It is NULL if the stack is empty, which is what lies under the bottom. */
    gc_ref newest, *top;
    struct tally tally;
    uintptr_t stride; /* the last along a list, for a kind that looks ahead there */
    unsigned worker;
    unsigned style; /* a constant */
    /* Only for a shard. */
    const void *home; /* in the stripe that is being scanned, which is the shard's own */
    unsigned shard;
    struct edge **outboxes;
};

GC_INLINE void trace_push(struct tracing *tracing, gc_ref object) {
    *tracing->top++ = tracing->newest;
    tracing->newest = object;
}

GC_INLINE gc_ref trace_pop(struct tracing *tracing) {
    gc_ref entry = tracing->newest;
    tracing->newest = *--tracing->top;
    return entry;
}

/* Returns how many words from refs[0] on to visit. `first` is false for a later piece. */
typedef size_t trace_enter(struct tracing *tracing, gc_ref object, bool first);
/* Pushes the slot's target if it is newly found and has to be scanned. */
typedef void trace_visit(struct tracing *tracing, gc_ref *slot, gc_ref target);

GC_INLINE size_t enter_references(GC_UNUSED struct tracing *tracing, gc_ref object,
                                  GC_UNUSED bool first) {
    return object->ref_count;
}

struct trace_kind {
    /* Scans about `work` slots, and says if any work is left. */
    bool (*step)(struct tracer *tracer, ptrdiff_t work);
    void (*visit)(struct tracer *tracer, gc_ref *const *slots, size_t count);
    /* The same for a shard, or NULL. Its step returns the work done. */
    size_t (*shard_step)(struct tracer *tracer, ptrdiff_t work);
    void (*receive)(struct tracer *tracer, const struct edge *edges, size_t count);
    bool copies;
};

/* Returns whether any work is left. */
bool trace_end_step(struct tracer *tracer);
