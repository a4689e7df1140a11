/* What immix's traces do with a reference. */
#include "immix.h"

#include "algorithms/copy.h"
#include "algorithms/marking.h"
#include "roots/roots.h"

#define LIST_STRIDE_BYTES 2048 /* fetching the lines of a longer stride costs more than a miss */
/* Both are enough to outlast a miss to memory. */
#define LIST_STEPS_AHEAD 8
#define LIST_AHEAD_BYTES 4096

/* Where each worker puts its copies. */
static struct copy_runs {
    _Alignas(128) struct run small[BLOCK_KINDS];
    struct run overflow[BLOCK_KINDS];
} copy_runs[MAX_WORKERS];
static char *nursery_middle;
static bool marks_large_copies;

void retire_copy_runs(void) {
    for (struct copy_runs *runs = copy_runs; runs < copy_runs + worker_count; runs++) {
        for (unsigned kind = 0; kind < BLOCK_KINDS; kind++) {
            run_retire(&runs->small[kind]);
            run_retire(&runs->overflow[kind]);
        }
    }
}

static bool refill_run(struct run *run, enum block_kind kind, size_t bytes) {
    if (run_next_hole(run, bytes))
        return true;
    workers_lock();
    run->hole = hold_next_block(&run->hold, kind, bytes, true);
    workers_unlock();
    return run->hole.start != NULL;
}

static void *place_large(gc_ref object) {
    struct span dirty;
    workers_lock();
    void *memory = large_take(object->ref_count, object->bytes, marks_large_copies, &dirty);
    workers_unlock();
    return memory;
}

static __attribute__((noinline)) void *place_in_next_hole(struct copy_runs *runs, gc_ref object) {
    size_t bytes = object->bytes;
    if (bytes > BLOCK_BYTES)
        return place_large(object);
    enum block_kind kind = kind_for(object->ref_count);
    struct run *run = bytes > MAX_SMALL_BYTES ? &runs->overflow[kind] : &runs->small[kind];
    if (bytes > span_bytes(run->hole) && !refill_run(run, kind, bytes))
        return NULL;
    run->hole.start += bytes;
    return run->hole.start - bytes;
}

GC_INLINE void *place_in_lines(struct tracing *tracing, gc_ref object) {
    struct copy_runs *runs = &copy_runs[tracing->worker];
    struct span *hole = object->ref_count ? &runs->small[HOLDERS].hole : &runs->small[LEAVES].hole;
    char *memory = hole->start;
    if (GC_UNLIKELY(object->bytes > span_bytes(*hole)))
        return place_in_next_hole(runs, object);
    hole->start = memory + object->bytes;
    return memory;
}

GC_INLINE void note_copied_leaf(const void *copy, size_t bytes) {
    if (lines.leaves_unread && bytes <= BLOCK_BYTES)
        note_leaf_end(copy, bytes);
}

GC_INLINE void tally_promotion(struct tracing *tracing, gc_ref object) {
    tracing->tally.promoted_bytes += object->bytes;
    tracing->tally.promoted_objects++;
}

/* A copying minor. Its tally has the survivors of the nursery's first half in `slot_bytes`. */

GC_INLINE void *promote(struct tracing *tracing, gc_ref object, GC_UNUSED uint64_t *state) {
    size_t bytes = object->bytes, count = object->ref_count;
    gc_ref copy = place_in_lines(tracing, object);
    if (GC_UNLIKELY(!copy))
        return NULL;
    tracing->tally.promoted_bytes += bytes;
    tracing->tally.promoted_objects++;
    tracing->tally.slot_bytes += reaches(object, nursery_middle) ? 0 : bytes;
    if (count)
        livemap_note_slot_run(copy->refs, count);
    else
        note_copied_leaf(copy, bytes);
    return copy;
}

GC_INLINE void remember_if_island(gc_ref *slot, gc_ref value) {
    if (GC_UNLIKELY(in_nursery(value)) && in_heap(slot) && !in_nursery(slot))
        card_dirty(&gc_barrier.table, slot);
}

GC_INLINE void visit_nursery(struct tracing *tracing, gc_ref *slot, gc_ref object) {
    if (in_nursery(object))
        remember_if_island(slot, *slot = copy_object(tracing, object, promote));
}

/* The traces that mark. Their tallies have the bytes that they found in `slot_bytes`. */

GC_INLINE bool find(struct tracing *tracing, gc_ref object) {
    bool is_new = mark_first_word(tracing, object);
    tracing->tally.objects += is_new;
    return is_new;
}

