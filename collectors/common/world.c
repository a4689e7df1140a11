#include "world.h"

#include "observer.h"
#include "policy.h"
#include "vector.h"
#include "workers.h"

#include <pthread.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>

#define CACHE_LINE_PAIR 128
#define SPINS_BEFORE_YIELD 256

struct gc_mutator *mutators[GC_MAX_THREADS + 1];

static pthread_mutex_t lock = PTHREAD_ADAPTIVE_MUTEX_INITIALIZER_NP;
/* A lone mutator only pretends to lock, until it starts the background thread. */
static bool lock_is_shared;
static bool flush_due; /* guarded by the lock */

static struct {
    struct gc_mutator self; /* only to take part in safepoints */
    pthread_t thread;
    pthread_cond_t wake;
    bool started, quit;
    bool busy; /* an atomic */
    bool (*step)(void);
    struct gc_collection *collection;
    enum gc_phase phase;
} background = {.self.safe = true, .wake = PTHREAD_COND_INITIALIZER};

void world_start(void) {
    lock_is_shared = settings.threads > 1;
    size_t bytes =
        round_up(max_size(policy.mutator_bytes, sizeof(struct gc_mutator)), CACHE_LINE_PAIR);
    for (unsigned i = 0; i < settings.threads; i++) {
        mutators[i] = aligned_alloc(CACHE_LINE_PAIR, bytes);
        if (!mutators[i])
            observer_out_of_memory("no memory for a thread's state");
        memset(mutators[i], 0, bytes);
        mutators[i]->index = i;
        mutators[i]->safe = true;
    }
}

void spin_wait(unsigned *spins) {
    if (++*spins > SPINS_BEFORE_YIELD)
        sched_yield();
#ifdef __x86_64__
    __builtin_ia32_pause();
#endif
}

static void take_lock(void) {
    if (lock_is_shared)
        pthread_mutex_lock(&lock);
}

static void set_safe(struct gc_mutator *mutator, bool safe) {
    __atomic_store_n(&mutator->safe, safe, __ATOMIC_RELEASE);
}

static __attribute__((noinline)) void note_stack_top(struct gc_mutator *mutator) {
    mutator->stack_top = __builtin_frame_address(0);
}

/* Runs `wait` as a safe thread, with its registers on the stack, and then takes the lock. */
static __attribute__((noinline)) void lock_safely(struct gc_mutator *mutator, void (*wait)(void *),
                                                  void *argument) {
    __builtin_unwind_init();
    note_stack_top(mutator);
    set_safe(mutator, true);
    if (wait)
        wait(argument);
    take_lock();
    set_safe(mutator, false);
}

void heap_lock(struct gc_mutator *mutator) {
    if (lock_is_shared && pthread_mutex_trylock(&lock) != 0)
        lock_safely(mutator, NULL, NULL);
}

void heap_unlock(void) {
    bool flush = flush_due;
    flush_due = false;
    if (lock_is_shared)
        pthread_mutex_unlock(&lock);
    if (flush)
        observer_flush();
}

void gc_safepoint(struct gc_thread *thread) {
    gc_blocking_call(thread, NULL, NULL);
}

void gc_blocking_call(struct gc_thread *thread, void (*wait)(void *), void *argument) {
    lock_safely(mutator_of(thread), wait, argument);
    heap_unlock();
}

struct gc_thread *gc_attach(unsigned index, void *stack_base) {
    struct gc_mutator *mutator = mutators[index];
    take_lock();
    mutator->stack_base = stack_base;
    set_safe(mutator, false);
    heap_unlock();
    return &mutator->thread;
}

void gc_detach(struct gc_thread *thread) {
    struct gc_mutator *mutator = mutator_of(thread);
    heap_lock(mutator);
    mutator->stack_base = NULL;
    set_safe(mutator, true);
    heap_unlock();
}

static void request_stop(bool stop) {
    FOR_EACH_MUTATOR (mutator)
        __atomic_store_n(&mutator->thread.stop_requested, stop, __ATOMIC_RELAXED);
    __atomic_store_n(&background.self.thread.stop_requested, stop, __ATOMIC_RELAXED);
}

static void await_safe(struct gc_mutator *mutator) {
    for (unsigned spins = 0; !__atomic_load_n(&mutator->safe, __ATOMIC_ACQUIRE);)
        spin_wait(&spins);
}

__attribute__((noinline)) void world_pause(struct gc_mutator *mutator, pause_work *work,
                                           unsigned generation, enum gc_reason reason) {
    __builtin_unwind_init();
    note_stack_top(mutator);
    observer_pause_begin();
    request_stop(true);
    FOR_EACH_MUTATOR (other)
        if (other != mutator)
            await_safe(other);
    await_safe(&background.self);
    observer_world_stopped();
    unsigned oldest = work(generation, reason);
    request_stop(false);
    observer_pause_end(oldest);
    flush_due = true;
}

static void run_steps(void) {
    observer_phase(background.collection, background.phase);
    bool more = true;
    while (more && !__atomic_load_n(&background.self.thread.stop_requested, __ATOMIC_RELAXED))
        more = background.step();
    observer_phase_end();
    __atomic_store_n(&background.busy, more, __ATOMIC_RELEASE);
}

static void *background_main(void *unused) {
    observer_thread_begin(OBSERVER_BACKGROUND, 0);
    pthread_mutex_lock(&lock);
    while (!background.quit) {
        if (!background_busy()) {
            pthread_cond_wait(&background.wake, &lock);
            continue;
        }
        set_safe(&background.self, false);
        pthread_mutex_unlock(&lock);
        run_steps();
        set_safe(&background.self, true);
        pthread_mutex_lock(&lock);
    }
    pthread_mutex_unlock(&lock);
    observer_thread_end();
    return unused;
}

void background_run(bool (*step)(void), struct gc_collection *collection, enum gc_phase phase) {
    background.step = step;
    background.collection = collection;
    background.phase = phase;
    __atomic_store_n(&background.busy, true, __ATOMIC_RELAXED);
    if (!lock_is_shared) {
        lock_is_shared = true;
        take_lock();
    }
    if (!background.started && pthread_create(&background.thread, NULL, background_main, NULL) != 0)
        observer_out_of_memory("cannot start the background thread");
    background.started = true;
    pthread_cond_signal(&background.wake);
}

void background_cancel(void) {
    __atomic_store_n(&background.busy, false, __ATOMIC_RELAXED);
}

bool background_finish(void) {
    if (!background_busy())
        return false;
    background_cancel();
    enter_phase(background.collection, background.phase);
    while (background.step())
        continue;
    return true;
}

bool background_busy(void) {
    return __atomic_load_n(&background.busy, __ATOMIC_ACQUIRE);
}

void background_stop(void) {
    if (!background.started)
        return;
    pthread_mutex_lock(&lock);
    background.quit = true;
    request_stop(true);
    pthread_cond_signal(&background.wake);
    pthread_mutex_unlock(&lock);
    pthread_join(background.thread, NULL);
}
