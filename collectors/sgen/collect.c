/* Minor and major collections, and the course of a concurrent one. */
#include "sgen.h"

#include "common/copy.h"
#include "common/roots.h"
#include "common/world.h"

#define SWEEP_STEP_BLOCKS 128
/* Once the heap has grown by this factor during a concurrent mark, pauses help with it. */
#define OUTRUN_GROWTH 1.33
/* Such a pause marks several times what the nursery can promote. */
#define NURSERY_BYTES_PER_ASSISTED_SLOT 4

static struct {
    struct gc_collection *collection; /* while marking or sweeping */
    size_t start_bytes, promoted_slot_bytes;
    double growth_share;
    bool fragmented; /* it was due for that, whatever started it */
} major;

static void record_before(struct gc_collection *collection) {
    collection->condemned_bytes[0] = heap.young_bytes + births.young_bytes;
    collection->used_before_bytes = collection->condemned_bytes[0] + heap.old_bytes;
    if (collection->generation == 1)
        collection->condemned_bytes[1] = heap.old_bytes;
}

static void record_young(struct gc_collection *collection, const struct tally *tally) {
    heap.young_bytes = tally->young_bytes;
    heap.old_bytes += tally->slot_bytes;
    collection->survived_bytes[0] = tally->young_bytes + tally->promoted_bytes;
    collection->promoted_bytes = tally->promoted_bytes;
    collection->promoted_objects = tally->promoted_objects;
    collection->used_after_bytes = heap.young_bytes + heap.old_bytes;
}

/* These two return whether every survivor that should be promoted found room. */

static bool collect_minor(enum gc_reason reason) {
    struct gc_collection *collection = collection_begin(0, reason);
    record_before(collection);
    struct tally tally = sgen_trace(collection, SGEN_MINOR, old_scan_cards(collection, false));
    record_young(collection, &tally);
    collection_end(collection);
    return !copying.lacked_room;
}

static bool trace_major(const slot_list *remarked) {
    record_before(major.collection);
    struct tally tally = sgen_trace(major.collection, SGEN_MAJOR, remarked);
    record_young(major.collection, &tally);
    major.promoted_slot_bytes = tally.slot_bytes;
    return !copying.lacked_room;
}

static void begin_sweep(void) {
    enter_phase(major.collection, GC_PHASE_SWEEP);
    old_close_blocks();
    blocks_sweep(&heap.large);
    blocks_sweep_begin(&heap.old);
}

static size_t swept_bytes(const struct blocks *blocks) {
    return blocks->sweep.live_bytes[0] + blocks->sweep.live_bytes[1];
}

/* Reads only what sweeps write, so the background thread may call it. */
static void record_sweep(void) {
    size_t live_bytes = swept_bytes(&heap.old) + swept_bytes(&heap.large);
    major.collection->survived_bytes[1] = live_bytes - major.promoted_slot_bytes;
    major.collection->used_after_bytes = heap.young_bytes + live_bytes;
    blocks_record_gaps(&heap.old, major.collection);
}

static void adopt_sweep(void) {
    heap.sweeping = false;
    heap.old_bytes = swept_bytes(&heap.old) + heap.large.large_bytes;
    major_set_trigger(major.fragmented, major.growth_share);
}

static void open_major(enum gc_reason reason) {
    major.collection = collection_open(1, reason);
    enum gc_reason due;
    major.fragmented = major_due(&due) && due == GC_REASON_FRAGMENTATION;
    major.growth_share = 0;
    bool evacuates = options.major == MAJOR_COPYING;
    if (evacuates)
        old_choose_all_blocks();
    else if (options.major != MAJOR_MARKSWEEP_COMPACT)
        evacuates = old_choose_sparse_blocks(options.evacuation_threshold);
    major.collection->flags |= evacuates ? GC_COMPACTED : 0;
}

static bool collect_major(enum gc_reason reason) {
    open_major(reason);
    collection_prepare(major.collection, true);
    cards_take();
    bool had_room = trace_major(NULL);
    begin_sweep();
    blocks_sweep_step(&heap.old, SIZE_MAX);
    if (options.major == MAJOR_MARKSWEEP_COMPACT && old_choose_sparse_blocks(1)) {
        major.collection->flags |= GC_COMPACTED;
        sgen_trace(major.collection, SGEN_COMPACTION, NULL);
        begin_sweep();
        blocks_sweep_step(&heap.old, SIZE_MAX);
    }
    record_sweep();
    adopt_sweep();
    collection_end(major.collection);
    return had_room;
}

