/* An idle processor is robbed too, each time that it wakes, and that delays nobody's work. So each
 * processor's share counts by how long it worked. */
#include "base/system/steal.h"

#include "base/system/machine.h"

#include <math.h>
#include <stdbool.h>

#define LEAST_TICKS 10 /* of 10 ms; with fewer, one tick is a notable share */

enum { USER, NICE, SYSTEM, IDLE, IO_WAIT, INTERRUPTS, SOFT_INTERRUPTS, STEAL, COLUMNS };

struct ticks {
    double worked, stolen;
};

char *steal_mark(void) {
    return machine_setting("/proc/stat");
}

/* By processor. One that is offline has no line. */
static GArray *read_ticks(const char *mark) {
    GArray *all = g_array_new(false, true, sizeof(struct ticks));
    for (const char *at = mark; at && (at = strstr(at, "\ncpu"));) {
        char *end;
        unsigned cpu = g_ascii_strtoull(at + strlen("\ncpu"), &end, 10);
        double columns[COLUMNS];
        for (unsigned i = 0; i < COLUMNS; i++)
            columns[i] = (double)g_ascii_strtoull(end, &end, 10);
        g_array_set_size(all, MAX(all->len, cpu + 1));
        g_array_index(all, struct ticks, cpu) =
            (struct ticks){columns[USER] + columns[NICE] + columns[SYSTEM] + columns[INTERRUPTS] +
                               columns[SOFT_INTERRUPTS],
                           columns[STEAL]};
        at = end;
    }
    return all;
}

double stolen_share(const char *before, const char *after, const GArray *cpus) {
    g_autoptr(GArray) first = read_ticks(before), last = read_ticks(after);
    unsigned known = MIN(first->len, last->len);
    double worked = 0, weighted = 0;
    for (unsigned i = 0; i < (cpus->len ? cpus->len : known); i++) {
        unsigned cpu = cpus->len ? g_array_index(cpus, unsigned, i) : i;
        if (cpu >= known)
            continue;
        struct ticks from = g_array_index(first, struct ticks, cpu);
        struct ticks to = g_array_index(last, struct ticks, cpu);
        double own = to.worked - from.worked, stolen = to.stolen - from.stolen;
        if (own > 0 && stolen >= 0) {
            worked += own;
            weighted += own * stolen / (own + stolen);
        }
    }
    return worked < LEAST_TICKS ? NAN : weighted / worked;
}
