/* Whole lines, which suit a terminal and a log alike and need no erasing before other output. */
#include "base/system/waiting.h"

#include <glib.h>
#include <math.h>

#define FIRST_LINE_US (2 * G_USEC_PER_SEC) /* about when people start to wonder */
#define LINE_GAP_US (5 * G_USEC_PER_SEC)   /* a minute's lines fit on a screen */
#define LEAST_TASK_US (G_USEC_PER_SEC / 2) /* less is no ground for an estimate */

/* A command's tasks share their first two seconds, or short ones would add up in silence. */
static int64_t silent_since_us;

struct waiting waiting_begin(const char *task) {
    int64_t now_us = g_get_monotonic_time();
    if (!silent_since_us)
        silent_since_us = now_us;
    return (struct waiting){task, now_us,
                            MAX(now_us + LEAST_TASK_US, silent_since_us + FIRST_LINE_US)};
}

char *time_left_text(double seconds) {
    double left = ceil(seconds);
    if (left >= 7200)
        return g_strdup_printf("%.1f h left", left / 3600);
    if (left >= 120)
        return g_strdup_printf("%.0f min left", left / 60);
    return g_strdup_printf("%.0f s left", left);
}

char *waiting_line(struct waiting *waiting, int64_t now_us, uint64_t done, uint64_t total) {
    if (now_us < waiting->next_line_us || (done == total && total > 0))
        return NULL;
    waiting->next_line_us = now_us + LINE_GAP_US;
    double seconds = (double)(now_us - waiting->began_us) / G_USEC_PER_SEC;
    if (done == 0 || done > total)
        return g_strdup_printf("[%.0f s so far] %s", seconds, waiting->task);
    double share = (double)done / (double)total;
    g_autofree char *left = time_left_text(seconds / share - seconds);
    return g_strdup_printf("[%.0f%%, %s] %s", floor(100 * share), left, waiting->task);
}

void waiting_update(struct waiting *waiting, uint64_t done, uint64_t total) {
    g_autofree char *line = waiting_line(waiting, g_get_monotonic_time(), done, total);
    if (!line)
        return;
    g_printerr("%s\n", line);
    silent_since_us = g_get_monotonic_time();
}
