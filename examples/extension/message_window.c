/* A server that keeps its most recent messages, so that every message lives equally long. */
#include "workload.h"

#define MESSAGE_BYTES 256

static uint64_t messages, window;

static const struct gc_option params[] = {
    {"messages", OPTION_COUNT, &messages, .initial = 2e6, .max = 1e12,
     .help = "Messages that arrive"},
    {"window", OPTION_COUNT, &window, .initial = 50000, .min = 1, .max = 1e8,
     .help = "Messages that are kept"},
    {0},
};

static uint64_t run(const struct workload_thread *self) {
    struct gc_thread *gc = self->gc;
    uint64_t random = self->seed, checksum = 0;
    /* Any allocation may move the table, so it is always read from its root. */
    struct gc_root table;
    gc_push_root(gc, &table, gc_alloc(gc, window, GC_HEADER_BYTES + 8 * window));
    for (uint64_t i = 0; i < messages; i++) {
        gc_ref message = gc_alloc(gc, 0, MESSAGE_BYTES);
        *(uint64_t *)gc_data(message, 0) = random_next(&random);
        gc_ref oldest = gc_load(gc, table.ref, i % window);
        if (oldest)
            checksum += *(uint64_t *)gc_data(oldest, 0);
        gc_store(gc, table.ref, i % window, message);
    }
    gc_pop_root(gc, &table);
    return checksum;
}

WORKLOAD(.name = "message-window", .params = params, .run = run,
         .help = "An example: a ring of the most recent messages");
