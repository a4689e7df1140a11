/* Allocation against the budgets, and the choice of what a pause does. */
#include "dotnet.h"

#include "common/bump.h"
#include "common/copy.h"
#include "common/generations.h"
#include "common/world.h"

#define CARD_BYTES 256
#define QUANTUM_BYTES (8 * KIB)
/* .NET keeps room for a free object after each quantum, and pads each large object. */
#define QUANTUM_OVERHEAD_BYTES 24
#define LARGE_OVERHEAD_BYTES 32
#define LEAST_HOLE_BYTES 64
/* A generation 2 and LOH that are no larger than this are collected in the pause. */
#define BLOCKING_BYTES (4 * MIB)

struct dotnet_heap heap;
static bool last_resort;

static void start(void) {
    cards_start(CARD_BYTES);
    if (options.concurrent)
        cards_start_mod_union();
    livemap_start();
    slide_start();
    heap.count = options.server ? (unsigned)min_size(max_size(settings.cpus, 1), MAX_WORKERS) : 1;
    if (options.server)
        worker_count = heap.count;
    area_start(&heap.large, 0, SPACE_BYTES);
    zones_set_generations(whole_heap(), NOWHERE, NOWHERE);
    size_t slice_bytes = SPACE_BYTES / (options.young_copies ? 2 : heap.count) & ~(ZONE_BYTES - 1);
    FOR_EACH_HEAP (small) {
        area_start(&small->area, SPACE_BYTES + (size_t)(small - heap.small) * slice_bytes,
                   slice_bytes);
        small->floor[0] = small->floor[1] = small->area.start;
        small->free[0].least_bytes = small->free[1].least_bytes = LEAST_HOLE_BYTES;
    }
    if (options.young_copies)
        generations_start(&heap.small[0].area, &heap.large);
    else
        publish_floors();
    large_from_bytes = options.los_threshold;
    budgets_start();
}

bool gen2_compacts(enum gc_reason reason, size_t freed_bytes, size_t used_bytes) {
    if (options.gen2 != GEN2_AUTO)
        return options.gen2 == GEN2_COMPACT || last_resort;
    return reason == GC_REASON_HEAP_LIMIT || worth_compacting(2, freed_bytes, used_bytes);
}

bool large_compacts(enum gc_reason reason) {
    bool asked = heap.large_compaction_asked;
    heap.large_compaction_asked = false;
    return options.loh_compaction == LOH_ALWAYS ||
           (options.loh_compaction == LOH_ONCE && (asked || reason == GC_REASON_HEAP_LIMIT));
}

static void record_sizes(struct gc_collection *collection, const struct outcome *outcome) {
    collection->used_before_bytes = collection->used_after_bytes = 0;
    for (unsigned which = 0; which < BUDGETS; which++) {
        collection->used_before_bytes += outcome->before[which];
        collection->used_after_bytes += outcome->after[which];
    }
    for (unsigned generation = 0; generation <= collection->generation; generation++) {
        bool with_large = generation == 2;
        collection->condemned_bytes[generation] =
            outcome->before[generation] + (with_large ? outcome->before[LOH] : 0);
        collection->survived_bytes[generation] =
            outcome->survived[generation] + (with_large ? outcome->survived[LOH] : 0);
    }
}

static void collect_blocking(unsigned generation, enum gc_reason reason, bool must_promote) {
    struct gc_collection *collection = collection_begin(generation, reason);
    struct outcome outcome = {.before = {heap.bytes[0] + births.young_bytes, heap.bytes[1],
                                         heap.bytes[2], heap.large.used_bytes},
                              .promotes = must_promote};
    (options.young_copies ? collect_by_copying : collect_by_compacting)(collection, &outcome);
    outcome.survived[LOH] = outcome.after[LOH] = heap.large.used_bytes;
    memcpy(heap.bytes, outcome.after, sizeof heap.bytes);
    record_sizes(collection, &outcome);
    budgets_update(0, generation, outcome);
    collection_end(collection);
}

static bool goes_to_background(enum gc_reason reason) {
    return options.concurrent && !heap.large_compaction_asked &&
           (reason == GC_REASON_STRESS || heap.bytes[2] > BLOCKING_BYTES ||
            heap.large.used_bytes > BLOCKING_BYTES);
}

/* While a background collection runs, the LOH may spend its budget a second time. */
static bool background_is_outrun(void) {
    return budget_left(LOH) <= -(ptrdiff_t)budget_bytes(LOH);
}

/* A young collection, after which the marking ends if it is done or must be. */
static unsigned collect_beside_background(unsigned generation, enum gc_reason reason, bool finish) {
    generation = (unsigned)min_size(generation, 1);
    bool must_promote = reason != GC_REASON_EXPLICIT && choose_generation(&generation, &reason, 1);
    collect_blocking(generation, reason, must_promote);
    if (background_state != BACKGROUND_MARKING || (background_busy() && !finish))
        return generation;
    background_finish_marking();
    return 2;
}

