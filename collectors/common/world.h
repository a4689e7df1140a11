/* Threads and safepoints. One lock guards the heap, and its holder may stop the world. A thread
 * that waits for the lock is at a safepoint, so parking is just queueing for it. */
#pragma once

#include "events.h"
#include "mutator.h"

extern struct gc_mutator *mutators[];
#define FOR_EACH_MUTATOR(name)                                                                     \
    for (struct gc_mutator **each = mutators, *(name); ((name) = *each) != NULL; each++)

void world_start(void);

void heap_lock(struct gc_mutator *mutator);
void heap_unlock(void);

/* With the heap lock: stops the world, calls `work`, and restarts the world. `work` returns the
 * oldest generation that it worked on. */
typedef unsigned pause_work(unsigned generation, enum gc_reason reason);
void world_pause(struct gc_mutator *mutator, pause_work *work, unsigned generation,
                 enum gc_reason reason);

/* One step of a wait for another thread that is expected to be short. */
void spin_wait(unsigned *spins);

/* Slots that a background marker scans between two chances to stop. */
#define MARKING_STEP_WORK 2048

/* The background thread runs `step` beside the mutators until that returns false, and stops for
 * pauses between steps. Start and cancel it in a pause. */
void background_run(bool (*step)(void), struct gc_collection *collection, enum gc_phase phase);
void background_cancel(void);
/* In a pause: runs the steps that are left on the calling thread. False if there were none. */
bool background_finish(void);
/* Once this is false, all that the steps wrote is visible. */
bool background_busy(void);
/* Ends the thread, in the middle of its work if need be. */
void background_stop(void);
