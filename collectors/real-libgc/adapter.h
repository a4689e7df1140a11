/* What the files of this adapter share. */
#pragma once

#include "collector.h"
#include "observer.h"

/* From here on GC_THREADS is libgc's switch, not our feature bit. */
#define GC_THREADS
#define GC_NO_THREAD_REDIRECTS
#include <gc/gc.h>
#include <gc/gc_mark.h>

/* Bits of an object's state word. No mix of them looks like an address. */
#define STATE_SUPPRESSED UINT64_C(1)
#define STATE_VERIFIED UINT64_C(0xB0E4B0E4B0E4B000)

struct adapter_thread {
    _Alignas(128) struct libgc_thread fast;
    unsigned index;
    bool registered_here;
    uint64_t stress_at; /* the allocated_bytes at which stress collects next */
};

static inline struct adapter_thread *adapter_thread(struct gc_thread *thread) {
    return (struct adapter_thread *)thread;
}

/* reporting.c */
void reporting_start(const struct gc_settings *settings);
void reporting_stop(void);
void reporting_collect(enum gc_reason reason);
uint64_t reporting_peak_bytes(void);

/* handles.c */
void finalizers_start(void);

/* marks.c: called with the world stopped, once marking has ended. */
void marks_verify(void);
