/* What a run is judged by: its default metric, and the limits that a user requires of it. */
#pragma once

#include "data/catalog/metrics.h"

/* What cells are ranked, compared and tuned by unless the user names a metric. `description` is a
 * record, or what cell_describe gives. Never NULL, though a run without times lacks the figure. */
const struct metric *metric_default(const json_t *description);

/* Measured or predicted. It ranks, but people are told of its parts. */
bool metric_is_frame_score(const struct metric *metric);

/* Whether gclab or a load decided how long the run took, so that its wall time says nothing. */
bool runs_for_set_time(const json_t *description);

/* Whether more of it is better, as of requests per second. All other metrics are costs. */
bool metric_is_merit(const struct metric *metric);
/* A time, a figure that is made of times, or a count of what one processor does in its own way. */
bool metric_follows_speed(const struct metric *metric);

/* metric_value, except that a run without collections has pauses of 0, and so meets any upper
 * limit on them. */
double metric_judged_value(const struct metric *metric, const json_t *record);

/* METRIC<=LIMIT, or with <, >= or >. */
struct requirement {
    const struct metric *metric;
    double bound;
    bool at_least;
    bool strict; /* the bound itself breaks it */
};

bool requirement_parse(struct requirement *requirement, const char *text, GError **error);
/* "peak-rss<=200m". The caller frees it. */
char *requirement_text(const struct requirement *requirement);
/* False for NAN. */
bool requirement_holds(const struct requirement *requirement, double figure);
