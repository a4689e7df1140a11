/* What to minimise and what to require, and how run records become a sample of that. */
#pragma once

#include "data/catalog/judging.h"
#include "data/cell/cell.h"
#include "experiment/tune/search/comparison.h"

struct tune_goal {
    const struct metric *metric;
    struct requirement limits[TUNE_MAX_LIMITS];
    unsigned limit_count;
    bool is_named;  /* the user chose the metric */
    bool maximizes; /* the objective is then the figure's reciprocal */
    bool predicted; /* the runs are a recording's, and the figures the program's */
};

/* Starts a goal that has no metric yet. `requirements` are as typed, or NULL. `cells` holds one for
 * each workload. */
bool tune_goal_parse_requirements(struct tune_goal *goal, char *const *requirements,
                                  const GPtrArray *cells, GError **error);
/* Gives such a goal its metric: `name` as typed, or with NULL the workloads' usual one. */
bool tune_goal_parse_objective(struct tune_goal *goal, const char *name, const GPtrArray *cells,
                               GError **error);
/* The same goal for runs on the real runtime, where nothing is predicted. `program` is what runs
 * there, or NULL for the job's workloads; unless a metric was named, it has its usual one. */
bool tune_goal_measured(struct tune_goal *real, const struct tune_goal *goal,
                        const struct cell *program, GError **error);

/* A finalist's figure over the default's. */
struct ratio tune_goal_ratio(const struct tune_goal *goal, const struct tune_comparison *comparison,
                             unsigned finalist);
/* The first of the goal's metrics that the record lacks, or NULL. */
const struct metric *tune_goal_lacks(const struct tune_goal *goal, const json_t *record);
/* From one good record for each workload: the objective and memory are geometric means, and each
 * requirement must hold for all, and for the whole range of a prediction. Leaves `seconds` alone.
 */
void tune_goal_sample(const struct tune_goal *goal, const json_t *records,
                      struct tune_sample *sample);