static bool mark_step(void) {
    return concurrent_marking->step(BACKGROUND_TRACER, MARKING_STEP_WORK);
}

static bool sweep_step(void) {
    if (blocks_sweep_step(&heap.old, SWEEP_STEP_BLOCKS))
        return true;
    record_sweep();
    observer_collection_end(major.collection);
    return false;
}

/* Follows a minor, which has emptied the nursery. What stayed there is traced at the finish. */
static void start_concurrent(enum gc_reason reason) {
    open_major(reason);
    major.collection->flags |= GC_CONCURRENT;
    major.start_bytes = major_heap_bytes();
    heap.marking = true;
    enter_phase(major.collection, GC_PHASE_ROOTS);
    cards_begin_mod_union();
    roots_gather(GC_FULL);
    concurrent_marking->visit(BACKGROUND_TRACER, roots.slots.items, roots.slots.count);
    background_run(mark_step, major.collection, GC_PHASE_MARK);
}

static void assist_marking(ptrdiff_t work) {
    enter_phase(major.collection, GC_PHASE_MARK);
    if (!concurrent_marking->step(BACKGROUND_TRACER, work))
        background_cancel();
}

static bool finish_concurrent(void) {
    assist_marking(PTRDIFF_MAX);
    heap.marking = false;
    major.growth_share = 1 - (double)major.start_bytes / (double)major_heap_bytes();
    collection_prepare(major.collection, false);
    cards_end_mod_union();
    bool had_room = trace_major(old_scan_cards(major.collection, true));
    begin_sweep();
    collection_complete(major.collection);
    heap.sweeping = true;
    background_run(sweep_step, major.collection, GC_PHASE_SWEEP);
    return had_room;
}

/* Returns the oldest generation that it worked on. */
unsigned sgen_finish_sweep(unsigned generation, enum gc_reason reason) {
    (void)reason;
    if (!heap.sweeping)
        return generation;
    if (background_finish())
        generation = 1;
    adopt_sweep();
    return generation;
}

static bool outrun(void) {
    enum gc_reason reason;
    return major_due(&reason) &&
           (double)major_heap_bytes() > OUTRUN_GROWTH * (double)major.start_bytes;
}

bool sgen_old_work_due(void) {
    if (heap.sweeping && background_busy())
        return false;
    if (heap.sweeping)
        adopt_sweep();
    enum gc_reason reason;
    return heap.marking ? !background_busy() || outrun() : major_due(&reason);
}

static bool full_collection(enum gc_reason reason) {
    if (heap.marking)
        finish_concurrent();
    sgen_finish_sweep(1, reason);
    return collect_major(reason);
}

/* One pause's share of the work when nothing forces a full collection. */
static bool collect_as_due(unsigned *generation, enum gc_reason reason) {
    bool for_large = reason == GC_REASON_LARGE_ALLOCATION;
    enum gc_reason why_major = reason;
    if (heap.marking) {
        bool assists = background_busy() && outrun();
        if (assists)
            assist_marking((ptrdiff_t)(options.nursery_bytes / NURSERY_BYTES_PER_ASSISTED_SLOT));
        *generation = assists || !background_busy();
        if (!assists && !background_busy())
            return finish_concurrent();
        return for_large || collect_minor(reason);
    }
    if (*generation == 0 && (reason == GC_REASON_EXPLICIT || !major_due(&why_major)))
        return collect_minor(reason);
    *generation = 1;
    if (!major_may_be_concurrent())
        return collect_major(why_major);
    if (!collect_minor(reason))
        return false;
    start_concurrent(why_major);
    return true;
}

unsigned sgen_collect(unsigned generation, enum gc_reason reason) {
    unsigned swept = sgen_finish_sweep(0, reason);
    uint64_t majors = gc_collection_count(NULL, 1);
    bool forced =
        generation == 1 && (reason == GC_REASON_EXPLICIT || reason == GC_REASON_HEAP_LIMIT);
    if (forced ? full_collection(reason) : collect_as_due(&generation, reason))
        return generation | swept;
    /* A major frees its room only after it has traced, so a minor follows to use that. */
    bool had_full = majors != gc_collection_count(NULL, 1) && !heap.sweeping;
    if (had_full || !full_collection(GC_REASON_PROMOTION_FAILURE))
        collect_minor(GC_REASON_PROMOTION_FAILURE);
    return 1;
}

void sgen_stop(void) {
    if (heap.marking || (heap.sweeping && background_busy()))
        observer_collection_end(major.collection);
}
