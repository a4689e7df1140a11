/* Corrects the weights of a run's samples by the totals of its collections. Large objects are all
 * followed, and keep theirs. */
#pragma once

#include "data/record/run.h"

/* The index of the first collection that could have freed a small object. */
unsigned first_to_condemn(const struct run *run, const struct life *life);
/* So that as many bytes survive the nursery as really did. */
void weights_match_young_survivors(struct run *run, uint64_t large_from_bytes);
/* Without generations: so that all collections together find as much alive as they really did. */
void weights_match_live_bytes(struct run *run, uint64_t large_from_bytes, uint64_t initial_bytes);
