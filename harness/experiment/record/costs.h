/* Fits a real run's pauses to the work of their collections. */
#pragma once

#include "data/record/predicted.h"

struct pause_cost {
    double fixed_ns, ns_per_byte; /* NAN if nothing tells */
    double spread;                /* how far one pause strays, as a share of it */
    unsigned collections;         /* 0 if it is borrowed from another kind */
};

struct pause_costs {
    struct pause_cost of_kind[GC_COST_KINDS];
    double misses[GC_MISS_SIZES];
    double surcharges[GC_STRETCHES];
};

/* The share of the run's time that the machine's host did not take. */
double own_share(const struct run *run);
/* Returns the total of the pauses less what recording and the host added. The misses are given,
 * from probe_misses, and are lowered if the pauses show them to be too high. The first stretch
 * begins when the run has allocated `start_bytes`. */
double costs_fit(const struct run *run, unsigned generations, double start_bytes,
                 struct pause_costs *fitted);
/* What the program allocated during its background collections, for each byte of their work; NAN
 * without any. That is Mono's old generation, or what .NET found alive, in the young generations
 * too. One that can end only with a young collection has waited `waited_bytes` for it. */
double allocated_per_background_byte(const struct run *run, unsigned generations,
                                     double waited_bytes);
