/* Reads --minimize and --require, and scores run records by them. */
#include "experiment/tune/goal.h"

#include "data/cell/pacing.h"
#include "data/record/frames.h"
#include "experiment/tune/predictions.h"

#include <math.h>

static const struct metric *usual_metric(const struct cell *cell) {
    g_autoptr(json_t) description = cell_describe(cell);
    return metric_default(description);
}

/* On a recording, a metric stands for its prediction. */
static bool adopt_metric(const struct tune_goal *goal, const struct metric **metric,
                         const struct cell *cell, GError **error) {
    const char *why = NULL;
    if (goal->predicted)
        *metric = metric_predicted(*metric);
    if (goal->predicted && is_models_own((*metric)->name))
        return fail_input(error,
                          "%s would be the model's own, and not the program's; a recording "
                          "predicts wall, pause-total, pause-max and peak-rss",
                          (*metric)->short_name);
    if (!goal->predicted && is_predicted((*metric)->name))
        return fail_input(error, "%s needs a recording on its runtime's model",
                          (*metric)->short_name);
    if (!goal->predicted && (*metric)->unit == OPTION_DURATION && !cell_is_timed(cell, &why))
        return fail_input(error, "%s cannot be measured: %s", (*metric)->short_name, why);
    return true;
}

static bool check_wall(const struct metric *metric, const struct cell *cell, GError **error) {
    const struct metric *wall = metric_find("wall_ns", NULL);
    if (tune_measured_metric(metric) != wall || tune_measured_metric(usual_metric(cell)) == wall)
        return true;
    if (cell_predicts(cell))
        return fail_input(
            error, "%s predicts no wall time, since it covers a window or its source gave none",
            cell->workload_label);
    return fail_input(error, "%s runs for a set time, so no setting changes its wall time",
                      cell->workload_label);
}

bool tune_goal_parse_requirements(struct tune_goal *goal, char *const *requirements,
                                  const GPtrArray *cells, GError **error) {
    *goal = (struct tune_goal){.predicted = cell_predicts(cells->pdata[0])};
    for (unsigned i = 0; i < cells->len; i++)
        if (cell_predicts(cells->pdata[i]) != goal->predicted)
            return fail_input(error, "a recording's figures are predicted and other workloads' are "
                                     "measured, so tune them apart");
    for (; requirements && *requirements; requirements++) {
        if (goal->limit_count == TUNE_MAX_LIMITS)
            return fail_input(error, "--require can be given at most %d times", TUNE_MAX_LIMITS);
        struct requirement *limit = &goal->limits[goal->limit_count++];
        if (!requirement_parse(limit, *requirements, error) ||
            !adopt_metric(goal, &limit->metric, cells->pdata[0], error))
            return fail_at(error, "--require %s: ", *requirements);
    }
    return true;
}

bool tune_goal_parse_objective(struct tune_goal *goal, const char *name, const GPtrArray *cells,
                               GError **error) {
    goal->is_named = name != NULL;
    goal->metric = name ? metric_find(name, error) : usual_metric(cells->pdata[0]);
    if (!goal->metric)
        return fail_at(error, "--minimize or --maximize: ");
    if (g_str_equal(goal->metric->name, "missed_frames") && cell_has_frames(cells->pdata[0]))
        goal->metric = metric_find("frame_score", NULL); /* the worst frame breaks ties */
    for (unsigned i = 0; i < cells->len; i++) {
        const struct cell *cell = cells->pdata[i];
        const struct metric *usual = usual_metric(cell);
        if (!name && usual != goal->metric)
            return fail_input(error,
                              "some of these workloads are tuned by %s and others by %s; name one "
                              "metric for all with --minimize",
                              goal->metric->short_name, usual->short_name);
        if (!check_wall(goal->metric, cell, error) ||
            !adopt_metric(goal, &goal->metric, cell, error))
            return false;
    }
    return true;
}

bool tune_goal_measured(struct tune_goal *real, const struct tune_goal *goal,
                        const struct cell *program, GError **error) {
    *real = *goal;
    real->predicted = false;
    real->metric =
        program && !goal->is_named ? usual_metric(program) : tune_measured_metric(goal->metric);
    for (unsigned k = 0; k < goal->limit_count; k++)
        real->limits[k].metric = tune_measured_metric(goal->limits[k].metric);
    return !program || check_wall(real->metric, program, error);
}

struct ratio tune_goal_ratio(const struct tune_goal *goal, const struct tune_comparison *comparison,
                             unsigned finalist) {
    struct ratio ratio = tune_comparison_ratio(comparison, finalist), inverse = ratio;
    inverse.value = 1 / ratio.value;
    inverse.low = 1 / ratio.high;
    inverse.high = 1 / ratio.low;
    return goal->maximizes ? inverse : ratio;
}

/* How much of the limit a figure uses: at most 1 exactly if it meets it. */
static double usage_of(const struct requirement *limit, double figure) {
    double used = limit->at_least ? limit->bound : figure;
    double allowed = limit->at_least ? figure : limit->bound;
    double usage = allowed > 0 ? used / allowed : 1 + used;
    return requirement_holds(limit, figure) ? usage : fmax(usage, nextafter(1, 2));
}

static double collections_of(const json_t *record) {
    return metric_value(
        metric_find(record_has_frames(record) ? "play_collections" : "collections", NULL), record);
}

const struct metric *tune_goal_lacks(const struct tune_goal *goal, const json_t *record) {
    for (unsigned i = 0; i < goal->limit_count; i++)
        if (isnan(metric_judged_value(goal->limits[i].metric, record)))
            return goal->limits[i].metric;
    return isnan(metric_judged_value(goal->metric, record)) ? goal->metric : NULL;
}

/* A workload at 0 must not hide the others, which it would in a plain geometric mean. */
static double mean_figure(const struct metric *metric, const json_t *records) {
    double scores = 0, greatest = 0;
    size_t count = json_array_size(records);
    for (size_t i = 0; i < count; i++) {
        double figure = metric_judged_value(metric, json_array_get(records, i));
        scores += tune_score(figure);
        greatest = fmax(greatest, figure);
    }
    return count == 1 || greatest == 0 ? greatest : exp(scores / count);
}

void tune_goal_sample(const struct tune_goal *goal, const json_t *records,
                      struct tune_sample *sample) {
    sample->objective = mean_figure(goal->metric, records);
    if (goal->maximizes)
        sample->objective = exp(-tune_score(sample->objective));
    const struct metric *memory = metric_find("peak_rss_bytes", NULL);
    sample->memory = mean_figure(goal->predicted ? metric_predicted(memory) : memory, records);
    sample->collections = NAN;
    for (size_t i = 0; i < json_array_size(records); i++) {
        const json_t *record = json_array_get(records, i);
        sample->collections = fmin(sample->collections, collections_of(record));
        for (unsigned k = 0; k < goal->limit_count; k++) {
            const struct requirement *limit = &goal->limits[k];
            double usage = usage_of(limit, tune_range_end(limit->metric, record, !limit->at_least));
            sample->usage[k] = fmax(sample->usage[k], usage);
        }
    }
}
