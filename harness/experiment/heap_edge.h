/* Finds by trial the heap limit below which a run fails. */
#pragma once

#include "base/values/values.h"

#define HEAP_STEP (4 * KIB) /* limits are whole pages of the smallest size */

struct heap_edge {
    uint64_t bytes;        /* every limit that was tried from here up passed */
    uint64_t failed_bytes; /* the greatest limit that fails */
    uint64_t
        lucky_bytes; /* the least limit that passed; below failed_bytes if the edge is blurred */
    unsigned runs;
};

uint64_t whole_heap_steps(double bytes);

/* `runs_left` is an estimate, and includes this run. */
typedef bool heap_probe(uint64_t limit, unsigned runs_left, bool *passed, void *data,
                        GError **error);
struct edge_search {
    heap_probe *probe;
    void *data;
    uint64_t fails, first,
        ceiling;      /* a limit that is known to fail, or 0; the first to try; the greatest */
    double precision; /* the share by which the answer may lie above a limit that fails */
    bool confirms;    /* the answer is tried again, and so are two limits a little above it */
};
bool heap_edge_find(const struct edge_search *search, struct heap_edge *edge, GError **error);
