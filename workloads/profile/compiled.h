/* What gclab makes of a profile file, and hands to the workload `profile` as --data: decimal
 * numbers, each followed by a space. They are the members of a profile_header; then, for each
 * class, of a profile_class, its profile_bins and any profile_lifetime_bins; then, for each phase,
 * its bytes and each class's share of them; last, a number with a bit for each phase that is a
 * loading screen, and one for those that end with a collection, either of which may be left out if
 * it and the rest are 0. Shares and thresholds are in units of 1 / PROFILE_ONE.
 */
#pragma once

#include <stdint.h>

#define PROFILE_MAX_TEXT_BYTES (127 * 1024) /* Linux allows one argument 128 KiB */
/* More of these than a person would read. */
#define PROFILE_MAX_CLASSES 64
#define PROFILE_MAX_PHASES 64
#define PROFILE_MAX_BINS 64
#define PROFILE_ONE (UINT64_C(1) << 32)

struct profile_header {
    uint64_t classes, phases;
};

enum profile_lifetime {
    LIFE_IMMEDIATE,
    LIFE_FOREVER,
    LIFE_FIXED,
    LIFE_EXPONENTIAL,
    LIFE_HISTOGRAM
};

struct profile_class {
    uint64_t references;
    uint64_t lifetime_kind, lifetime; /* the mean in bytes allocated, or the number of bins */
    uint64_t mutations_per_mib, reads_per_mib;
    uint64_t pinned, pinned_for, finalized;
    uint64_t in_pinned_heap;
    uint64_t together; /* the least bytes in a run of objects that share a lifetime, or 0 */
    uint64_t bins;
};

/* Walker's alias method: a draw picks a column, and gives it up for its alias at or above the
 * threshold. The size is then uniform over `steps` multiples of 8, from `min`. */
struct profile_bin {
    uint64_t threshold, alias;
    uint64_t min, steps;
};

#define PROFILE_MAX_BIN_LIFETIME (UINT64_C(1) << 40) /* the reach of the generator's wheel */
#define PROFILE_FOREVER UINT64_MAX

/* A lifetime of 0 is `immediate`. `up_to` is the share of this bin and of those before it. */
struct profile_lifetime_bin {
    uint64_t lifetime, up_to;
};
