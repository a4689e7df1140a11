/* What a process held before the first sample, if it was running when the recording began. */
#pragma once

#include "data/record/run.h"

enum { INITIAL_STEPS = 16 }; /* enough that a heap which turns over stays level */

struct initial_heap {
    uint64_t small_bytes, large_bytes;
    /* On .NET the budgets follow from each generation's size, so a replay must begin with the same.
     * That of generation 1 is a part of `small_bytes`. */
    bool has_ages;
    uint64_t gen1_bytes;
    /* The shares of the small objects that die in each of some even steps of allocation. */
    double dying_shares[INITIAL_STEPS], step_bytes;
    uint64_t settling_bytes; /* of garbage after them, so that their survival is forgotten */
};

static inline uint64_t initial_heap_allocation(const struct initial_heap *heap) {
    return heap->small_bytes + heap->large_bytes + heap->settling_bytes;
}

/* The heap's size then, garbage included; 0 if it was only the runtime's own start. */
uint64_t initial_heap_bytes(const struct run *run);
/* For a run whose samples have their final weights. */
struct initial_heap initial_heap_of(const struct run *run, uint64_t large_from_bytes);
