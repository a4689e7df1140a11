/* Large-object thresholds between which no object size falls are the same point. */
#pragma once

#include "runner/protocol.h"
#include "tune/space.h"

#include <stddef.h>

/* Leaves one step for each way of dividing these sizes, which may come in any order. */
void tune_fit_thresholds(struct tune_axis *axis, const struct size_count *sizes, size_t count);
