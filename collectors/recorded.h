/* What a recording tells of its program and machine, and what a pause costs by it. A model's rules
 * that follow the clock and the harness's predictions use the same prices. */
#pragma once

#include <math.h>
#include <stddef.h>

/* Pauses are priced by kind of collection: blocking ones by generation, and background ones. */
enum { GC_COST_BACKGROUND = 3, GC_COST_KINDS };

/* Cache misses are priced for nurseries of 1m, 4m, 16m and 64m. */
enum { GC_MISS_SIZES = 4 };
static inline size_t gc_miss_size(unsigned index) {
    return (size_t)1 << (20 + 2 * index);
}

/* What a program does at its start is seldom what it does later. So young survivors have a price
 * for each stretch of its allocation: up to 4m, from there up to 16m, and so on. The last has no
 * end. */
enum { GC_STRETCHES = 7 };
static inline double gc_stretch_end(unsigned index) {
    return index + 1 < GC_STRETCHES ? ldexp(1, 22 + 2 * (int)index) : INFINITY;
}

/* Every member is a double, so that it can be passed as a list. All are 0 without a recording. */
struct gc_recorded {
    double processors;         /* that the program had */
    double outside_heap_bytes; /* of the process's memory */
    double mutator_ns_per_byte;
    struct {
        double fixed_ns, ns_per_byte; /* of survivors */
    } pauses[GC_COST_KINDS];
    double miss_ns_per_byte[GC_MISS_SIZES]; /* of a nursery's survivors */
    double warm_up_bytes;                   /* allocated before the first stretch */
    double surcharges[GC_STRETCHES];        /* as shares of a young collection's price */
};

/* What one collection found alive. The young bytes are those of generation 0. They lie scattered
 * and are found through the cards, so every kind pays a young collection's price for them. */
struct gc_pause_work {
    unsigned kind;
    double nursery_bytes, young_bytes, older_bytes;
    double threads;         /* that share it */
    double allocated_bytes; /* before it */
};

/* The share of a nursery that was filled in a stretch, if it was full after `clock_bytes`. */
static inline double gc_stretch_share(unsigned index, double clock_bytes, double nursery_bytes) {
    double begun = fmax(0, clock_bytes - fmax(1, nursery_bytes));
    double inside = fmin(clock_bytes, gc_stretch_end(index)) -
                    fmax(begun, index ? gc_stretch_end(index - 1) : 0);
    return inside > 0 ? inside / (clock_bytes - begun) : 0;
}

static inline double gc_price_factor(const double *surcharges, double clock_bytes,
                                     double nursery_bytes) {
    double factor = 1;
    for (unsigned index = 0; index < GC_STRETCHES; index++)
        factor += surcharges[index] * gc_stretch_share(index, clock_bytes, nursery_bytes);
    return factor;
}

/* Between two of the sizes, by the logarithm; beyond them, as at the nearest. */
static inline double gc_miss_price(const double *ns_per_byte, double nursery_bytes) {
    double place = log2(fmax(1, nursery_bytes / (double)gc_miss_size(0))) / 2;
    if (place >= GC_MISS_SIZES - 1)
        return ns_per_byte[GC_MISS_SIZES - 1];
    unsigned below = (unsigned)place;
    return ns_per_byte[below] + (place - below) * (ns_per_byte[below + 1] - ns_per_byte[below]);
}

static inline double gc_pause_price(const struct gc_recorded *costs, struct gc_pause_work work) {
    double factor = gc_price_factor(costs->surcharges, work.allocated_bytes - costs->warm_up_bytes,
                                    work.nursery_bytes);
    double young_price = factor * costs->pauses[0].ns_per_byte +
                         gc_miss_price(costs->miss_ns_per_byte, work.nursery_bytes);
    double work_ns =
        young_price * work.young_bytes + costs->pauses[work.kind].ns_per_byte * work.older_bytes;
    return costs->pauses[work.kind].fixed_ns + work_ns / work.threads;
}
