/* The inline half of trace.h, which includes it. */
#pragma once

#include "header.h"

#include <string.h>

/* An object this close to the last one is in the cache or on its way, and skips the ring. */
#define NEARBY_BYTES ((uintptr_t)8192)
#define TRACE_PAGE_BYTES 4096
/* Longer objects leave the inner loop, and are scanned in pieces: that bounds a step, and lets
 * workers share one array. The number of a piece rides above the address in an entry. */
#define SHORT_SLOTS 32
#define PIECE_SLOTS ((size_t)8192)
#define PIECE_SHIFT 48
#define MAX_PIECES ((size_t)1 << (64 - PIECE_SHIFT))
#define SLOT_PREFETCH_DISTANCE ((size_t)16)

GC_INLINE struct tracing tracing_open(const struct tracer *tracer, unsigned style) {
    tracer->bottom[-1] = NULL;
    return (struct tracing){.newest = tracer->top[-1],
                            .top = tracer->top - 1,
                            .worker = style & TRACE_PARALLEL ? tracer->index : 0,
                            .style = style};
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
    *tracing->top = tracing->newest;
    tracer->top = tracing->top + 1;
    tally_add(&tracer->tally, &tracing->tally);
}

GC_INLINE gc_ref trace_load(const struct tracing *tracing, gc_ref *slot) {
    return tracing->style & TRACE_BESIDE_MUTATORS ? __atomic_load_n(slot, __ATOMIC_ACQUIRE) : *slot;
}

GC_INLINE bool is_nearby(const void *address, const void *other) {
    return (uintptr_t)address - (uintptr_t)other + NEARBY_BYTES < 2 * NEARBY_BYTES;
}

GC_INLINE bool edges_waiting(const struct tracing *tracing) {
    return tracing->style & TRACE_PARALLEL && tracing->edges->oldest != tracing->edges->newest;
}

GC_INLINE void visit_oldest_edge(struct tracing *tracing, trace_visit *visit) {
    struct edge edge = tracing->edges->entries[tracing->edges->oldest++ % EDGE_SLOTS];
    visit(tracing, edge.slot, edge.target);
}

/* Visits the slot that `from` is, or was copied to; in parallel, perhaps an earlier one instead. */
GC_INLINE void trace_edge(struct tracing *tracing, gc_ref *slot, gc_ref *from, trace_visit *visit) {
    struct edge edge = {slot, trace_load(tracing, from)};
    if (tracing->style & TRACE_PARALLEL && edge.target && !is_nearby(edge.target, from) &&
        !is_nearby(edge.target, tracing->last_distant)) {
        struct edges *edges = tracing->edges;
        tracing->last_distant = edge.target;
        __builtin_prefetch(tracing->claim_address(edge.target), 1);
        edges->entries[edges->newest++ % EDGE_SLOTS] = edge;
        if (edges->newest - edges->oldest < EDGE_SLOTS)
            return;
        edge = edges->entries[edges->oldest++ % EDGE_SLOTS];
    }
    visit(tracing, edge.slot, edge.target);
}

/* The object whose slots get the results. */
GC_INLINE gc_ref trace_holder(const struct tracing *tracing, gc_ref object) {
    if (!(tracing->style & TRACE_ORIGINALS))
        return object;
    return state_address(tracing->style & TRACE_PARALLEL
                             ? __atomic_load_n(&object->state, __ATOMIC_RELAXED)
                             : object->state);
}

/* Piece p brings p + 1, p + 2, p + 4 and so on, short of its own lowest bit. They come off the stack
 * in order, and the oldest entry stands for half of what is left, which a thief can take whole. */
GC_INLINE void push_later_pieces(struct tracing *tracing, gc_ref object, size_t piece, size_t count) {
    for (size_t step = (piece ? piece & -piece : MAX_PIECES) / 2; step; step /= 2)
        if ((piece + step) * PIECE_SLOTS < count)
            trace_push(tracing, (gc_ref)((uintptr_t)object + ((piece + step) << PIECE_SHIFT)));
}

/* Scans one piece of an object that has `count` slots, and returns the slots in the piece. */
GC_INLINE size_t trace_scan_piece(struct tracing *tracing, gc_ref object, size_t piece,
                                  size_t count, trace_visit *visit) {
    gc_ref *slot = trace_holder(tracing, object)->refs + piece * PIECE_SLOTS;
    if (count > PIECE_SLOTS)
        push_later_pieces(tracing, object, piece, count);
    count = min_size(count - piece * PIECE_SLOTS, PIECE_SLOTS);
    for (gc_ref *end = slot + count; slot != end; slot++)
        trace_edge(tracing, slot, slot, visit);
    return count;
}

GC_INLINE void trace_scan_whole(struct tracing *tracing, gc_ref object, size_t count,
                                trace_visit *visit) {
    gc_ref *from = object->refs, *slot = trace_holder(tracing, object)->refs;
    /* In pairs, which halves the jumps and gives neighbouring fields branches of their own. */
    if (count % 2)
        trace_edge(tracing, slot++, from++, visit);
    for (count /= 2; count; count--, slot += 2, from += 2) {
        trace_edge(tracing, slot, from, visit);
        trace_edge(tracing, slot + 1, from + 1, visit);
    }
}

