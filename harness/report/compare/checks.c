/* The files were measured at different times, so their rounds do not pair: every test is Welch's.
 */
#include "report/compare/checks.h"

#include "report/results/recording.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>

/* Noise seldom doubles a median. If one did and the test is still unclear, the runs are too few or
 * too noisy to pass it; with two runs in each file, that can hide any slowdown. */
#define SUSPICIOUS_RATIO 2

const struct verdict_info verdicts[VERDICT_COUNT] = {
    [VERDICT_UNCLEAR] = {"no-clear-difference", "no clear difference", JUDGEMENT_PASSED},
    [VERDICT_BETTER] = {"better", "better", JUDGEMENT_PASSED},
    [VERDICT_TOLERATED] = {"within-limit", "worse, within the limit", JUDGEMENT_PASSED},
    [VERDICT_MET] = {"met", "met", JUDGEMENT_PASSED},
    [VERDICT_FIXED] = {"fixed", "no longer fails", JUDGEMENT_PASSED},
    [VERDICT_ADDED] = {"added", "only in the new file", JUDGEMENT_PASSED},
    [VERDICT_REGRESSION] = {"regression", "REGRESSION", JUDGEMENT_FAILED},
    [VERDICT_BROKEN] = {"broken", "BROKEN", JUDGEMENT_FAILED},
    [VERDICT_NEW_FAILURE] = {"new-failure", "NEW FAILURE", JUDGEMENT_FAILED},
    [VERDICT_TOO_FEW_RUNS] = {"too-few-runs", "too few runs", JUDGEMENT_NONE},
    [VERDICT_TOO_NOISY] = {"too-noisy", "too noisy", JUDGEMENT_NONE},
    [VERDICT_NO_FIGURE] = {"no-figure", "no figure", JUDGEMENT_NONE},
    [VERDICT_OTHER_WORK] = {"other-work", "the work differs", JUDGEMENT_NONE},
    [VERDICT_OTHER_CORES] = {"shared-cores", "only one file's runs had " SHARED_CORES,
                             JUDGEMENT_NONE},
    [VERDICT_OTHER_PROCESSOR] = {"other-processor", "the processors differ", JUDGEMENT_NONE},
    [VERDICT_CUT_SHORT] = {"load-ended-early", "the " LOAD_ENDED_EARLY, JUDGEMENT_NONE},
    [VERDICT_STILL_FAILS] = {"still-fails", "fails as before", JUDGEMENT_NONE},
    [VERDICT_VANISHED] = {"vanished", "only in the old file", JUDGEMENT_NONE},
};

static double *plus_one(const double *values, size_t count) {
    double *sums = g_new(double, count);
    for (size_t i = 0; i < count; i++)
        sums[i] = values[i] + 1;
    return sums;
}

void check_measure(struct check *check, const double *old, size_t old_count, const double *new,
                   size_t new_count) {
    check->old = median_estimate(old, old_count).value;
    check->new = median_estimate(new, new_count).value;
    check->has_zeros =
        gsl_stats_min(old, 1, old_count) <= 0 || gsl_stats_min(new, 1, new_count) <= 0;
    if (check->has_zeros) { /* which have no logarithm */
        g_autofree double *old_sums = plus_one(old, old_count),
                          *new_sums = plus_one(new, new_count);
        double old_mean = gsl_stats_mean(old, 1, old_count);
        double new_mean = gsl_stats_mean(new, 1, new_count);
        check->test = ratio_unpaired(old_sums, old_count, new_sums, new_count);
        check->ratio = new_mean == old_mean ? 1 : new_mean / old_mean;
    } else {
        check->test = ratio_unpaired(old, old_count, new, new_count);
        check->ratio = check->test.value;
    }
    check->verdict = isnan(check->test.p) ? VERDICT_TOO_FEW_RUNS : VERDICT_UNCLEAR;
}

static enum verdict verdict_of_test(const struct check *check, double limit) {
    double sense = check->metric && metric_is_merit(check->metric) ? -1 : 1;
    if (!check->test.differs)
        return pow(check->new / check->old, sense) > fmax(SUSPICIOUS_RATIO, 1 + limit)
                   ? VERDICT_TOO_NOISY
                   : VERDICT_UNCLEAR;
    if (pow(check->test.value, sense) < 1)
        return VERDICT_BETTER;
    return sense * (check->ratio - 1) > limit ? VERDICT_REGRESSION : VERDICT_TOLERATED;
}

