/* A collection takes several lines, and each version of libgc words its times differently. */
#include "backends/libgc/libgc_log.h"

#include "data/record/figures.h"
#include "option.h"

#include <string.h>

static uint64_t collection_number(const char *line) {
    return log_number(line, "Marking for collection #", 1);
}

const char *libgc_log_message(const char *line) {
    static const char *const starts[] = {"Marking for collection #", "World-stopped marking took",
                                         "Complete collection took", "In-use heap:", ": gc took"};
    for (size_t i = 0; i < G_N_ELEMENTS(starts); i++)
        if (strstr(line, starts[i]))
            return strstr(line, starts[i]);
    return NULL;
}

bool libgc_log_restarts(const struct libgc_log *log, const char *line) {
    /* An incremental collection that runs out of time is announced again under its number. */
    uint64_t number = collection_number(line);
    return number < log->number || (number == 1 && log->number == 1);
}

/* Written as "2 ms 849276 ns", "2 msecs" or "2849 usecs". */
static uint64_t time_taken(const char *line) {
    if (strstr(line, " usecs"))
        return log_number(line, " took", 1e3);
    if (strstr(line, " msecs"))
        return log_number(line, " took", 1e6);
    if (!strstr(line, " ns"))
        return GC_UNKNOWN;
    return known_sum(log_number(line, " took", 1e6), log_number(line, " ms ", 1));
}

static struct gc_collection *last_collection(const struct history *history) {
    return history_collection(history, history->collections->len - 1);
}

static void add_collection(struct history *history) {
    guint count = history->pauses->len;
    uint64_t start_ns = count ? history_pause(history, count - 1)->end_ns : 0;
    history_add_collection(history, 0, GC_REASON_OTHER, start_ns);
    history_add_pause(history, (struct gc_pause){start_ns, GC_UNKNOWN, start_ns, 0});
}

/* The marking's time stands until the whole collection's replaces it, which an incremental one
 * never logs. */
static enum log_line read_time(struct libgc_log *log, const char *line, bool last,
                               struct history *history) {
    uint64_t taken_ns = time_taken(line);
    if (taken_ns == GC_UNKNOWN)
        return LINE_DAMAGED;
    if (log->number == 1)
        return LINE_READ;
    if (!log->open || !last)
        add_collection(history);
    struct gc_pause *pause = history_pause(history, history->pauses->len - 1);
    last_collection(history)->end_ns = pause->end_ns = pause->start_ns + taken_ns;
    log->open = !last;
    return LINE_READ;
}

static void read_live_bytes(struct libgc_log *log, const char *line, struct history *history) {
    uint64_t pointer_free = log_number(line, "pointers +", KIB);
    uint64_t live = known_sum(log_number(line, "(", KIB), pointer_free);
    if (live != GC_UNKNOWN) {
        log->all_live_bytes += (double)live;
        log->all_pointer_free_bytes += (double)pointer_free;
    }
    if (log->open) {
        struct gc_collection *collection = last_collection(history);
        collection->used_before_bytes = known_sum(log->live_bytes, log->allocated_bytes);
        collection->used_after_bytes = live;
        if (collection->used_before_bytes != GC_UNKNOWN) {
            collection->condemned_bytes[0] = collection->used_before_bytes;
            /* The log rounds to KiB. */
            collection->survived_bytes[0] = MIN(live, collection->used_before_bytes);
        }
    }
    log->live_bytes = live;
}

enum log_line libgc_log_read(struct libgc_log *log, const char *line, struct history *history) {
    const char *at;
    uint64_t number = collection_number(line);
    if (number != GC_UNKNOWN) {
        if (number > log->number + 1)
            log->live_bytes = GC_UNKNOWN; /* the collection before is not in the log */
        log->number = number;
        log->allocated_bytes = log_number(strstr(line, "Marking for"), " after", 1);
        log->open = false;
    } else if ((at = strstr(line, "World-stopped marking took"))) {
        return read_time(log, at, false, history);
    } else if ((at = strstr(line, "Complete collection took")) ||
               ((at = strstr(line, ": gc took")) && strstr(at, " usecs"))) {
        return read_time(log, at, true, history);
    } else if ((at = strstr(line, "In-use heap:"))) {
        read_live_bytes(log, at, history);
    } else {
        return LINE_OTHER;
    }
    return LINE_READ;
}