GC_INLINE void find_unread(struct tracing *tracing, gc_ref leaf) {
    uint64_t *marks = &chunk_of(leaf)->marks;
    tracing->tally.objects += !(*marks >> word_in_chunk(leaf) & 1);
    *marks |= UINT64_C(1) << word_in_chunk(leaf);
}

/* A list whose cells lie among dead objects has an uneven stride, which the hardware does not
 * follow. So each step fetches as many lines as it passes, further along. */
GC_INLINE void prefetch_list(struct tracing *tracing, gc_ref cell) {
    unsigned style = tracing->style & (TRACE_PREFETCHED | TRACE_BESIDE_MUTATORS);
    if (style != TRACE_PREFETCHED || cell->ref_count != 1)
        return;
    uintptr_t here = (uintptr_t)cell, next = (uintptr_t)cell->refs[0], stride = next - here;
    size_t length = next < here ? -stride : stride;
    if (length <= CACHE_LINE_BYTES || length > LIST_STRIDE_BYTES)
        return;
    if (stride == tracing->stride) {
        __builtin_prefetch((void *)(here + LIST_STEPS_AHEAD * stride));
        return;
    }
    tracing->stride = stride;
    uintptr_t at = next < here ? next - LIST_AHEAD_BYTES : here + LIST_AHEAD_BYTES;
    for (uintptr_t end = at + length; at < end;)
#pragma GCC unroll 4
        for (size_t i = 0; i < 4; i++, at += CACHE_LINE_BYTES)
            __builtin_prefetch((void *)at);
}

GC_INLINE size_t enter_marking(struct tracing *tracing, gc_ref object, bool first) {
    size_t count = object->ref_count;
    prefetch_list(tracing, object);
    if (first)
        tracing->tally.slot_bytes += object->bytes;
    if (first && GC_LIKELY(!reaches(object, large.start)))
        mark_other_words(tracing, object);
    return count;
}

/* A copy or an island is entered even if it is a leaf, so that its own shard marks it. */
GC_INLINE size_t enter_moving(struct tracing *tracing, gc_ref object, bool first) {
    if (object->ref_count || !(lines.flags[block_number(object)] & BLOCK_UNREAD))
        return enter_marking(tracing, object, first);
    chunk_of(object)->marks |= UINT64_C(1) << word_in_chunk(object);
    return 0;
}

GC_INLINE void visit_in_place(struct tracing *tracing, GC_UNUSED gc_ref *slot, gc_ref object) {
    if (!object)
        return;
    if (lines.flags[block_number(object)])
        find_unread(tracing, object);
    else
        find(tracing, object);
}

GC_INLINE void visit_young_lines(struct tracing *tracing, GC_UNUSED gc_ref *slot, gc_ref object) {
    if (in_young_line(object))
        find(tracing, object);
}

GC_INLINE void visit_snapshot(struct tracing *tracing, GC_UNUSED gc_ref *slot, gc_ref object) {
    if (object && !is_young(object))
        find(tracing, object);
}

GC_INLINE bool moves(gc_ref object) {
    return in_nursery(object) || lines.flags[block_number(object)] & BLOCK_EVACUATING;
}

GC_INLINE void *relocate(struct tracing *tracing, gc_ref object, GC_UNUSED uint64_t *state) {
    void *copy = place_in_lines(tracing, object);
    if (GC_UNLIKELY(!copy))
        return NULL;
    prefetch_list(tracing, object);
    if (in_nursery(object))
        tally_promotion(tracing, object);
    else
        tracing->tally.older_bytes += object->bytes;
    if (object->ref_count == 0) {
        note_copied_leaf(copy, object->bytes);
        trace_push(tracing, copy); /* the copier pushes the others; entering a copy marks it */
    }
    return copy;
}

GC_INLINE void visit_moving(struct tracing *tracing, gc_ref *slot, gc_ref object) {
    if (!object)
        return;
    if (moves(object))
        remember_if_island(slot, *slot = copy_object(tracing, object, relocate));
    else if (lines.flags[block_number(object)])
        find_unread(tracing, object);
    else if (find(tracing, object) && lines.old_grains && in_young_line(object))
        tally_promotion(tracing, object);
}

GC_INLINE bool is_object(gc_ref object) {
    return object != NULL;
}

GC_INLINE bool is_in_nursery(gc_ref object) {
    return in_nursery(object);
}

GC_INLINE void prefetch_edge(struct edge edge) {
    __builtin_prefetch(edge.slot, 1);
    prefetch_object(edge.target);
}