static unsigned collect(unsigned generation, enum gc_reason reason) {
    bool forced =
        generation == 2 && (reason == GC_REASON_EXPLICIT || reason == GC_REASON_HEAP_LIMIT);
    bool hurry = forced || background_is_outrun();
    unsigned oldest = background_finish_sweep(hurry) ? 2 : 0;
    if (background_state != BACKGROUND_IDLE) {
        oldest = collect_beside_background(forced ? 0 : generation, reason, hurry);
        if (!forced)
            return oldest;
        background_finish_sweep(true);
    }
    enum gc_reason first_reason = reason;
    bool must_promote = reason != GC_REASON_EXPLICIT && choose_generation(&generation, &reason, 2);
    if (generation == 2 && !forced && goes_to_background(reason)) {
        collect_blocking(0, first_reason, must_promote);
        background_begin(reason);
        return 2;
    }
    collect_blocking(generation, reason, must_promote);
    if (options.young_copies && copying.lacked_room && generation < 2)
        collect_blocking(generation = 2, GC_REASON_HEAP_LIMIT, true);
    return (unsigned)max_size(oldest, generation);
}

/* A thread keeps to its own heap while that has budget, and then takes the one with most. */
static struct small_heap *heap_for(const struct gc_mutator *mutator) {
    struct small_heap *best = &heap.small[mutator->index % heap.count];
    if (best->left <= 0)
        FOR_EACH_HEAP (small)
            best = small->left > best->left ? small : best;
    return best;
}

static bool take_quantum(struct gc_mutator *mutator, size_t bytes) {
    struct small_heap *small = heap_for(mutator);
    struct area *area = options.young_copies ? &generations.eden : &small->area;
    size_t quantum = bump_buffer_bytes(QUANTUM_BYTES, budget_bytes(0)) - QUANTUM_OVERHEAD_BYTES;
    small->left += (ptrdiff_t)area_give_back(area, (struct span){mutator->cursor, mutator->end});
    bump_retire(mutator);
    if (small->left > 0)
        quantum = min_size(quantum, (size_t)small->left & ~(size_t)7);
    if (!area_refill(area, mutator, bytes, quantum))
        return false;
    small->left -= mutator->end - mutator->cursor + QUANTUM_OVERHEAD_BYTES;
    return true;
}

/* Near the heap limit, whether a young collection has left too little to go on with. */
static bool cramped(void) {
    size_t taken = span_bytes(area_span(&heap.large));
    FOR_EACH_HEAP (small)
        taken += span_bytes(area_span(&small->area));
    return taken + min_size(budget_bytes(0), memory_capacity() / 8) / 2 > memory_capacity();
}

/* New objects cannot use the gaps that a sweep leaves in generation 2, so gen2=sweep compacts once
 * before it calls a heap full that may be nearly empty. Returns whether it did. */
static bool compact_as_last_resort(struct gc_mutator *mutator) {
    if (options.gen2 != GEN2_SWEEP)
        return false;
    last_resort = true;
    collect_now(mutator, 2, GC_REASON_HEAP_LIMIT);
    last_resort = false;
    return true;
}

static bool refill(struct gc_mutator *mutator, size_t bytes) {
    if (heap_for(mutator)->left > 0 && take_quantum(mutator, bytes))
        return true;
    collect_now(mutator, 0, GC_REASON_ALLOCATION);
    if (!cramped() && take_quantum(mutator, bytes))
        return true;
    collect_now(mutator, 2, GC_REASON_HEAP_LIMIT);
    return take_quantum(mutator, bytes) ||
           (compact_as_last_resort(mutator) && take_quantum(mutator, bytes));
}

static bool large_allocation_must_wait(void) {
    if (budget_left(LOH) > 0)
        return false;
    return background_state == BACKGROUND_IDLE || !background_busy() || background_is_outrun();
}

static void *allocate_large(struct gc_mutator *mutator, size_t ref_count, size_t bytes) {
    if (!background_busy())
        background_finish_sweep(false);
    if (large_allocation_must_wait())
        collect_now(mutator, 0, GC_REASON_LARGE_ALLOCATION);
    void *memory = area_allocate(&heap.large, bytes);
    if (!memory) {
        collect_now(mutator, 2, GC_REASON_HEAP_LIMIT);
        memory = area_allocate(&heap.large, bytes);
    }
    if (!memory && compact_as_last_resort(mutator))
        memory = area_allocate(&heap.large, bytes);
    if (!memory)
        return NULL;
    livemap_note_slots(gc_object_init(memory, ref_count, bytes));
    heap.large.used_bytes += bytes;
    budget_charge(LOH, bytes + LARGE_OVERHEAD_BYTES);
    count_birth(mutator, bytes, BORN_LARGE);
    return memory;
}

static void *allocate_small(struct gc_mutator *mutator, size_t ref_count, size_t bytes) {
    (void)ref_count;
    return refill(mutator, bytes) ? mutator->cursor : NULL;
}

static void *allocate(struct gc_mutator *mutator, size_t ref_count, size_t bytes) {
    return bump_allocate(mutator, ref_count, bytes, allocate_small, allocate_large);
}

static void shrink(void) {
    area_trim(&heap.large);
    FOR_EACH_HEAP (small)
        area_trim(&small->area);
    if (options.young_copies) {
        area_trim(&generations.eden);
        area_trim(&generations.survivors[0]);
        area_trim(&generations.survivors[1]);
    }
}

static void request_large_compaction(void) {
    heap.large_compaction_asked = options.loh_compaction == LOH_ONCE;
}

static bool holds(gc_ref object) {
    if (options.young_copies)
        return generations_hold(object);
    bool held = area_holds(&heap.large, object);
    FOR_EACH_HEAP (small)
        held |= area_holds(&small->area, object);
    return held;
}

const struct policy policy = {
    .has_large_space = true,
    .start = start,
    .allocate = allocate,
    .collect = collect,
    .holds = holds,
    .shrink = shrink,
    .request_large_compaction = request_large_compaction,
    .stop = background_abandon,
};
