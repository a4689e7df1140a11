/* Mark-sweep that now and then slides the survivors together. The shared parts supply threads,
 * roots, pins, weak references, heap sizing and the events that gclab measures. */
#include "common/collection.h"
#include "common/one_space.h"
#include "common/roots.h"
#include "common/slide.h"

static uint64_t compact_every, collections;
static struct area heap;

static void start(void) {
    livemap_start();
    slide_start();
    area_start(&heap, 0, SPACE_BYTES);
    one_space_start(&heap, 1);
}

static unsigned collect(unsigned generation, enum gc_reason reason) {
    bool compact = ++collections % compact_every == 0;
    struct gc_collection *collection = one_space_begin(reason);
    livemap_mark(collection, mark_depth_first, NULL);

    enter_phase(collection, compact ? GC_PHASE_COMPACT : GC_PHASE_SWEEP);
    struct span was = area_plan(&heap, compact);
    if (compact) {
        slide_update_slots(&roots.slots, false);
        slide_apply(was, false);
        collection->flags |= GC_COMPACTED;
    }
    area_settle(&heap, was, compact);
    one_space_end(collection, heap.used_bytes);
    return generation;
}

static bool holds(gc_ref object) {
    return area_holds(&heap, object);
}

const struct policy policy = {
    .start = start, .holds = holds, .allocate = one_space_allocate, .collect = collect};

static const struct gc_option options[] = {
    {"compact-every", OPTION_COUNT, &compact_every, .initial = 4, .min = 1, .max = 1000,
     .help = "Every Nth collection compacts, and the others sweep"},
    ONE_SPACE_OPTIONS,
    {0},
};

const struct gc_collector gc_collector = {
    .name = "sweepcompact",
    .help = "An example: mark-sweep that compacts at every Nth collection",
    .options = options,
    .generations = 1,
};
