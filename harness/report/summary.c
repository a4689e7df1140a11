/* One line for each metric that the run has, in the order of the catalog. */
#include "report/summary.h"

#include "data/catalog/declared.h"
#include "data/catalog/judging.h"
#include "data/record/pause_cause.h"
#include "data/record/run.h"
#include "report/plot/text.h"
#include "report/results/disturbance.h"
#include "report/results/recording.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define LINE "  %-34s %s%s\n" /* as wide as the longest title of a metric */

/* These are shown even when they are null, with the reason. */
static const char *const headlines[] = {"wall", "promotion", "survival", "llc-misses", NULL};

static char *counts_by_generation(const json_t *counts) {
    GString *text = g_string_new(NULL);
    for (size_t i = 0; json_array_size(counts) > 1 && i < json_array_size(counts); i++)
        g_string_append_printf(text, "%sgen%zu %" JSON_INTEGER_FORMAT, i ? ", " : " (", i,
                               json_integer_value(json_array_get(counts, i)));
    return g_string_free(text->len ? g_string_append_c(text, ')') : text, false);
}

static char *predicted_range(const struct metric *metric, const json_t *record) {
    const json_t *ranges = json_object_get(json_object_get(record, "predicted"), "ranges");
    const json_t *range = json_object_get(ranges, strchr(metric->name, '.') + 1);
    g_autofree char *low = value_display(metric->unit, json_number_value(json_array_get(range, 0)));
    g_autofree char *high =
        value_display(metric->unit, json_number_value(json_array_get(range, 1)));
    return json_is_array(range) ? g_strdup_printf(" (%s to %s)", low, high) : g_strdup("");
}

static char *pin_collections(const json_t *record) {
    const json_t *by_generation = json_object_get(record, "collections_by_reason");
    json_int_t count = 0;
    for (size_t i = 0; i < json_array_size(by_generation); i++) {
        const json_t *reasons = json_array_get(by_generation, i);
        count += json_integer_value(json_object_get(reasons, gc_reason_names[GC_REASON_PINS])) +
                 json_integer_value(json_object_get(reasons, gc_reason_names[GC_REASON_DEGRADED]));
    }
    if (count == 0)
        return g_strdup("");
    return g_strdup_printf(
        " (pins crowded the nursery, and started %" JSON_INTEGER_FORMAT " collections)", count);
}

static char *remark(const struct cell *cell, const struct metric *metric, const json_t *record) {
    if (isnan(metric_value(metric, record)))
        return g_strdup_printf(" (%s)", metric_null_reason(metric, record));
    if (is_predicted(metric->name))
        return predicted_range(metric, record);
    if (g_str_equal(metric->name, "wall_ns") && cell_param(cell, "pace") > 0)
        return g_strdup(" (on the fast pace's virtual clock)");
    if (g_str_equal(metric->name, "pinned_bytes"))
        return pin_collections(record);
    g_autofree char *cause =
        g_str_equal(metric->name, "pause_max_ns") ? worst_pause_text(record) : NULL;
    if (cause)
        return g_strdup_printf(" (%s)", cause);
    if (g_str_equal(metric->name, "collections"))
        return counts_by_generation(json_object_get(record, "collections"));
    if (g_str_equal(metric->name, "survival_ratio") && cell->generations == 1)
        return g_strdup(" (of the whole heap)");
    if (g_str_equal(metric->name, "promotion_rate") &&
        !g_strcmp0(record_text(record, "promotion_rate_over"), "minor-collections"))
        return g_strdup(" (over minor collections)");
    if (g_str_has_prefix(metric->name, "counters.") && cell->counters == COUNTERS_SIM)
        return g_strdup(" (simulated)");
    return g_strdup("");
}

static void print_metric(const struct cell *cell, const struct metric *metric,
                         const json_t *record) {
    double value = metric_value(metric, record);
    bool is_headline = g_strv_contains(headlines, metric->short_name) ||
                       (metric_is_frame_score(metric) && metric == metric_default(record));
    if (isnan(value) && !is_headline)
        return;
    if (g_str_has_prefix(metric->name, "collections.")) /* the line of all collections has them */
        return;
    g_autofree char *text = value_display(metric->unit, value),
                    *more = remark(cell, metric, record);
    printf(LINE, metric->title, text, more);
}

static void print_spaces(const json_t *spaces) {
    for (size_t i = 0; i < json_array_size(spaces); i++) {
        const json_t *space = json_array_get(spaces, i),
                     *gaps = json_object_get(space, "free_bytes");
        g_autofree char *title = g_strconcat("Used in ", record_text(space, "name"), NULL);
        g_autofree char *used =
            value_display(OPTION_BYTES, json_number_value(json_object_get(space, "used_bytes")));
        g_autofree char *gaps_text = value_display(OPTION_BYTES, json_number_value(gaps));
        g_autofree char *more = g_strconcat(" + ", gaps_text, " free", NULL);
        printf(LINE, title, used, json_is_number(gaps) ? more : "");
    }
}

static void print_metrics(const struct cell *cell, const json_t *record, bool predicted) {
    for (const struct metric *metric = metrics; metric->name; metric++)
        if (is_predicted(metric->name) == predicted)
            print_metric(cell, metric, record);
}

/* The predictions come first: they are what a recording is run for. */
static void print_recording(const struct cell *cell, const json_t *record) {
    g_autofree char *doubts = recording_doubts(record);
    g_autofree char *line = doubts ? text_printable(doubts) : NULL;
    if (line)
        puts(line);
    const char *runtime = record_text(json_object_get(record, "predicted"), "runtime");
    if (runtime) {
        printf("For the program on %s:\n", runtime);
        print_metrics(cell, record, true);
    }
    puts("Measured " MODEL_TERMS ", whose times and memory are not the runtime's:");
}

void summary_print(const struct cell *cell, const json_t *record) {
    g_autofree char *title = cell_title(cell);
    printf("%s: %s\n", title, record_text(record, "status"));
    if (!record_is_ok(record))
        return;
    if (json_is_true(json_object_get(record, "load_ended_early")))
        puts("  The load ended early, so these figures cover idle time too.");
    const char *stolen = stolen_notice(
        (struct stolen_tally){json_number_value(json_object_get(record, "stolen_share")), 1});
    if (stolen && !json_object_get(record, "predicted"))
        printf("  %s\n", stolen);
    if (record_replays_recording(record))
        print_recording(cell, record);
    if (record_text(record, "checksum"))
        printf(LINE, "Checksum", record_text(record, "checksum"), "");
    print_metrics(cell, record, false);
    for (unsigned i = 0; i < declared_metrics()->len; i++)
        print_metric(cell, declared_metrics()->pdata[i], record);
    print_spaces(json_object_get(record, "spaces"));
    const char *name;
    json_t *amount;
    json_object_foreach(json_object_get(record, "workload_metrics"), name, amount) {
        g_autofree char *text = value_display(OPTION_COUNT, json_number_value(amount));
        printf(LINE, name, text, "");
    }
}
