/* The inline half of trace.h, which includes it. */
#pragma once

#include <string.h>

#define RING_SLOTS 32
/* An object this close to the last one is in the cache or on its way, and skips the ring. */
#define NEARBY_BYTES 1024
/* Long objects are scanned in pieces, which bounds a step and lets workers share one array. The
 * number of the next piece rides above the address in a stack entry. */
#define PIECE_SLOTS 8192
#define PIECE_SHIFT 48
#define SLOT_PREFETCH_DISTANCE 16

GC_INLINE struct tracing tracing_open(const struct tracer *tracer, bool parallel) {
    return (struct tracing){.top = tracer->top, .worker = tracer->index, .parallel = parallel};
}

GC_INLINE void tally_add(struct tally *sum, const struct tally *more) {
    sum->young_bytes += more->young_bytes;
    sum->young_objects += more->young_objects;
    sum->promoted_bytes += more->promoted_bytes;
    sum->promoted_objects += more->promoted_objects;
    sum->older_bytes += more->older_bytes;
    sum->slot_bytes += more->slot_bytes;
}

GC_INLINE void tracing_close(struct tracer *tracer, const struct tracing *tracing) {
    tracer->top = tracing->top;
    tally_add(&tracer->tally, &tracing->tally);
}

/* Returns the number of slots visited. */
GC_INLINE size_t trace_scan(struct tracing *tracing, gc_ref entry, trace_enter *enter,
                            trace_visit *visit) {
    uintptr_t piece = (uintptr_t)entry >> PIECE_SHIFT;
    gc_ref *slot;
    size_t count;
    if (GC_LIKELY(piece == 0)) {
        slot = entry->refs;
        count = enter(tracing, entry, true);
    } else {
        gc_ref object = (gc_ref)((uintptr_t)entry - (piece << PIECE_SHIFT));
        slot = object->refs + piece * PIECE_SLOTS;
        count = enter(tracing, object, false) - piece * PIECE_SLOTS;
    }
    if (GC_UNLIKELY(count > PIECE_SLOTS)) {
        trace_push(tracing, (gc_ref)((uintptr_t)entry + ((uintptr_t)1 << PIECE_SHIFT)));
        count = PIECE_SLOTS;
    }
    for (gc_ref *end = slot + count; slot != end; slot++)
        visit(tracing, slot);
    return count;
}

GC_INLINE void trace_loop_prefetched(struct tracing *tracing, gc_ref *bottom, ptrdiff_t work,
                                     trace_enter *enter, trace_visit *visit) {
    gc_ref ring[RING_SLOTS];
    size_t oldest = 0, newest = 0;
    uintptr_t nearby = 0;
    while (work > 0) {
        gc_ref entry;
        if (tracing->top != bottom) {
            entry = *--tracing->top;
            if ((uintptr_t)entry - nearby > 2 * NEARBY_BYTES) {
                __builtin_prefetch(entry);
                __builtin_prefetch((char *)entry + 32);
                ring[newest++ % RING_SLOTS] = entry;
                if (newest - oldest < RING_SLOTS)
                    continue;
                entry = ring[oldest++ % RING_SLOTS];
            }
        } else if (oldest != newest) {
            entry = ring[oldest++ % RING_SLOTS];
        } else {
            break;
        }
        nearby = (uintptr_t)entry - NEARBY_BYTES;
        work -= (ptrdiff_t)trace_scan(tracing, entry, enter, visit) + 1;
    }
    while (oldest != newest)
        trace_push(tracing, ring[--newest % RING_SLOTS]);
}

GC_INLINE bool trace_loop(struct tracer *tracer, ptrdiff_t work, enum trace_order order,
                          trace_enter *enter, trace_visit *visit, bool parallel) {
    struct tracing tracing = tracing_open(tracer, parallel);
    gc_ref *bottom = tracer->bottom;
    if (order == TRACE_DEPTH_PREFETCHED)
        trace_loop_prefetched(&tracing, bottom, work, enter, visit);
    else
        while (work > 0 && tracing.top != bottom) {
            gc_ref entry = order == TRACE_BREADTH ? *bottom++ : *--tracing.top;
            work -= (ptrdiff_t)trace_scan(&tracing, entry, enter, visit) + 1;
        }
    /* Entries leave from the bottom too; move the rest down once that has paid for itself. */
    ptrdiff_t waiting = tracing.top - bottom;
    if (bottom - tracer->stack > waiting) {
        bottom = memcpy(tracer->stack, bottom, (size_t)waiting * sizeof(gc_ref));
        tracing.top = bottom + waiting;
    }
    tracer->bottom = bottom;
    tracing_close(tracer, &tracing);
    return waiting != 0;
}

/* Prefetches each slot, and then its target, ahead of the visit. */
GC_INLINE void trace_slot_loop(struct tracer *tracer, gc_ref *const *slots, size_t count,
                               trace_visit *visit, bool parallel) {
    struct tracing tracing = tracing_open(tracer, parallel);
    for (size_t i = 0; i < count; i++) {
        if (i + 2 * SLOT_PREFETCH_DISTANCE < count) {
            __builtin_prefetch(slots[i + 2 * SLOT_PREFETCH_DISTANCE]);
            char *target =
                (char *)__atomic_load_n(slots[i + SLOT_PREFETCH_DISTANCE], __ATOMIC_RELAXED);
            __builtin_prefetch(target);
            __builtin_prefetch((void *)((uintptr_t)target + 47));
        }
        visit(&tracing, slots[i]);
    }
    tracing_close(tracer, &tracing);
}

/* Sets a bit, and says whether it was clear. */
GC_INLINE bool claim_bit(const struct tracing *tracing, uint64_t *word, size_t index) {
    uint64_t bit = UINT64_C(1) << index % 64;
    if (!tracing->parallel) {
        if (*word & bit)
            return false;
        *word |= bit;
        return true;
    }
    return !(__atomic_load_n(word, __ATOMIC_RELAXED) & bit) &&
           !(__atomic_fetch_or(word, bit, __ATOMIC_RELAXED) & bit);
}
