/* How large the heap may get, when it is collected whole, and where new objects go. */
#include "evacuation.h"
#include "nursery.h"

/* One part in this many of the heap is never given to mutators, so that evacuation can begin. */
#define HEADROOM_SHARE 64
/* Evacuation is planned once blocks waste one part in this many of the room. */
#define WASTE_SHARE 4
#define RESERVE_SHARE 2  /* and this part of the empty blocks, at most, is kept for the copies */
#define STARVED_SHARE 8  /* it goes on at once if they are under this part of the waste */
#define CRAMPED_SHARE 16 /* or if all the room is under this part of the heap */
/* Shunning holes pays only while whole blocks keep coming free: this part of the holes, at least.
 */
#define SHUNNING_SHARE 6
#define FIRST_USEFUL_BIN 2 /* narrower holes may fit none of the objects that come */
/* With sticky generations, the whole heap is collected when this part of the room is left. */
#define STICKY_LAST_SHARE 4

struct sizing sizing;
static size_t expected_promotion, cycle_reserve, evacuation_reserve;
static struct sparse_blocks left_over; /* when the last full collection began */

static size_t old_footprint(void) {
    return lines.used_blocks * BLOCK_BYTES + large.held_bytes;
}

/* Only half, since a hole's end is lost to the object that does not fit there. */
static size_t hole_bytes(void) {
    size_t bytes = 0;
    for (unsigned bin = FIRST_USEFUL_BIN; bin < EMPTY_BIN; bin++)
        bytes += lines.bin_bytes[bin];
    return bytes / 2;
}

static size_t left_of(size_t bytes, size_t used) {
    return bytes - min_size(bytes, used);
}

static size_t nursery_footprint(void) {
    const struct area *nursery = &heap.nursery;
    return (size_t)((nursery->top > nursery->ceiling ? nursery->top : nursery->ceiling) -
                    nursery->start);
}

static size_t reserved_bytes(void) {
    return sizing.heap_bytes / HEADROOM_SHARE + evacuation_reserve + expected_promotion;
}

size_t old_room(void) {
    return left_of(sizing.heap_bytes + hole_bytes(),
                   old_footprint() + nursery_footprint() + reserved_bytes());
}

size_t empty_room(void) {
    return left_of(sizing.heap_bytes, old_footprint());
}

bool may_take(size_t bytes) {
    return cycle.stage == CYCLE_SWEEPING ||
           old_footprint() + nursery_footprint() + reserved_bytes() + bytes <= sizing.heap_bytes;
}

bool major_is_due(void) {
    return old_room() <= (is_sticky()
                              ? max_size(sizing.room_bytes / STICKY_LAST_SHARE, cycle_reserve)
                              : cycle_reserve);
}

static size_t most_heap_bytes(void) {
    return settings.heap_limit ? memory_to_fill() : HEAP_BYTES;
}

static void size_young_generation(size_t bytes) {
    sizing.handed_at_collection = lines.handed_bytes;
    sizing.nursery_bytes = bytes;
    if (!has_nursery())
        return;
    sizing.burst_bytes = bytes ? nursery_burst_bytes() : SIZE_MAX;
    heap.pretenures = sizing.burst_bytes != 0;
    heap.nursery.ceiling = heap.nursery.start + bytes;
    heap.remembers = bytes || options.concurrent || heap.nursery.top != heap.nursery.start;
    if (!options.concurrent)
        set_barrier();
    expected_promotion = nursery_expected_promotion(bytes);
    if (heap.pretenures && sizing.burst_bytes >= old_room()) { /* no minor comes before the major */
        sizing.burst_bytes = SIZE_MAX;
        heap.nursery.ceiling = heap.nursery.start;
        expected_promotion = 0;
    }
}

