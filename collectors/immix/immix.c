/* The spaces, and what the shared parts ask about them. */
#include "immix.h"

#include "plans/generational_options.h"

#define CARD_BYTES 128 /* the table's least: a minor reads 16 words for each scattered store */
#define LEAST_NURSERY_GAP_BYTES 256     /* narrower gaps between pins are not worth a refill */
#define LEAST_RELEASE_BYTES (256 * KIB) /* enough to pay for the system call */

struct immix_heap heap;

void set_barrier(void) {
    /* A burst ends outside a pause, when no other thread may be reading the floors. */
    bool rests = heap.pretenures && heap.nursery.top == heap.nursery.start && settings.threads == 1;
    /* The background marker needs the ordered stores that old objects get. */
    bool checks = (heap.remembers && !rests) || options.concurrent;
    if (is_sticky()) /* no address tells an age, so every store dirties its card */
        cards_set_floors(NOWHERE, heap_base);
    else
        cards_set_floors(checks ? heap.nursery.start : NULL, heap.nursery.start);
}

static void start(void) {
    livemap_start();
    if (oldest_generation() > 0)
        cards_start(CARD_BYTES);
    lines_start(options.line_bytes, is_sticky(), !is_sticky() && !options.concurrent);
    large_start();
    area_start(&heap.nursery, HEAP_BYTES - MAX_NURSERY_BYTES, MAX_NURSERY_BYTES);
    heap.nursery.ceiling = heap.nursery.start;
    heap.nursery.holes.least_bytes = LEAST_NURSERY_GAP_BYTES;
    copied_floor = heap.nursery.start;
    if (has_nursery())
        zones_set_generations(whole_heap(), heap.nursery.start, heap_base);
    large_from_bytes = options.los_threshold + 1;
    sizing_start();
    set_barrier();
}

static size_t trim_nursery(char *keep) {
    char *top = heap.nursery.top, *committed = heap.nursery.committed;
    heap.nursery.top = keep > top ? keep : top;
    area_trim(&heap.nursery);
    heap.nursery.top = top;
    return (size_t)(committed - heap.nursery.committed);
}

/* No more than is needed, since a page that is given back must be faulted in again. */
static void shrink(void) {
    size_t wanted = max_size(memory_shortfall, LEAST_RELEASE_BYTES);
    wanted -= min_size(wanted, trim_nursery(heap.nursery.ceiling));
    wanted -= min_size(wanted, lines_release(wanted));
    wanted -= min_size(wanted, large_release(wanted));
    if (wanted + memory_shortfall > max_size(memory_shortfall, LEAST_RELEASE_BYTES))
        trim_nursery(heap.nursery.top);
}

static bool holds(gc_ref object) {
    if (in_nursery(object))
        return area_holds(&heap.nursery, object);
    return in_lines(object) ? lines_hold(object) : large_holds(object);
}

static unsigned generation_of(gc_ref object) {
    return is_young(object) ? 0 : oldest_generation();
}

static void stop(void) {
    retire_buffers();
    retire_copy_runs();
    heap.lines_recycled = lines.recycled_bytes / lines.line_bytes;
    FOR_EACH_MUTATOR (mutator)
        heap.overflow_bytes += immix_mutator(mutator)->overflow_bytes;
}

const struct policy policy = {
    .mutator_bytes = sizeof(struct immix_mutator),
    .has_large_space = true,
    .start = start,
    .allocate = immix_allocate,
    .collect = immix_collect,
    .holds = holds,
    .retire = immix_retire,
    .generation_of = generation_of,
    .shrink = shrink,
    .stop = stop,
};