void checks_judge(struct check *checks, size_t count, double limit) {
    g_autoptr(GPtrArray) family = g_ptr_array_new();
    for (size_t i = 0; i < count; i++)
        if (checks[i].verdict == VERDICT_UNCLEAR)
            g_ptr_array_add(family, &checks[i].test);
    ratios_judge((struct ratio **)family->pdata, family->len, 0);
    for (struct check *check = checks; check < checks + count; check++) {
        if (check->verdict != VERDICT_UNCLEAR)
            continue;
        check->verdict = verdict_of_test(check, limit);
        if (!check->has_zeros)
            check->detectable = ratio_detectable_change(check->test, family->len);
    }
}

static void check_clear(void *check) {
    g_free(((struct check *)check)->reason);
}

/* The check is valid until the next one is added. It takes the reason. */
static struct check *add_check(GArray *checks, struct pair cells, const struct metric *metric,
                               enum verdict verdict, char *reason) {
    struct check check = {.cells = cells,
                          .metric = metric,
                          .old = NAN,
                          .new = NAN,
                          .test = ratio_paired(NULL, NULL, 0),
                          .ratio = NAN,
                          .detectable = NAN,
                          .verdict = verdict};
    check.reason = reason;
    g_array_append_val(checks, check);
    return &g_array_index(checks, struct check, checks->len - 1);
}

/* Every run's figure, or NULL if any lacks it: the others could hide a regression. */
static double *complete_values(const struct entry *entry, const struct metric *metric) {
    g_autofree double *values = entry_judged_values(entry, metric);
    for (unsigned i = 0; i < entry->samples->len; i++)
        if (isnan(values[i]))
            return NULL;
    return g_steal_pointer(&values);
}

static char *why_lacking(const struct entry *entry, const struct metric *metric, const char *file) {
    bool some_have_it = !isnan(entry_median(entry, metric->name));
    return g_strdup_printf("in the %s file, %s", file,
                           some_have_it ? "some runs lack it"
                                        : entry_null_reason(entry, metric->name));
}

static bool cores_differ(struct pair cells) {
    return cells.before->cores != CORES_UNRECORDED && cells.after->cores != CORES_UNRECORDED &&
           cells.before->cores != cells.after->cores;
}

/* Such as "AMD EPYC 7763, 4 cores". NULL for a log, which was written on a machine unknown. */
static char *processor_of(const struct entry *entry) {
    const json_t *machine = entry_machine(entry);
    const json_t *cores = json_object_get(json_object_get(machine, "topology"), "cores");
    if (entry->imported || !machine)
        return NULL;
    return g_strdup_printf("%s, %" JSON_INTEGER_FORMAT " cores", interned_text(machine, "cpu"),
                           json_integer_value(cores));
}

/* A host's name alone is no obstacle: a CI service has a new one for each job. */
static bool can_compare_times(struct check *check) {
    g_autofree char *was = processor_of(check->cells.before);
    g_autofree char *is = processor_of(check->cells.after);
    if (cores_differ(check->cells)) {
        check->verdict = VERDICT_OTHER_CORES;
        return false;
    }
    if (was && is && !g_str_equal(was, is)) {
        check->verdict = VERDICT_OTHER_PROCESSOR;
        check->reason = g_strdup_printf("the old file's is %s, and the new file's %s", was, is);
        return false;
    }
    return true;
}

static bool depends_on_machine(const struct metric *metric, const struct entry *entry) {
    return metric_follows_speed(metric) && !is_predicted(metric->name) && !entry->simulated;
}

static void check_metric(GArray *checks, struct pair cells, const struct metric *metric) {
    const struct entry *before = entry_with(cells.before, metric->name);
    const struct entry *after = entry_with(cells.after, metric->name);
    g_autofree double *old = complete_values(before, metric), *new = complete_values(after, metric);
    struct check *check = add_check(checks, cells, metric, VERDICT_NO_FIGURE, NULL);
    const char *mismatch = metric_mismatch(metric, before->definitions, after->definitions);
    if (!new)
        check->reason = why_lacking(after, metric, "new");
    else if (!old)
        check->reason = why_lacking(before, metric, "old");
    else if (before->simulated != after->simulated)
        check->reason = g_strdup("one file's is counted, and the other's simulated");
    else if (!metric_is_comparable(metric, before->definitions, after->definitions))
        check->reason = g_strdup("its definition changed between the two files");
    else if (mismatch)
        check->reason = g_strdup(mismatch);
    else if (!depends_on_machine(metric, after) || can_compare_times(check))
        check_measure(check, old, before->samples->len, new, after->samples->len);
}

