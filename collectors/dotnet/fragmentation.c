/* When .NET finds an old generation fragmented. The numbers are .NET's, from dt_high_frag_p. */
#include "dotnet.h"

#define WORKSTATION_FREE_SHARE 0.65

size_t spanned_bytes(unsigned generation) {
    size_t bytes = 0;
    FOR_EACH_HEAP (small)
        bytes += span_bytes(generation_span(small, generation));
    return bytes;
}

size_t listed_bytes(unsigned generation) {
    size_t bytes = 0;
    FOR_EACH_HEAP (small)
        bytes += small->free[generation - 1].bytes;
    return bytes;
}

/* .NET gives up a region that is wholly empty, so it is no part of a generation. */
static size_t empty_gen2_region_bytes(void) {
    size_t bytes = 0;
    FOR_EACH_HEAP (small) {
        const span_list *holes = &small->free[1].spans;
        for (size_t i = 0; i < holes->count; i++) {
            const struct span *hole = &holes->items[i];
            char *first = align_up(hole->start, REGION_BYTES);
            if (first < hole->end)
                bytes += (size_t)(hole->end - first) / REGION_BYTES * REGION_BYTES;
        }
    }
    return bytes;
}

/* The free list counts as unusable as far as it has not been used since it was built. */
bool is_fragmented(unsigned generation) {
    static const struct {
        double least_bytes, share;
    } limits[] = {[1] = {80000, 0.75}, [2] = {200000, 0.5}};
    size_t span = spanned_bytes(generation),
           empty = generation == 2 ? empty_gen2_region_bytes() : 0;
    double size = (double)(span - empty), listed = (double)(listed_bytes(generation) - empty);
    double gaps = size - (double)heap.bytes[generation] - listed;
    if (gaps <= 0)
        return false;
    if (generation == 2 && !options.server && gaps + listed > WORKSTATION_FREE_SHARE * size)
        return true;
    double unusable = gaps + gaps * listed / ((double)heap.reused_bytes[generation] + gaps);
    return unusable > limits[generation].least_bytes && unusable > limits[generation].share * size;
}
