/* The time that .NET's rules would see: the program's own for what it has allocated, and a price
 * for each pause. It follows from counts alone, so the rules that read it repeat. */
#include "dotnet.h"

/* Without a recording: a program that allocates a gigabyte a second, and a collector thread that
 * gets through as much of survivors. */
static const struct gc_recorded assumed = {
    .mutator_ns_per_byte = 1e6 / MIB,
    .pauses = {{1e5, 1e6 / MIB}, {1e5, 1e6 / MIB}, {1e5, 1e6 / MIB}}};

static double paused_ns;

bool clock_is_recorded(void) {
    return settings.recorded.mutator_ns_per_byte != 0;
}

static const struct gc_recorded *costs(void) {
    return clock_is_recorded() ? &settings.recorded : &assumed;
}

double clock_ns_to_allocate(size_t bytes) {
    return (double)bytes * costs()->mutator_ns_per_byte;
}

double clock_ns(void) {
    return clock_ns_to_allocate(gc_totals().allocated_bytes) + paused_ns;
}

double clock_add_pause(unsigned generation, const struct census *bytes) {
    struct gc_pause_work work = {generation, (double)bytes->before[0], (double)bytes->survived[0],
                                 .threads = heap.in_use,
                                 .allocated_bytes = (double)gc_totals().allocated_bytes};
    for (unsigned older = 1; older <= generation; older++)
        work.older_bytes += (double)bytes->survived[older];
    double ns = gc_pause_price(costs(), work);
    paused_ns += ns;
    return ns;
}
