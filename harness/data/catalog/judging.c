/* One definition for the report, compare, the tuner and a matrix's precision, so that they agree.
 */
#include "data/catalog/judging.h"

#include <math.h>
#include <string.h>

static bool has(const json_t *description, const char *name) {
    const json_t *value = json_object_get(description, name);
    return value && !json_is_null(value) && !json_is_false(value);
}

bool runs_for_set_time(const json_t *description) {
    return has(description, "duration_ns") || has(description, "load");
}

const struct metric *metric_default(const json_t *description) {
    const json_t *recording = json_object_get(description, "recording");
    bool has_wall = has(recording, "has_wall") && !has(recording, "window");
    bool predicts =
        json_equal(json_object_get(recording, "model"), json_object_get(description, "collector"));
    if (has(description, "has_frames"))
        return metric_find(predicts ? "predicted-frame-score" : "frame-score", NULL);
    if (predicts)
        return metric_find(has_wall ? "predicted-wall" : "predicted-pause-total", NULL);
    if (has(description, "paced"))
        return metric_find("latency_p99_ns", NULL);
    if (has(description, "imported")) /* logs cover any stretch of time, so totals do not compare */
        return metric_find("pause_p99_ns", NULL);
    if (has(description, "requests"))
        return metric_find("pause_per_request_ns", NULL);
    return metric_find(runs_for_set_time(description) ? "pause_total_ns" : "wall_ns", NULL);
}

bool metric_is_merit(const struct metric *metric) {
    return g_str_has_prefix(metric->name, "requests");
}

bool metric_follows_speed(const struct metric *metric) {
    static const char *const made_of_times[] = {
        "pause-share",        "promotion-speed", "missed-frames",        "hitches",
        "hitches-per-minute", "frame-score",     "missed-without-pause", NULL};
    return metric->unit == OPTION_DURATION || metric_is_merit(metric) ||
           g_strv_contains(made_of_times, metric->short_name) ||
           (g_str_has_prefix(metric->name, "counters.") &&
            (g_str_has_suffix(metric->name, ".cycles") ||
             g_str_has_suffix(metric->name, "_misses")));
}

bool metric_is_frame_score(const struct metric *metric) {
    return metric && g_str_has_suffix(metric->name, "frame_score");
}

double metric_judged_value(const struct metric *metric, const json_t *record) {
    double value = metric_value(metric, record);
    if (!isnan(value) || !g_str_has_prefix(metric->name, "pause_"))
        return value;
    bool untimed = json_is_false(json_object_get(record, "timed"));
    bool never_collected = metric_value(metric_find("collections", NULL), record) == 0;
    return never_collected && !untimed ? 0 : NAN;
}

bool requirement_parse(struct requirement *requirement, const char *text, GError **error) {
    size_t length = strcspn(text, "<>");
    if (!text[length])
        return fail_input(error, "write a limit such as 'peak-rss<=200m', in quotes");
    const char *bound = text + length + 1;
    requirement->at_least = text[length] == '>';
    requirement->strict = *bound != '=';
    if (!requirement->strict)
        bound++;
    g_autofree char *name = g_strndup(text, length);
    requirement->metric = metric_find(g_strstrip(name), error);
    return requirement->metric &&
           value_parse(requirement->metric->unit, bound, &requirement->bound, error);
}

char *requirement_text(const struct requirement *requirement) {
    g_autofree char *bound = value_text(requirement->metric->unit, requirement->bound);
    return g_strconcat(requirement->metric->short_name, requirement->at_least ? ">" : "<",
                       requirement->strict ? "" : "=", bound, NULL);
}

bool requirement_holds(const struct requirement *requirement, double figure) {
    if (figure == requirement->bound)
        return !requirement->strict;
    return requirement->at_least ? figure > requirement->bound : figure < requirement->bound;
}