TRACE_KIND(copying_minor, TRACE_ORIGINALS | TRACE_PREFETCHED, enter_references, visit_nursery,
           is_in_nursery, prefetch_edge);
TRACE_KIND(sticky_minor, TRACE_PREFETCHED, enter_marking, visit_young_lines, in_young_line,
           prefetch_marks);
TRACE_KIND(major_in_place, TRACE_PREFETCHED | TRACE_FORESEEING, enter_marking, visit_in_place,
           is_object, prefetch_marks);
TRACE_KIND(moving_major, TRACE_PREFETCHED | TRACE_FORESEEING, enter_moving, visit_moving, is_object,
           prefetch_marks);
SERIAL_TRACE_KIND(snapshot, TRACE_PREFETCHED | TRACE_BESIDE_MUTATORS, enter_marking,
                  visit_snapshot);
const struct trace_kind *const snapshot_marking = &snapshot;

/* The live map tells the slots of old objects from their plain bytes, and from young objects. */
static void sift(struct card_finds *finds, gc_ref **candidates, size_t count) {
    gc_ref **out = finds->slots.items + finds->slots.count;
    for (size_t i = 0; i < count; i++) {
        *out = candidates[i];
        out += is_slot(*out) && is_young(**out);
    }
    finds->slots.count = (size_t)(out - finds->slots.items);
}

static gc_ref minor_survivor(gc_ref object) {
    if (in_nursery(object))
        return copy_survivor(object);
    return !is_young(object) || is_marked(object) ? object : NULL;
}

static gc_ref major_survivor(gc_ref object) {
    if (moves(object))
        return copy_survivor(object);
    return is_marked(object) ? object : NULL;
}

static struct tally trace(const struct trace_kind *kind, const slot_list *card_slots,
                          survivor_function *survivor, struct survivors *found) {
    /* Cards first: roots often hold the newest end of what they lead to, and copying that out of
     * turn would leave it among long-dead neighbours. */
    if (card_slots) {
        trace_slots(kind, card_slots);
        trace_drain(kind);
    }
    trace_slots(kind, &roots.slots);
    trace_drain(kind);
    roots_settle(kind, trace_drain, survivor);
    struct tally tally = copy_end();
    area_reset(&heap.nursery, &copying.islands);
    *found = (struct survivors){.objects = tally.objects,
                                .copied_bytes = tally.copied_bytes,
                                .promoted_bytes = tally.promoted_bytes,
                                .promoted_objects = tally.promoted_objects,
                                .island_bytes = heap.nursery.used_bytes,
                                .lacked_room = copying.lacked_room && heap.nursery.used_bytes};
    return tally;
}

static void bound_cards(void) {
    cards_bound(block_span(lines.top).start, large.resident_end);
}

struct survivors trace_young(struct gc_collection *collection) {
    enter_phase(collection, GC_PHASE_CARDS);
    bound_cards();
    const slot_list *slots =
        &cards_scan(is_sticky() ? heap_base : heap.nursery.start, sift, &collection->dirty_cards)
             ->slots;
    enter_phase(collection, is_sticky() ? GC_PHASE_MARK : GC_PHASE_COPY);
    nursery_middle = heap.nursery.start + span_bytes(area_span(&heap.nursery)) / 2;
    marks_large_copies = cycle.stage == CYCLE_MARKING;
    copy_begin(is_in_nursery);
    struct survivors found;
    struct tally tally =
        trace(is_sticky() ? &sticky_minor : &copying_minor, slots, minor_survivor, &found);
    if (is_sticky()) {
        found.promoted_bytes = tally.slot_bytes;
        found.promoted_objects = tally.objects;
    } else {
        found.aged_bytes = tally.slot_bytes;
    }
    return found;
}

struct survivors trace_all(struct gc_collection *collection, bool evacuates) {
    enter_phase(collection, GC_PHASE_MARK);
    bound_cards();
    if (oldest_generation() > 0)
        cards_take();
    bool in_place = !is_sticky() && !evacuates && heap.nursery.top == heap.nursery.start;
    marks_large_copies = true;
    copy_begin(moves);
    struct survivors found;
    struct tally tally =
        trace(in_place ? &major_in_place : &moving_major, NULL, major_survivor, &found);
    found.marked_bytes = tally.slot_bytes;
    if (is_sticky()) /* its young survivors stay where they are */
        found.copied_bytes -= found.promoted_bytes;
    return found;
}
