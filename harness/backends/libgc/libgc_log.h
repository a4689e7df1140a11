/* Reads what libgc writes under GC_PRINT_STATS=1, and the one line per collection of mono-boehm. */
#pragma once

#include "backends/logs/history.h"
#include "backends/logs/log_text.h"

struct libgc_log {
    uint64_t number; /* of the collection under way or last seen; 0 before the first */
    uint64_t allocated_bytes, live_bytes;
    double all_live_bytes, all_pointer_free_bytes; /* summed over the collections */
    bool open;                                     /* the history's last collection is that one */
};

/* Where the message starts, or NULL if the line is not the collector's. */
const char *libgc_log_message(const char *line);

/* libgc appends to its log file. True if the line shows that another process has begun. */
bool libgc_log_restarts(const struct libgc_log *log, const char *line);

/* The lines hold no times, so in `history` each pause follows the one before. The empty collection
 * that starts the library is left out. */
enum log_line libgc_log_read(struct libgc_log *log, const char *line, struct history *history);
