/* Times new memory, and loads from nurseries of several sizes. */
#include "experiment/record/probes.h"

#include "base/system/process.h"
#include "option.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <sys/mman.h>

#define PROBE_BYTES (16 * MIB)
#define PROBES 3
#define LONGEST_FILL_NS 64e6 /* a cache that others share keeps little for longer */
#define LINE_BYTES 64
#define FETCH_BYTES 128 /* a miss brings in a line and its neighbour */
#define VISITS 8192     /* all that the smallest size has */

/* The least of a few tries, since other programs can only add to it. */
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

/* For each of VISITS equal parts of the memory, a random place in it. A cache learns to keep places
 * that are visited again and again. */
static void choose_places(char *memory, size_t bytes, GRand *random, char **places) {
    size_t part_bytes = bytes / VISITS;
    for (size_t i = 0; i < VISITS; i++)
        places[i] =
            memory + i * part_bytes +
            (size_t)g_rand_int_range(random, 0, (int)(part_bytes / FETCH_BYTES)) * FETCH_BYTES;
}

/* Sattolo's shuffle, which leaves one cycle through all the places. */
static void choose_links(char *const *places, GRand *random, char **links) {
    links[0] = places[0];
    for (size_t i = 1; i < VISITS; i++) {
        size_t other = g_rand_int_range(random, 0, (int)i);
        links[i] = links[other];
        links[other] = places[i];
    }
}

/* Fills the memory as a program would, and then follows a chain through it in random order. The
 * stores are plain ones, since memset's may go past the cache. Each link is written in its turn,
 * so that none is fresher than its neighbours. */
static double ns_per_visit(char *memory, size_t bytes, double fill_ns, GRand *random) {
    char *places[VISITS], *links[VISITS];
    choose_places(memory, bytes, random, places);
    choose_links(places, random, links);
    uint64_t began_ns = launch_now_ns();
    for (size_t i = 0, filled = 0; i < VISITS; i++) {
        for (; filled < (i + 1) * (bytes / VISITS); filled += LINE_BYTES)
            ((volatile char *)memory)[filled] = 0;
        *(char **)places[i] = links[i];
        while ((double)(launch_now_ns() - began_ns) < fill_ns * (double)i / VISITS)
            continue;
    }
    char *at = places[0];
    began_ns = launch_now_ns();
    for (size_t i = 0; i < VISITS; i++)
        at = *(char *volatile *)at;
    return (double)(launch_now_ns() - began_ns) / VISITS;
}

void probe_misses(double mutator_ns_per_byte, double *ns_per_byte) {
    size_t most_bytes = gc_miss_size(GC_MISS_SIZES - 1);
    g_autofree char *memory = g_malloc(most_bytes);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    memset(memory, 1, most_bytes);
    double tries[GC_MISS_SIZES][PROBES];
    for (int probe = 0; probe < PROBES; probe++) {
        for (unsigned size = 0; size < GC_MISS_SIZES; size++) {
            size_t bytes = gc_miss_size(size);
            double fill_ns = fmin(LONGEST_FILL_NS, fmax(0, mutator_ns_per_byte * (double)bytes));
            tries[size][probe] = ns_per_visit(memory, bytes, fill_ns, random);
        }
    }
    double cached_ns = gsl_stats_median(tries[0], 1, PROBES), ns = cached_ns;
    for (unsigned size = 0; size < GC_MISS_SIZES; size++) {
        ns = fmax(ns, gsl_stats_median(tries[size], 1, PROBES));
        ns_per_byte[size] = (ns - cached_ns) / FETCH_BYTES;
    }
}
