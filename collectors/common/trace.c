/* Drives the tracing loop, and shares its work: a worker that sees an idle one offers the oldest
 * entries of its stack, and idle workers steal offers. */
#include "trace.h"

#include "memory.h"
#include "world.h"

#include <pthread.h>

#define SERIAL_STEP_WORK (1 << 16)
#define PARALLEL_STEP_WORK 4096
/* Less than this is done sooner than another worker wakes up. */
#define WORK_WORTH_SHARING 8192
#define SLOTS_PER_CLAIM 1024
#define OFFER_SLOTS 256

struct tracer tracers[MAX_WORKERS + 1];

static struct offer {
    _Alignas(128) pthread_mutex_t lock;
    size_t count; /* peeked at without the lock, as a relaxed atomic */
    gc_ref entries[OFFER_SLOTS];
} offers[MAX_WORKERS];

static struct {
    const struct trace_kind *kind;
    const slot_list *slots;
    _Alignas(128) size_t next_slot; /* an atomic */
    _Alignas(128) unsigned idle;    /* an atomic */
} job;

static void open_tracer(struct tracer *tracer) {
    tracer->stack = (gc_ref *)memory_map(SPACE_BYTES / GC_HEADER_BYTES * sizeof(gc_ref)) + 1;
    tracer->bottom = tracer->top = tracer->stack;
    tracer->index = (unsigned)(tracer - tracers);
}

void trace_start(void) {
    for (unsigned i = 0; i < worker_count; i++) {
        open_tracer(&tracers[i]);
        pthread_mutex_init(&offers[i].lock, NULL);
    }
    open_tracer(BACKGROUND_TRACER);
}

bool trace_end_step(struct tracer *tracer) {
    for (struct ring *ring = &tracer->ring; ring->oldest != ring->newest;)
        *tracer->top++ = ring->entries[--ring->newest % RING_SLOTS];
    /* Entries leave from the bottom too; move the rest down once that has paid for itself. */
    ptrdiff_t waiting = tracer->top - tracer->bottom;
    if (tracer->bottom - tracer->stack > waiting) {
        tracer->bottom = memcpy(tracer->stack, tracer->bottom, (size_t)waiting * sizeof(gc_ref));
        tracer->top = tracer->bottom + waiting;
    }
    return waiting != 0;
}

static bool is_parallel(const struct trace_kind *kind) {
    return worker_count > 1 && kind->step[1];
}

static bool on_offer(const struct offer *offer) {
    return __atomic_load_n(&offer->count, __ATOMIC_RELAXED) != 0;
}

/* The older half of the stack, but nothing after a piece, which stands for much work. */
static size_t entries_to_offer(const struct tracer *tracer) {
    size_t most = min_size((size_t)(tracer->top - tracer->bottom) / 2, OFFER_SLOTS);
    for (size_t i = 0; i < most; i++)
        if ((uintptr_t)tracer->bottom[i] >> PIECE_SHIFT)
            return i + 1;
    return most;
}

static void make_offer(struct tracer *tracer) {
    struct offer *offer = &offers[tracer->index];
    size_t count = entries_to_offer(tracer);
    if (count == 0 || on_offer(offer))
        return;
    pthread_mutex_lock(&offer->lock);
    memcpy(offer->entries, tracer->bottom, count * sizeof(gc_ref));
    tracer->bottom += count;
    __atomic_store_n(&offer->count, count, __ATOMIC_RELAXED);
    pthread_mutex_unlock(&offer->lock);
}

static bool steal(struct tracer *thief, struct offer *offer) {
    pthread_mutex_lock(&offer->lock);
    size_t count = offer->count;
    memcpy(thief->top, offer->entries, count * sizeof(gc_ref));
    thief->top += count;
    __atomic_store_n(&offer->count, 0, __ATOMIC_RELAXED);
    pthread_mutex_unlock(&offer->lock);
    return count != 0;
}

/* A worker takes its own offer back before it idles, so when all are idle no work is left. */
static bool find_work(struct tracer *tracer) {
    if (steal(tracer, &offers[tracer->index]))
        return true;
    __atomic_fetch_add(&job.idle, 1, __ATOMIC_SEQ_CST);
    for (unsigned spins = 0; __atomic_load_n(&job.idle, __ATOMIC_SEQ_CST) != worker_count;) {
        for (unsigned i = 0; i < worker_count; i++) {
            if (!on_offer(&offers[i]))
                continue;
            __atomic_fetch_sub(&job.idle, 1, __ATOMIC_SEQ_CST);
            if (steal(tracer, &offers[i]))
                return true;
            __atomic_fetch_add(&job.idle, 1, __ATOMIC_SEQ_CST);
        }
        spin_wait(&spins);
    }
    return false;
}

static void drain_job(unsigned worker) {
    struct tracer *tracer = &tracers[worker];
    do {
        while (job.kind->step[1](tracer, PARALLEL_STEP_WORK))
            if (__atomic_load_n(&job.idle, __ATOMIC_RELAXED))
                make_offer(tracer);
    } while (find_work(tracer));
}

static bool helpers_have_work(void) {
    for (unsigned i = 1; i < worker_count; i++)
        if (tracers[i].top != tracers[i].bottom)
            return true;
    return false;
}

void trace_drain(const struct trace_kind *kind) {
    if (!is_parallel(kind)) {
        while (kind->step[0](&tracers[0], SERIAL_STEP_WORK))
            continue;
    } else if (helpers_have_work() || kind->step[0](&tracers[0], WORK_WORTH_SHARING)) {
        job.kind = kind;
        job.idle = 0;
        workers_run(drain_job);
    }
}

static void slots_job(unsigned worker) {
    for (;;) {
        size_t first = __atomic_fetch_add(&job.next_slot, SLOTS_PER_CLAIM, __ATOMIC_RELAXED);
        if (first >= job.slots->count)
            return;
        job.kind->visit[1](&tracers[worker], job.slots->items + first,
                           min_size(SLOTS_PER_CLAIM, job.slots->count - first));
    }
}

void trace_slots(const struct trace_kind *kind, const slot_list *slots) {
    if (!is_parallel(kind) || slots->count < WORK_WORTH_SHARING / 2) {
        kind->visit[0](&tracers[0], slots->items, slots->count);
        return;
    }
    job.kind = kind;
    job.slots = slots;
    job.next_slot = 0;
    workers_run(slots_job);
}

struct tally trace_take_tally(void) {
    struct tally sum = {0};
    for (unsigned i = 0; i < worker_count; i++) {
        tally_add(&sum, &tracers[i].tally);
        tracers[i].tally = (struct tally){0};
    }
    return sum;
}