static void size_heap(size_t live_bytes) {
    size_t occupied = old_footprint() - hole_bytes();
    size_t wanted = occupied + (size_t)((double)live_bytes * (options.growth - 1));
    wanted = max_size(wanted, options.initial_bytes) + 2 * options.nursery_bytes;
    sizing.heap_bytes = min_size(settings.fills_heap ? SIZE_MAX : wanted, most_heap_bytes());
    sizing.room_bytes = left_of(sizing.heap_bytes, occupied);
    met_heap_limit |= sizing.heap_bytes == most_heap_bytes();
    /* A cycle may take half of the room, unless the limit lets the heap grow meanwhile. */
    cycle_reserve = options.concurrent
                        ? left_of(sizing.room_bytes / 2, most_heap_bytes() - sizing.heap_bytes)
                        : 0;
}

void sizing_start(void) {
    size_heap(0);
    met_heap_limit = false;
    size_young_generation(nursery_first_size(sizing.room_bytes));
}

void size_for_cycle(void) {
    sizing.heap_bytes = min_size(2 * sizing.heap_bytes, most_heap_bytes());
}

void size_after_minor(const struct gc_collection *collection, const struct survivors *survivors) {
    if (has_nursery() && !heap.remembers)
        return; /* the nursery was empty, and stays so */
    size_young_generation(nursery_size_after_minor(collection, survivors, sizing.room_bytes));
}

static size_t empty_bytes(void) {
    return left_of(empty_room(), nursery_footprint());
}

static bool is_wasteful(struct sparse_blocks sparse) {
    /* Behind a nursery, holes serve only copies, and evacuation gains no more than their room. */
    size_t tolerated = sizing.room_bytes / (heap.remembers ? WASTE_SHARE / 2 : WASTE_SHARE);
    return options.evacuation && sparse.wasted_bytes > tolerated;
}

bool plan_evacuation(bool urgent) {
    /* Holes that are left when the heap is far from full may yet be of use. */
    left_over = find_sparse_blocks(may_take(sizing.room_bytes / WASTE_SHARE) ? SPARSE_BUT_FOR_HOLES
                                                                             : SPARSE);
    if (!options.evacuation || !(urgent || is_wasteful(left_over)))
        return false;
    size_t room = left_of(empty_bytes(), expected_promotion);
    if (urgent) { /* an empty nursery gives way, and a few copies fit in holes */
        room =
            left_of(most_heap_bytes(), old_footprint() + 2 * span_bytes(area_span(&heap.nursery)));
        room = max_size(room, min_size(hole_bytes() / 4, sizing.heap_bytes / HEADROOM_SHARE / 4));
    }
    /* A block is freed only if all of its objects find room, so some is left for bad fits. */
    return choose_evacuation(room / 8 * 7, urgent);
}

bool is_starved(bool urgent) {
    size_t room = empty_room();
    if (urgent || room + hole_bytes() < sizing.heap_bytes / CRAMPED_SHARE)
        return find_sparse_blocks(NOT_FULL).wasted_bytes > max_size(2 * BLOCK_BYTES, room / 2);
    return room < left_over.wasted_bytes / STARVED_SHARE && is_wasteful(left_over) &&
           room < find_sparse_blocks(SPARSE).wasted_bytes / STARVED_SHARE;
}

void size_after_major(const struct major *major) {
    if (!options.concurrent) /* which may be outside a pause, and has done so in its last */
        memory_refit(true);
    size_heap(major->live_bytes);
    size_t empty = empty_room();
    if (options.evacuation && !options.concurrent && !is_sticky() && !heap.remembers &&
        major->collection->reason != GC_REASON_HEAP_LIMIT && empty > hole_bytes() / SHUNNING_SHARE)
        shun_narrow_holes(empty, major_cost(major));
    struct sparse_blocks sparse =
        options.concurrent
            ? (struct sparse_blocks){0}
            : find_sparse_blocks(is_wasteful(left_over) ? SPARSE : SPARSE_BUT_FOR_HOLES);
    evacuation_reserve =
        is_wasteful(sparse) ? min_size(sparse.live_bytes, empty / RESERVE_SHARE) : 0;
    sizing.room_bytes = empty + hole_bytes() - evacuation_reserve;
    size_young_generation(nursery_size_after_major(major, sizing.room_bytes));
}
