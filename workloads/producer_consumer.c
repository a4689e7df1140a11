/* The threads form a ring: each sends batches to the next, and a lone thread to itself. A channel
 * is a list whose tail only the sender touches, and whose head only the receiver. */
#include "lists.h"

#include <semaphore.h>

enum { NEXT_BATCH, MESSAGES, BATCH_REFS, BATCH_BYTES = 32 };

static struct { uint64_t batches, batch_size, backlog, min_size, max_size; } param;

static const struct gc_option params[] = {
    {"batches", OPTION_COUNT, &param.batches, .initial = 200000, .max = MAX_OPS,
     .help = "Batches of messages that each thread sends"},
    {"batch-size", OPTION_BYTES, &param.batch_size, .initial = 16 * KIB, .min = 1, .max = GIB,
     .help = "Bytes of messages in a batch"},
    {"backlog", OPTION_COUNT, &param.backlog, .initial = 64, .max = 1e7,
     .help = "Batches that a thread sends before it takes its first"},
    {"min-size", OPTION_BYTES, &param.min_size, .initial = 32, CELL_RANGE,
     .help = "Smallest size of a message"},
    {"max-size", OPTION_BYTES, &param.max_size, .initial = 256, CELL_RANGE,
     .help = "Largest size of a message"},
    {0},
};

static struct channel {
    _Alignas(64) sem_t ready; /* counts the batches after the head, and publishes them */
    struct gc_handle *first_head;
} channels[GC_MAX_THREADS];

static const char *prepare(const char *data) {
    (void)data;
    for (size_t i = 0; i < GC_MAX_THREADS; i++)
        sem_init(&channels[i].ready, 0, 0);
    return check_sizes(param.min_size, param.max_size);
}

static void wait_for_batch(void *ready) {
    while (sem_wait(ready))
        continue; /* interrupted by a signal */
}

static void send_batch(struct gc_thread *gc, struct channel *channel, struct gc_root *tail,
                       uint64_t *random) {
    const struct size_range sizes = sizes_between(param.min_size, param.max_size);
    struct gc_root messages;
    gc_push_root(gc, &messages, new_list(gc, random, sizes, param.batch_size));
    gc_ref batch = gc_alloc(gc, BATCH_REFS, BATCH_BYTES);
    gc_store(gc, batch, MESSAGES, messages.ref);
    gc_pop_root(gc, &messages);
    gc_store(gc, tail->ref, NEXT_BATCH, batch);
    tail->ref = batch;
    sem_post(&channel->ready);
}

static uint64_t take_batch(struct gc_thread *gc, struct channel *channel, struct gc_root *head) {
    if (sem_trywait(&channel->ready))
        gc_blocking_call(gc, wait_for_batch, &channel->ready);
    gc_ref batch = gc_load(gc, head->ref, NEXT_BATCH), messages = gc_load(gc, batch, MESSAGES);
    gc_store(gc, head->ref, NEXT_BATCH, NULL);
    gc_store(gc, batch, MESSAGES, NULL);
    head->ref = batch;
    return sum_list(gc, messages);
}

static uint64_t run(const struct workload_thread *self) {
    struct gc_thread *gc = self->gc;
    struct channel *in = &channels[self->index], *out = &channels[(self->index + 1) % self->count];
    uint64_t random = self->seed, sum = 0;
    struct gc_root head, tail;
    gc_push_root(gc, &head, gc_alloc(gc, BATCH_REFS, BATCH_BYTES));
    in->first_head = gc_handle_new(gc, head.ref, GC_STRONG);
    workload_rendezvous(self);
    gc_push_root(gc, &tail, gc_handle_get(gc, out->first_head));
    workload_rendezvous(self);
    gc_handle_free(gc, in->first_head);
    for (uint64_t step = 0; step < param.batches + param.backlog; step++, gc_poll(gc)) {
        if (step < param.batches)
            send_batch(gc, out, &tail, &random);
        if (step >= param.backlog)
            sum += take_batch(gc, in, &head);
    }
    gc_pop_root(gc, &tail);
    gc_pop_root(gc, &head);
    return sum;
}

WORKLOAD(.name = "producer-consumer", .params = params, .prepare = prepare, .run = run,
         .help = "Messages that one thread allocates and another reads and drops");
