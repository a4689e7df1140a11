/* Each figure is the least of a few tries, since other programs can only add to it. */
#include "experiment/record/probes.h"

#include "base/system/process.h"
#include "option.h"

#include <math.h>
#include <sys/mman.h>

#define PROBE_BYTES (16 * MIB)
#define PROBES 3
#define FETCH_BYTES 128 /* a miss brings in a line and its neighbour */
#define VISITS 8192     /* all that the smallest size has */

double new_memory_ns_per_byte(void) {
    double least_ns = INFINITY;
    for (int probe = 0; probe < PROBES; probe++) {
        char *memory =
            mmap(NULL, PROBE_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        if (memory == MAP_FAILED)
            return 0;
        uint64_t began_ns = launch_now_ns();
        for (size_t at = 0; at < PROBE_BYTES; at += 4 * KIB)
            ((volatile char *)memory)[at] = 1;
        least_ns = fmin(least_ns, (double)(launch_now_ns() - began_ns));
        munmap(memory, PROBE_BYTES);
    }
    return least_ns / PROBE_BYTES;
}

/* Fills the memory as a program would, and then follows a chain through it in random order. */
static double ns_per_visit(char *memory, size_t bytes, GRand *random) {
    size_t order[VISITS], step = bytes / FETCH_BYTES / VISITS;
    for (size_t i = 0; i < VISITS; i++) {
        size_t other = g_rand_int_range(random, 0, (int)i + 1);
        order[i] = other == i ? i : order[other];
        order[other] = i;
    }
    /* Each link is written in its turn, so that none is fresher in the cache than its neighbours.
     */
    size_t next[VISITS];
    for (size_t i = 0; i < VISITS; i++)
        next[order[i]] = order[(i + 1) % VISITS];
    for (size_t i = 0; i < VISITS; i++) {
        memset(memory + i * step * FETCH_BYTES, 0, step * FETCH_BYTES);
        *(char **)(memory + (i * step + i % step) * FETCH_BYTES) =
            memory + (next[i] * step + next[i] % step) * FETCH_BYTES;
    }
    char *at = memory;
    uint64_t began_ns = launch_now_ns();
    for (size_t i = 0; i < VISITS; i++)
        at = *(char *volatile *)at;
    return (double)(launch_now_ns() - began_ns) / VISITS;
}

void probe_misses(double *ns_per_byte) {
    size_t most_bytes = gc_miss_size(GC_MISS_SIZES - 1);
    g_autofree char *memory = g_malloc(most_bytes);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    double cached_ns = 0;
    for (unsigned size = 0; size < GC_MISS_SIZES; size++) {
        double least_ns = INFINITY;
        for (int probe = 0; probe < PROBES; probe++)
            least_ns = fmin(least_ns, ns_per_visit(memory, gc_miss_size(size), random));
        cached_ns = size ? cached_ns : least_ns;
        ns_per_byte[size] = fmax(0, least_ns - cached_ns) / FETCH_BYTES;
    }
}