/* A requirement is of every run: the median would let half of them break it. */
static void check_requirement(GArray *checks, struct pair cells,
                              const struct requirement *requirement) {
    const struct metric *metric = requirement->metric;
    const struct entry *entry = entry_with(cells.after, metric->name);
    g_autofree double *values = entry_judged_values(entry, metric);
    struct check *check = add_check(checks, cells, metric, VERDICT_MET, NULL);
    check->requirement = requirement;
    unsigned broken = 0, lacking = 0;
    for (unsigned i = 0; i < entry->samples->len; i++) {
        check->new =
            requirement->at_least ? fmin(check->new, values[i]) : fmax(check->new, values[i]);
        lacking += isnan(values[i]) != 0;
        broken += !isnan(values[i]) && !requirement_holds(requirement, values[i]);
    }
    if (broken) {
        check->verdict = VERDICT_BROKEN;
        check->reason = g_strdup_printf("in %u of %u runs", broken, entry->samples->len);
    } else if (lacking) {
        check->verdict = VERDICT_NO_FIGURE;
        check->reason = why_lacking(entry, metric, "new");
    }
}

static void check_metrics(GArray *checks, struct pair cells, const GPtrArray *chosen) {
    for (unsigned i = 0; i < chosen->len; i++)
        check_metric(checks, cells, chosen->pdata[i]);
    if (chosen->len > 0)
        return;
    if (cells.after->basis)
        check_metric(checks, cells, cells.after->basis);
    else
        add_check(checks, cells, NULL, VERDICT_NO_FIGURE,
                  g_strdup("its runs have no times; choose a figure with --metric"));
}

/* The new cell is whole. */
static void check_change(GArray *checks, struct pair cells, const GPtrArray *chosen) {
    char *difference = cells.before ? pair_work_difference(cells) : NULL;
    if (!cells.before)
        add_check(checks, cells, NULL, VERDICT_ADDED, NULL);
    else if (difference)
        add_check(checks, cells, NULL, VERDICT_OTHER_WORK, difference);
    else if (cells.before->failures)
        add_check(checks, cells, NULL, VERDICT_FIXED, NULL);
    else if (cells.before->cut_short)
        add_check(checks, cells, NULL, VERDICT_CUT_SHORT, g_strdup("in the old file"));
    else
        check_metrics(checks, cells, chosen);
}

static void check_failure(GArray *checks, struct pair cells) {
    bool as_before =
        cells.before && cells.before->failures && cells.before->status == cells.after->status;
    add_check(checks, cells, NULL, as_before ? VERDICT_STILL_FAILS : VERDICT_NEW_FAILURE,
              entry_failure_text(cells.after));
}

static void check_pair(GArray *checks, struct pair cells, const struct criteria *criteria) {
    if (!cells.after) {
        add_check(checks, cells, NULL, VERDICT_VANISHED, NULL);
    } else if (cells.after->failures) {
        check_failure(checks, cells);
    } else if (cells.after->cut_short) {
        add_check(checks, cells, NULL, VERDICT_CUT_SHORT, g_strdup("in the new file"));
    } else if (!cells.after->attached) { /* a simulation's counters are judged with its twin */
        check_change(checks, cells, criteria->metrics);
        for (unsigned i = 0; i < criteria->requirements->len; i++)
            check_requirement(checks, cells,
                              &g_array_index(criteria->requirements, struct requirement, i));
    }
}

GArray *checks_between(const struct results *before, const struct results *after,
                       const struct criteria *criteria, GError **error) {
    g_autoptr(GArray) pairs = pairs_between(before, after, error);
    if (!pairs)
        return NULL;
    GArray *checks = g_array_new(false, false, sizeof(struct check));
    g_array_set_clear_func(checks, check_clear);
    for (unsigned i = 0; i < pairs->len; i++)
        check_pair(checks, g_array_index(pairs, struct pair, i), criteria);
    checks_judge((struct check *)checks->data, checks->len, criteria->limit);
    return checks;
}

enum judgement checks_judgement(const GArray *checks) {
    enum judgement worst = JUDGEMENT_PASSED;
    for (unsigned i = 0; i < checks->len; i++)
        worst = MAX(worst, verdicts[g_array_index(checks, struct check, i).verdict].judgement);
    return worst;
}
