/* One table row per collector option or workload parameter. Parsing, help, validation, tuning
 * ranges and the reference page all come from it. A table ends with a row that has no name. */
#pragma once

#include <stdint.h>

#define KIB (UINT64_C(1) << 10)
#define MIB (UINT64_C(1) << 20)
#define GIB (UINT64_C(1) << 30)

enum gc_option_kind {
    /* These fill a uint64_t. */
    OPTION_BYTES,
    OPTION_COUNT,
    OPTION_DURATION, /* nanoseconds */
    OPTION_BOOL,
    OPTION_CHOICE, /* an index into `choices` */
    /* These fill a double. */
    OPTION_SHARE, /* 0.3 is written 30% */
    OPTION_NUMBER,
};

/* What else a number must be. */
enum gc_option_rule { RULE_ANY, RULE_MULTIPLE_OF_8, RULE_POWER_OF_TWO };

struct gc_option {
    const char *name;
    enum gc_option_kind kind;
    void *value; /* filled before anything else is called */
    double initial, min, max;
    enum gc_option_rule rule;
    const char *const *choices; /* ends with NULL */
    const char *zero_name;      /* if set, 0 is allowed as well and is written so: "auto", "none" */
    double tune_min, tune_max;  /* if set, tuning varies this option by default, on a log scale */
    const char *help;
};
