/* What memory costs on this machine, measured now. One recorded run cannot tell it. */
#pragma once

#include "data/profile/recording.h"

/* To give a process a new byte. */
double new_memory_ns_per_byte(void);
/* To reach a byte that is scattered in a nursery of each of the GC_MISS_SIZES, beyond what it takes
 * in the smallest. The nurseries are filled at the program's pace, or at once if that is NAN, since
 * other users of the cache push out more in a longer time. */
void probe_misses(double mutator_ns_per_byte, double *ns_per_byte);
