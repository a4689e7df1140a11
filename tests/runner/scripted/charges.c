/* Each mutator raises N events. Each part of the collector raises its own multiple of M:
 *
 *   generation 0   roots 1, copy 2, outside any phase 3
 *   generation 1   mark 4, a worker's mark 5, a background thread's sweep 6 */
#include "scripted.h"

#include <pthread.h>

static uint64_t n, m;
static const struct gc_option params[] = {
    {"n", OPTION_COUNT, &n, 1000, 0, 10000, .help = "Events in each mutator"},
    {"m", OPTION_COUNT, &m, 100, 0, 1000, .help = "The collector's unit of events"},
    {0},
};

static void *work(void *collection) {
    observer_thread_begin(OBSERVER_WORKER, 1);
    observer_assist(collection, GC_PHASE_MARK);
    raise_events(5 * m);
    observer_phase_end();
    report_binding("worker-cpu");
    observer_thread_end();
    return NULL;
}

static void *sweep(void *collection) {
    observer_thread_begin(OBSERVER_BACKGROUND, 0);
    observer_phase(collection, GC_PHASE_SWEEP);
    raise_events(6 * m);
    observer_collection_end(collection);
    report_binding("background-cpu");
    observer_thread_end();
    return NULL;
}

static void collect_young(void) {
    observer_pause_begin();
    observer_world_stopped();
    struct gc_collection *young = observer_collection_begin(0, GC_REASON_ALLOCATION);
    observer_phase(young, GC_PHASE_ROOTS);
    raise_events(m);
    observer_phase(young, GC_PHASE_COPY);
    raise_events(2 * m);
    observer_phase_end();
    raise_events(3 * m);
    observer_collection_end(young);
    observer_pause_end(0);
    observer_flush();
}

static pthread_t begin_collecting_old(void) {
    pthread_t worker, background;
    observer_pause_begin();
    observer_world_stopped();
    struct gc_collection *old = observer_collection_begin(1, GC_REASON_OLD_GROWTH);
    old->flags |= GC_CONCURRENT;
    observer_phase(old, GC_PHASE_MARK);
    pthread_create(&worker, NULL, work, old);
    raise_events(4 * m);
    pthread_join(worker, NULL);
    observer_pause_end(1);
    observer_flush();
    pthread_create(&background, NULL, sweep, old);
    return background;
}

static uint64_t run(const struct workload_thread *self) {
    raise_events(n / 2);
    workload_rendezvous(self);
    if (self->index == 0) {
        report_binding("mutator-cpu");
        pthread_t background = begin_collecting_old();
        collect_young();
        pthread_join(background, NULL);
    }
    raise_events(n - n / 2);
    return self->seed;
}

WORKLOAD(.name = "charges", .help = "Raises known numbers of events", .params = params, .run = run);