/* Starts to fetch an entry, and returns the one that has waited longest if the ring is full. */
GC_INLINE gc_ref ring_exchange(struct ring *ring, gc_ref entry) {
    __builtin_prefetch(entry);
    __builtin_prefetch((char *)entry + 39);
    ring->entries[ring->newest++ % RING_SLOTS] = entry;
    return ring->newest - ring->oldest < RING_SLOTS ? NULL
                                                    : ring->entries[ring->oldest++ % RING_SLOTS];
}

/* Scans a short object, and goes on with those that come to the top of the stack in the same page.
 * This is the inner loop on lists and trees, so it tests nothing else: neither NULL nor a
 * resumed entry is in any page. Returns the work done. */
GC_INLINE ptrdiff_t trace_scan_page(struct tracing *tracing, gc_ref object, size_t count,
                                    trace_enter *enter, trace_visit *visit) {
    for (ptrdiff_t work = 0;; work += WORK_PER_OBJECT) {
        trace_scan_whole(tracing, object, count, visit);
        if (tracing->style & TRACE_BREADTH_FIRST ||
            GC_UNLIKELY(((uintptr_t)tracing->newest ^ (uintptr_t)object) >= TRACE_PAGE_BYTES))
            return work;
        object = trace_pop(tracing);
        /* A tree is traced back and forth through its pages, which the hardware does not foresee.
         */
        __builtin_prefetch((char *)object - TRACE_PAGE_BYTES);
        __builtin_prefetch((char *)object + TRACE_PAGE_BYTES);
        if (tracing->style & TRACE_SIZED_BY_PAGE)
            continue;
        count = enter(tracing, object, true);
        if (GC_UNLIKELY(count > SHORT_SLOTS))
            return work + (ptrdiff_t)trace_scan_piece(tracing, object, 0, count, visit);
    }
}

/* Takes entries until the work or the stack runs out, and returns the new bottom. */
GC_INLINE gc_ref *trace_entries(struct tracing *tracing, struct ring *ring, gc_ref *bottom,
                                ptrdiff_t work, trace_enter *enter, trace_visit *visit) {
    const bool prefetches = tracing->style & TRACE_PREFETCHED;
    for (gc_ref object = NULL; work > 0; work -= WORK_PER_OBJECT) {
        gc_ref entry;
        if (tracing->style & TRACE_BREADTH_FIRST && bottom < tracing->top) {
            entry = *bottom;
            *bottom++ = NULL;
        } else if (GC_LIKELY(tracing->newest)) {
            entry = trace_pop(tracing);

            if (prefetches && !is_nearby(entry, object) && !(entry = ring_exchange(ring, entry)))
                continue;
        } else if (prefetches && ring->oldest != ring->newest) {
            entry = ring->entries[ring->oldest++ % RING_SLOTS];
        } else if (edges_waiting(tracing)) {
            visit_oldest_edge(tracing, visit);
            continue;
        } else {
            break;
        }
        size_t piece = (uintptr_t)entry >> PIECE_SHIFT;
        object = GC_LIKELY(!piece) ? entry : (gc_ref)((uintptr_t)entry - (piece << PIECE_SHIFT));
        size_t count = enter(tracing, object, piece == 0);
        work -= GC_LIKELY(count <= SHORT_SLOTS)
                    ? trace_scan_page(tracing, object, count, enter, visit)
                    : (ptrdiff_t)trace_scan_piece(tracing, object, piece, count, visit);
    }
    return bottom;
}

GC_INLINE bool trace_loop(struct tracer *tracer, ptrdiff_t work, unsigned style, trace_enter *enter,
                          trace_visit *visit, trace_claim_address *claim_address) {
    struct tracing tracing = tracing_open(tracer, style);
    tracing.edges = &tracer->edges;
    tracing.claim_address = claim_address;
    tracer->bottom = trace_entries(&tracing, &tracer->ring, tracer->bottom, work, enter, visit);
    while (edges_waiting(&tracing))
        visit_oldest_edge(&tracing, visit);
    tracing_close(tracer, &tracing);
    return trace_end_step(tracer);
}

/* Prefetches each slot, and then its target, ahead of the visit. */
GC_INLINE void trace_slot_loop(struct tracer *tracer, gc_ref *const *slots, size_t count,
                               unsigned style, trace_visit *visit,
                               trace_claim_address *claim_address) {
    struct tracing tracing = tracing_open(tracer, style);
    for (size_t i = 0; i < count; i++) {
        if (i + 2 * SLOT_PREFETCH_DISTANCE < count) {
            __builtin_prefetch(slots[i + 2 * SLOT_PREFETCH_DISTANCE]);
            gc_ref target = *slots[i + SLOT_PREFETCH_DISTANCE];
            if (style & TRACE_PARALLEL && target)
                __builtin_prefetch(claim_address(target), 1);
            __builtin_prefetch(target);
            __builtin_prefetch((void *)((uintptr_t)target + 47));
        }
        visit(&tracing, slots[i], *slots[i]);
    }
    tracing_close(tracer, &tracing);
}

/* Sets a bit, and says whether it was clear. */
GC_INLINE bool claim_bit(const struct tracing *tracing, uint64_t *word, size_t index) {
    uint64_t bit = UINT64_C(1) << index % 64;
    if (!(tracing->style & TRACE_PARALLEL)) {
        uint64_t before = *word, after = before | bit;
        if (after == before)
            return false;
        *word = after;
        return true;
    }
    return !(__atomic_load_n(word, __ATOMIC_RELAXED) & bit) &&
           !(__atomic_fetch_or(word, bit, __ATOMIC_RELAXED) & bit);
}
