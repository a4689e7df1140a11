/* What a run's collections say in total about lifetimes, which is exact where samples are not. */
#pragma once

#include "data/record/run.h"

/* Lives for a run without samples: each generation's survival is shared out evenly among the bytes
 * that were in it. NULL if the collections do not tell what was allocated between them.
 * `nursery_bytes` is what a young collection condemns where it does not say, or 0. */
struct lives *lives_from_totals(const struct run *run, unsigned generations, uint64_t nursery_bytes,
                                uint64_t large_object_bytes);
/* Of what a log of libgc's shows alive; 0 for any other run. */
double logged_pointer_free_share(const struct run *run);
