/* Two runs of one program differ by about half of these shares. */
#include "experiment/record/agreement.h"

#include <math.h>

/* libgc grows its heap by a third at a time, and two runs of one program often end a step apart. */
#define LIBGC_HEAP_SHARE 0.4

const struct agreement agreements[AGREEMENTS] = {
    [AGREE_COLLECTIONS] = {"collections", "Collections", OPTION_COUNT, 0.15, 2},
    [AGREE_OLDEST] = {"oldest-collections", "Of the oldest generation", OPTION_COUNT, 0.15, 2},
    [AGREE_PROMOTED] = {"promoted", "Promoted", OPTION_BYTES, 0.15, MIB},
    [AGREE_HEAP] = {"peak-objects", "Most bytes in objects", OPTION_BYTES, 0.2, MIB},
    [AGREE_PAUSE] = {"pause-total", "Total pause", OPTION_DURATION, 0.3, 1e6},
};

/* Mono tells what its minors promote, and not what its majors do, so with two generations only
 * minors count. A replay's background collection frees at once, so the heap's size during a real
 * one has no counterpart. */
void agreement_figures(const struct run *run, unsigned first, unsigned generations,
                       double *figures) {
    figures[AGREE_COLLECTIONS] = figures[AGREE_OLDEST] = 0;
    figures[AGREE_PROMOTED] = generations > 1 ? 0 : NAN;
    figures[AGREE_HEAP] = NAN;
    uint64_t background_end_ns = 0;
    for (unsigned i = first; i < run->collections->len; i++) {
        const struct gc_collection *each = run_collection(run, i);
        bool is_oldest = each->generation + 1U == generations;
        figures[AGREE_COLLECTIONS]++;
        figures[AGREE_OLDEST] += is_oldest;
        if (each->promoted_bytes != GC_UNKNOWN && !(is_oldest && generations == 2))
            figures[AGREE_PROMOTED] += (double)each->promoted_bytes;
        if (each->used_before_bytes != GC_UNKNOWN && each->start_ns >= background_end_ns)
            figures[AGREE_HEAP] = fmax(figures[AGREE_HEAP], (double)each->used_before_bytes);
        if (generations == 3 && each->flags & GC_CONCURRENT && each->end_ns != GC_UNKNOWN)
            background_end_ns = each->end_ns;
    }
}

bool figures_agree(unsigned which, unsigned generations, double measured, double replayed) {
    double share =
        which == AGREE_HEAP && generations == 1 ? LIBGC_HEAP_SHARE : agreements[which].share;
    return isnan(measured) ||
           fabs(replayed - measured) <= fmax(share * measured, agreements[which].slack);
}
