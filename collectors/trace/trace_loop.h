/* The loops that trace.h compiles for each kind of trace. */
#pragma once

#include "base/header.h"
#include "trace/trace_pieces.h"

#include <string.h>

/* An object this close to the last one is in the cache or on its way, and skips the ring. */
#define NEARBY_BYTES ((uintptr_t)8192)
#define TRACE_PAGE_BYTES 4096               /* hardware prefetchers stop at these borders */
#define CACHE_LINE_BYTES 64                 /* on x86-64 and most of ARM */
#define LINE_SLOTS 8                        /* in a cache line */
#define FORESEEN_SLOTS 32                   /* enough visits to outlast a miss to memory */
#define SHORT_SLOTS 32                      /* longer objects leave the inner loop */
#define SLOT_PREFETCH_DISTANCE ((size_t)16) /* about the misses that a core has in flight */

GC_INLINE struct tracing tracing_open(struct tracer *tracer, unsigned style) {
    tracer->bottom[-1] = NULL;
    return (struct tracing){.newest = tracer->top[-1],
                            .top = tracer->top - 1,
                            .worker = style & TRACE_SHARDED ? tracer->worker : 0,
                            .style = style,
                            .shard = tracer->shard,
                            .outboxes = tracer->outboxes};
}

GC_INLINE void tally_add(struct tally *sum, const struct tally *more) {
    sum->young_bytes += more->young_bytes;
    sum->young_objects += more->young_objects;
    sum->promoted_bytes += more->promoted_bytes;
    sum->promoted_objects += more->promoted_objects;
    sum->objects += more->objects;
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

/* Visits the slot that `from` is, or was copied to. */
GC_INLINE void trace_edge(struct tracing *tracing, gc_ref *slot, gc_ref *from, trace_visit *visit) {
    visit(tracing, slot, trace_load(tracing, from));
}

GC_INLINE void visit_or_send(struct tracing *tracing, struct edge edge, trace_visit *visit,
                             trace_filter *filter) {
    if (!filter(edge.target))
        return;
    if (same_stripe(edge.target, tracing->home))
        visit(tracing, edge.slot, edge.target);
    else
        shard_send(tracing->outboxes, edge.target, edge);
}

/* The object whose slots get the results. */
GC_INLINE gc_ref trace_holder(const struct tracing *tracing, gc_ref object) {
    return tracing->style & TRACE_ORIGINALS ? state_address(object->state) : object;
}

GC_INLINE gc_ref *piece_slots(const struct tracing *tracing, gc_ref object, size_t piece) {
    return trace_holder(tracing, object)->refs + piece * PIECE_SLOTS;
}

/* Passes over a cache line's worth of NULLs at a time. */
GC_INLINE gc_ref *skip_nulls(const struct tracing *tracing, gc_ref *slot, gc_ref *end) {
    for (; end - slot >= LINE_SLOTS; slot += LINE_SLOTS) {
        if (tracing->style & TRACE_PREFETCHED)
            __builtin_prefetch((void *)((uintptr_t)slot + TRACE_PAGE_BYTES));
        uintptr_t any = 0;
#pragma GCC unroll 8
        for (size_t i = 0; i < LINE_SLOTS; i++)
            any |= (uintptr_t)trace_load(tracing, slot + i);
        if (any)
            break;
    }
    return slot;
}

/* A shard would fetch what others are about to write. */
GC_INLINE bool foresees(const struct tracing *tracing, trace_prefetch *prefetch) {
    return prefetch && tracing->style & TRACE_FORESEEING && tracing->style & TRACE_PREFETCHED;
}

/* The slot stands in for NULL, since fetching what is not mapped walks the page tables each time.
 */
GC_INLINE void foresee(gc_ref *slot, trace_prefetch *prefetch) {
    prefetch((struct edge){slot, *slot ? *slot : (gc_ref)slot});
}

/* Scans one piece of an object that has `count` slots, and returns the slots in the piece. */
GC_INLINE size_t trace_scan_piece(struct tracing *tracing, gc_ref object, size_t piece,
                                  size_t count, trace_visit *visit, trace_prefetch *prefetch) {
    gc_ref *slot = piece_slots(tracing, object, piece);
    if (count > PIECE_SLOTS)
        push_later_pieces(tracing, object, piece, count);
    count = min_size(count - piece * PIECE_SLOTS, PIECE_SLOTS);
    for (gc_ref *end = slot + count; (slot = skip_nulls(tracing, slot, end)) != end;) {
        for (gc_ref *stop = slot + min_size(LINE_SLOTS, (size_t)(end - slot)); slot != stop;
             slot++) {
            if (foresees(tracing, prefetch) && end - slot > FORESEEN_SLOTS)
                foresee(slot + FORESEEN_SLOTS, prefetch);
            trace_edge(tracing, slot, slot, visit);
        }
    }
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

/* An object may start anywhere in a cache line, so its first slots may lie in the next. This gets
 * the next line too whenever less than half of the first is the object's. */
GC_INLINE void prefetch_object(gc_ref object) {
    __builtin_prefetch(object);
    __builtin_prefetch((void *)((uintptr_t)object + CACHE_LINE_BYTES / 2));
}

/* A copier has read the object already, and will miss on what it refers to. */
GC_INLINE void prefetch_targets(gc_ref object) {
    for (size_t i = 0, count = min_size(object->ref_count, SHORT_SLOTS); i < count; i++)
        if ((uintptr_t)object->refs[i] > (uintptr_t)copied_floor)
            prefetch_object(object->refs[i]);
}

/* The hardware does not foresee the uneven stride of a sparse list. */
GC_INLINE void prefetch_along(const void *before, const void *object) {
    __builtin_prefetch((void *)(3 * (uintptr_t)object - 2 * (uintptr_t)before));
}

/* Halfway through the ring an object has arrived, and tells what its scan will touch. */
GC_INLINE void foresee_entry(gc_ref entry, trace_prefetch *prefetch) {
    if (entry_piece(entry) != 0)
        return;
    prefetch((struct edge){entry->refs, entry});
    for (size_t i = 0, count = min_size(entry->ref_count, SHORT_SLOTS); i < count; i++)
        foresee(&entry->refs[i], prefetch);
}

/* Starts to fetch what scanning an entry will read, and returns the entry that has waited longest
 * if the ring is full. */
GC_INLINE gc_ref ring_exchange(const struct tracing *tracing, struct ring *ring, gc_ref entry,
                               trace_prefetch *prefetch) {
    if (!(tracing->style & TRACE_ORIGINALS)) {
        prefetch_object(entry);
    } else if (entry_piece(entry) == 0) {
        /* What the cards led to was pushed long ago, and has left the cache since. */
        prefetch_object(tracing->top[-(ptrdiff_t)SLOT_PREFETCH_DISTANCE]);
        prefetch_targets(entry);
    }
    if (foresees(tracing, prefetch) && ring->newest - ring->oldest >= RING_SLOTS / 2)
        foresee_entry(ring->entries[(ring->newest - RING_SLOTS / 2) % RING_SLOTS], prefetch);
    ring->entries[ring->newest++ % RING_SLOTS] = entry;
    return ring->newest - ring->oldest < RING_SLOTS ? NULL
                                                    : ring->entries[ring->oldest++ % RING_SLOTS];
}

/* Scans a short object, and goes on with those that come to the top of the stack in the same page.
 * This is the inner loop on lists and trees, so it tests nothing else: neither NULL nor a
 * later piece's entry is in any page. Returns the work done. */
GC_INLINE ptrdiff_t trace_scan_page(struct tracing *tracing, gc_ref object, size_t count,
                                    trace_enter *enter, trace_visit *visit,
                                    trace_prefetch *prefetch) {
    for (ptrdiff_t work = 0;; work += WORK_PER_OBJECT) {
        trace_scan_whole(tracing, object, count, visit);
        if (tracing->style & TRACE_BREADTH_FIRST ||
            GC_UNLIKELY(((uintptr_t)tracing->newest ^ (uintptr_t)object) >= TRACE_PAGE_BYTES))
            return work;
        char *before = (char *)object;
        object = trace_pop(tracing);
        if (tracing->style & TRACE_PREFETCHED) {
            prefetch_along(before, object);
            /* A tree is traced back and forth through its pages. */
            __builtin_prefetch((char *)object - TRACE_PAGE_BYTES);
            __builtin_prefetch((char *)object + TRACE_PAGE_BYTES);
        }
        if (tracing->style & TRACE_SIZED_BY_PAGE)
            continue;
        count = enter(tracing, object, true);
        if (GC_UNLIKELY(count > SHORT_SLOTS))
            return work + (ptrdiff_t)trace_scan_piece(tracing, object, 0, count, visit, prefetch);
    }
}

/* Neighbouring slots often hold neighbours, so a later piece goes where its first target is. */
GC_INLINE const void *entry_home(const struct tracing *tracing, gc_ref object, size_t piece) {
    if (GC_LIKELY(piece == 0))
        return object;
    gc_ref *slots = piece_slots(tracing, object, piece);
    return in_heap(*slots) ? (void *)*slots : slots;
}

/* Takes entries until the work or the stack runs out, and returns the work that is left. */
GC_INLINE ptrdiff_t trace_entries(struct tracing *tracing, struct tracer *tracer, ptrdiff_t work,
                                  trace_enter *enter, trace_visit *visit,
                                  trace_prefetch *prefetch) {
    const bool has_ring = tracing->style & TRACE_PREFETCHED;
    struct ring *ring = &tracer->ring;
    gc_ref *bottom = tracer->bottom;
    for (gc_ref object = NULL; work > 0; work -= WORK_PER_OBJECT) {
        gc_ref entry;
        if (tracing->style & TRACE_BREADTH_FIRST && bottom < tracing->top) {
            entry = *bottom;
            *bottom++ = NULL;
        } else if (GC_LIKELY(tracing->newest)) {
            entry = trace_pop(tracing);
            if (has_ring && !is_nearby(entry, object))
                entry = ring_exchange(tracing, ring, entry, prefetch);
            if (!entry)
                continue;
        } else if (has_ring && ring->oldest != ring->newest) {
            entry = ring->entries[ring->oldest++ % RING_SLOTS];
        } else {
            break;
        }
        size_t piece = entry_piece(entry);
        object = entry_object(entry);
        if (tracing->style & TRACE_SHARDED) {
            tracing->home = entry_home(tracing, object, piece);
            if (GC_UNLIKELY(shard_of(tracing->home) != tracing->shard)) {
                shard_send(tracing->outboxes, tracing->home, (struct edge){NULL, entry});
                continue;
            }
        }
        size_t count = enter(tracing, object, piece == 0);
        work -= GC_LIKELY(count <= SHORT_SLOTS)
                    ? trace_scan_page(tracing, object, count, enter, visit, prefetch)
                    : (ptrdiff_t)trace_scan_piece(tracing, object, piece, count, visit, prefetch);
    }
    if (tracing->style & TRACE_BREADTH_FIRST)
        tracer->bottom = bottom;
    return work;
}

/* Returns the work done. */
GC_INLINE size_t trace_in_style(struct tracer *tracer, ptrdiff_t work, unsigned style,
                                trace_enter *enter, trace_visit *visit, trace_prefetch *prefetch) {
    struct tracing tracing = tracing_open(tracer, style);
    ptrdiff_t left = trace_entries(&tracing, tracer, work, enter, visit, prefetch);
    tracing_close(tracer, &tracing);
    return (size_t)work - (size_t)left;
}

/* Compiles the loop with and without prefetching, so that the switch costs neither a test. */
GC_INLINE size_t trace_loop(struct tracer *tracer, ptrdiff_t work, unsigned style,
                            trace_enter *enter, trace_visit *visit, trace_prefetch *prefetch) {
    if (prefetches || !(style & TRACE_PREFETCHED))
        return trace_in_style(tracer, work, style, enter, visit, prefetch);
    return trace_in_style(tracer, work, style & ~TRACE_PREFETCHED, enter, visit, prefetch);
}

/* Prefetches each slot, and then its target, ahead of the visit. */
GC_INLINE void trace_slot_loop(struct tracer *tracer, gc_ref *const *slots, size_t count,
                               unsigned style, trace_visit *visit) {
    struct tracing tracing = tracing_open(tracer, style);
    for (size_t i = 0, fetched = prefetches ? count : 0; i < count; i++) {
        if (i + 2 * SLOT_PREFETCH_DISTANCE < fetched) {
            __builtin_prefetch(slots[i + 2 * SLOT_PREFETCH_DISTANCE]);
            prefetch_object(*slots[i + SLOT_PREFETCH_DISTANCE]);
        }
        visit(&tracing, slots[i], *slots[i]);
    }
    tracing_close(tracer, &tracing);
}

GC_INLINE void trace_receive_loop(struct tracer *tracer, const struct edge *edges, size_t count,
                                  unsigned style, trace_visit *visit, trace_prefetch *prefetch) {
    struct tracing tracing = tracing_open(tracer, style);
    for (const struct edge *edge = edges, *end = edges + count; edge < end; edge++) {
        if (prefetches && edge + SLOT_PREFETCH_DISTANCE < end)
            prefetch(edge[SLOT_PREFETCH_DISTANCE]);
        __builtin_prefetch(edge + MAIL_PREFETCH_DISTANCE);
        tracing.home = edge->target;
        if (GC_LIKELY(edge->slot))
            visit(&tracing, edge->slot, edge->target);
        else
            trace_push(&tracing, edge->target);
    }
    tracing_close(tracer, &tracing);
}
