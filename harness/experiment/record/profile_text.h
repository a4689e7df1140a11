/* Writes the classes and phases of a recording as YAML. */
#pragma once

#include "experiment/record/initial_heap.h"

/* What the samples do not tell. */
struct profile_shape {
    struct initial_heap initial;
    unsigned stores_per_mib; /* of young objects into old ones */
    bool dies_together;      /* whether survivors that were born side by side do */
    bool is_libgc;
};

/* Free it. */
char *profile_text(const struct lives *lives, const struct profile_shape *shape);
/* Text as a YAML scalar. Free it. */
char *yaml_quoted(const char *text);
