/* Whatever a collection leaves, and the samples do not account for, was there at the start. */
#include "experiment/record/initial_heap.h"

#include "data/record/figures.h"
#include "experiment/record/weights.h"
#include "option.h"

#include <math.h>

#define LEAST_INITIAL_BYTES MIB /* less is the runtime's own start */
#define DOTNET_OLDEST 2
/* A replay rounds a phase up to its own step, and would begin one more large object in the rest. */
#define LARGE_STEP_BYTES (64 * KIB)

uint64_t initial_heap_bytes(const struct run *run) {
    if (!run->collections->len || !run->lives->clocks->len)
        return 0;
    uint64_t bytes =
        known_difference(run_collection(run, 0)->used_before_bytes, lives_clock(run->lives, 0));
    return bytes != GC_UNKNOWN && bytes >= LEAST_INITIAL_BYTES ? bytes : 0;
}

static uint64_t old_bytes(const struct gc_collection *collection) {
    return known_sum(collection->size_bytes[1], collection->size_bytes[DOTNET_OLDEST]);
}

struct unsampled {
    double small, large;
};

/* Outside generation 0, after a collection. */
static struct unsampled unsampled_after(const struct run *run, unsigned index,
                                        uint64_t large_from_bytes) {
    const struct gc_collection *collection = run_collection(run, index);
    struct unsampled bytes = {(double)old_bytes(collection), (double)collection->large_used_bytes};
    for (unsigned i = 0; i < run->lives->samples->len; i++) {
        const struct life *life = &g_array_index(run->lives->samples, struct life, i);
        if (life->born > lives_clock(run->lives, index) ||
            life->dead_at <= lives_clock(run->lives, index))
            continue;
        if (life->bytes >= large_from_bytes)
            bytes.large -= (double)life->weight;
        else if (first_to_condemn(run, life) <= index)
            bytes.small -= (double)life->weight;
    }
    return (struct unsampled){fmax(0, bytes.small), fmax(0, bytes.large)};
}

static bool tells_sizes(const struct gc_collection *collection) {
    return known_sum(old_bytes(collection), collection->large_used_bytes) != GC_UNKNOWN;
}

/* The first collection, and each later full one. Only those tell what has died. */
static GArray *censuses_of(const struct run *run) {
    GArray *indexes = g_array_new(false, false, sizeof(unsigned));
    for (unsigned i = 0; i < MIN(run->collections->len, run->lives->clocks->len); i++)
        if ((i == 0 || run_collection(run, i)->generation == DOTNET_OLDEST) &&
            tells_sizes(run_collection(run, i)))
            g_array_append_val(indexes, i);
    return indexes;
}

/* On a line between the two censuses around that time. */
static double small_bytes_at(const struct run *run, const GArray *censuses, double clock,
                             uint64_t large_from_bytes) {
    const unsigned *later = &g_array_index(censuses, unsigned, 1);
    while (later < &g_array_index(censuses, unsigned, censuses->len - 1) &&
           (double)lives_clock(run->lives, *later) < clock)
        later++;
    double from = (double)lives_clock(run->lives, later[-1]),
           to = (double)lives_clock(run->lives, *later);
    double share = CLAMP((clock - from) / fmax(1, to - from), 0, 1);
    return (1 - share) * unsampled_after(run, later[-1], large_from_bytes).small +
           share * unsampled_after(run, *later, large_from_bytes).small;
}

/* The samples' chance can make the rest seem to rise or to dip, so it is held between what was left
 * a step before and what is left at the end. */
static void find_deaths(const struct run *run, const GArray *censuses, uint64_t large_from_bytes,
                        struct initial_heap *heap) {
    double end =
        (double)lives_clock(run->lives, g_array_index(censuses, unsigned, censuses->len - 1));
    double left = (double)heap->small_bytes;
    double kept = fmin(left, small_bytes_at(run, censuses, end, large_from_bytes));
    heap->step_bytes = end / INITIAL_STEPS;
    for (unsigned step = 0; step < INITIAL_STEPS; step++) {
        double now = small_bytes_at(run, censuses, (step + 1) * heap->step_bytes, large_from_bytes);
        now = CLAMP(now, kept, left);
        heap->dying_shares[step] = (left - now) / (double)heap->small_bytes;
        left = now;
    }
}

/* Large garbage is left out, since that dies young. */
struct initial_heap initial_heap_of(const struct run *run, uint64_t large_from_bytes) {
    struct initial_heap heap = {.small_bytes = initial_heap_bytes(run)};
    if (!heap.small_bytes || !tells_sizes(run_collection(run, 0)))
        return heap;
    g_autoptr(GArray) censuses = censuses_of(run);
    struct unsampled first = unsampled_after(run, 0, large_from_bytes);
    struct unsampled last = unsampled_after(
        run, g_array_index(censuses, unsigned, censuses->len - 1), large_from_bytes);
    heap.has_ages = true;
    heap.small_bytes = (uint64_t)first.small;
    heap.gen1_bytes = known_difference(heap.small_bytes, run_collection(run, 0)->size_bytes[2]);
    heap.large_bytes =
        (uint64_t)round(fmin(first.large, last.large) / LARGE_STEP_BYTES) * LARGE_STEP_BYTES;
    if (heap.small_bytes && censuses->len > 1)
        find_deaths(run, censuses, large_from_bytes, &heap);
    return heap;
}
