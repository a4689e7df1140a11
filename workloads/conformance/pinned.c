/* Pins every object that it allocates, until they fill the nursery many times over, and then lets
 * go of them in stages. */
#include "expect.h"

#include <stdlib.h>

static uint64_t count;

static const struct gc_option params[] = {
    {"size", OPTION_COUNT, &count, .initial = 1e4, .min = 1, .max = 1e7, .help = "Objects to pin"},
    {0},
};

struct pin {
    struct gc_handle *handle;
    gc_ref address;
};

static size_t bytes_of(size_t index) {
    return index % 1000 == 999 ? 100000 : 32 + 8 * (index % 23);
}

/* Each pinned object holds the only reference to its child, which is free to move. */
static void expect_pins(struct gc_thread *gc, const struct pin *pins, size_t step, bool children) {
    shake(gc);
    for (size_t i = 0; i < count; i += step) {
        EXPECT(pins[i].address && gc_handle_get(gc, pins[i].handle) == pins[i].address,
               "a pinned object moved");
        expect_pattern(pins[i].address, 1, bytes_of(i), i, 0);
        if (children)
            expect_pattern(gc_load(gc, pins[i].address, 0), 0, 24, i, 0);
    }
}

static uint64_t run(const struct workload_thread *self) {
    struct gc_thread *gc = self->gc;
    struct pin *pins = calloc(count, sizeof *pins);
    if (!pins)
        observer_out_of_memory("no memory for the list of pins");
    for (size_t i = 0; i < count; i++) {
        pins[i].address = new_patterned(gc, 1, bytes_of(i), i);
        pins[i].handle = gc_handle_new(gc, pins[i].address, GC_PINNED);
    }
    expect_pins(gc, pins, 1, false);
    for (size_t step = 1; step <= count; step *= 8) {
        for (size_t i = 0; i < count; i += step) {
            if (i % (8 * step))
                gc_handle_free(gc, pins[i].handle);
            else
                gc_store(gc, pins[i].address, 0, new_patterned(gc, 0, 24, i));
        }
        expect_pins(gc, pins, 8 * step, true);
    }
    gc_handle_free(gc, pins[0].handle);
    free(pins);
    return count;
}

WORKLOAD(.name = "check-pinned", .params = params, .run = run, .needs = GC_PINNING, .hidden = true,
         .help = "A heap in which every object is pinned");
