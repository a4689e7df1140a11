/* Each form gives every check, so that no verdict is in one and not in another. */
#include "report/compare/print.h"

#include "report/page/markdown.h"
#include "report/page/tables.h"
#include "report/plot/text.h"
#include "report/results/disturbance.h"
#include "report/results/recording.h"

#include <math.h>
#include <stdio.h>

static const struct entry *subject_of(const struct check *check) {
    return check->cells.after ? check->cells.after : check->cells.before;
}

static bool is_simulated(const struct check *check) {
    const struct entry *entry = subject_of(check);
    return (check->metric ? entry_with(entry, check->metric->name) : entry)->simulated;
}

/* What kind of figure it is, unless it was plainly measured. A predicted one's name says so. */
static char *metric_remark(const struct check *check) {
    if (is_simulated(check))
        return g_strdup("simulated");
    bool replays = *subject_of(check)->recorded_runtime != '\0';
    return g_strdup(replays && is_models_own(check->metric->name) ? MODEL_TERMS : NULL);
}

/* A prediction stands with its range. */
static void add_figure(struct table *table, const char *header, const struct entry *entry,
                       const struct metric *metric, double value) {
    table_add_cell(table, header, figure_text(metric->unit, value),
                   predicted_range_text(metric, entry_estimate(entry, metric->name)));
}

static double measured_memory(const struct entry *entry) {
    return *entry->recorded_runtime ? NAN : entry_median(entry, MEMORY_FIGURE);
}

static char *row_name(const struct check *check) {
    const struct entry *entry = subject_of(check);
    const char *experiment = entry->experiment->title;
    return g_strconcat(experiment ? experiment : "", experiment ? ": " : "", entry->name, " on ",
                       entry->work, NULL);
}

static char *verdict_text(const struct check *check) {
    const struct verdict_info *verdict = &verdicts[check->verdict];
    return g_strconcat(verdict->judgement == JUDGEMENT_NONE ? "NOT JUDGED: " : "", verdict->words,
                       check->reason ? ": " : "", check->reason, NULL);
}

/* A share reads badly once it is over 100%. */
static char *change_text(double change) {
    if (isnan(change))
        return NULL;
    if (change >= 1) {
        g_autofree char *factor = ratio_text(1 + change);
        return change < 1000 ? g_strconcat(factor, "×", NULL) : g_strdup("over 1000×");
    }
    return g_strdup_printf("%.*f%%", change < 0.1 ? 1 : 0, 100 * change);
}

static void add_ratio(struct table *table, const struct check *check) {
    static const char header[] = "New / old";
    if (!check->has_zeros) {
        struct ratio shown = check->test;
        shown.differs = true; /* the verdict says whether it does */
        table_add_ratio(table, header, shown);
    } else if (isinf(check->ratio)) {
        table_add_cell(table, header, g_strdup("from 0"), NULL);
    } else {
        g_autofree char *ratio = ratio_text(check->ratio);
        table_add_cell(table, header, g_strconcat(ratio, "×", NULL), NULL);
    }
}

static void add_change(struct table *table, const struct check *check) {
    const struct metric *metric = check->metric;
    table_add_cell(table, "Metric", g_strdup(metric->short_name), metric_remark(check));
    add_figure(table, "Old", check->cells.before, metric, check->old);
    add_figure(table, "New", check->cells.after, metric, check->new);
    add_ratio(table, check);
    table_add_cell(table, "Could show", change_text(check->detectable), NULL);
    table_add_value(table, "Old RSS", OPTION_BYTES, measured_memory(check->cells.before));
    table_add_value(table, "New RSS", OPTION_BYTES, measured_memory(check->cells.after));
    table_add_cell(table, "Verdict", verdict_text(check), NULL);
}

static void add_requirement(struct table *table, const struct check *check) {
    table_add_cell(table, "Required", requirement_text(check->requirement), metric_remark(check));
    add_figure(table, "Worst run", check->cells.after, check->metric, check->new);
    table_add_cell(table, "Verdict", verdict_text(check), NULL);
}

/* Sets of judgements, as bits. */
enum { PASSES = 1 << JUDGEMENT_PASSED, ANY_JUDGEMENT = (2 << JUDGEMENT_FAILED) - 1 };

static struct table *checks_table(const GArray *checks, bool of_requirements, int judgements) {
    struct table *table = table_new();
    for (unsigned i = 0; i < checks->len; i++) {
        const struct check *check = &g_array_index(checks, struct check, i);
        if ((check->requirement != NULL) != of_requirements ||
            !(judgements >> verdicts[check->verdict].judgement & 1))
            continue;
        g_autofree char *name = row_name(check), *verdict = verdict_text(check);
        struct table_row *row = table_add_row(table, name, subject_of(check)->colour);
        if (of_requirements)
            add_requirement(table, check);
        else if (!isnan(check->ratio))
            add_change(table, check);
        else if (check->metric)
            row->remark = g_strconcat(check->metric->short_name, "  ", verdict, NULL);
        else
            row->remark = g_steal_pointer(&verdict);
    }
    return table;
}

static void append_text_table(GString *out, const struct table *table) {
    table_append_text(out, table);
    g_string_append_c(out, '\n');
}

/* The changes, and then the requirements. */
static void append_tables(GString *out, const GArray *checks, int judgements,
                          void (*append)(GString *out, const struct table *table)) {
    for (int of_requirements = 0; of_requirements < 2; of_requirements++) {
        g_autoptr(Table) table = checks_table(checks, of_requirements, judgements);
        if (table->rows->len)
            append(out, table);
    }
}

struct tally {
    unsigned verdicts[VERDICT_COUNT];
    unsigned cells, unjudged_cells;
    double typical_detectable, worst_detectable;
    bool shared_cores;
    struct stolen_tally stolen[2]; /* of the old runs and of the new */
};

/* A cell's checks are next to each other. */
static struct tally tally_of(const GArray *checks) {
    struct tally tally = {.worst_detectable = NAN};
    g_autofree double *detectable = g_new(double, checks->len + 1);
    const struct entry *last = NULL, *last_unjudged = NULL;
    for (unsigned i = 0; i < checks->len; i++) {
        const struct check *check = &g_array_index(checks, struct check, i);
        tally.verdicts[check->verdict]++;
        const struct entry *cell = subject_of(check), *before = check->cells.before;
        tally.shared_cores |=
            cell->cores == CORES_SHARED || (before && before->cores == CORES_SHARED);
        if (cell != last && before && check->cells.after) {
            stolen_tally_add(&tally.stolen[0], before);
            stolen_tally_add(&tally.stolen[1], check->cells.after);
        }
        tally.cells += cell != last;
        last = cell;
        if (verdicts[check->verdict].judgement == JUDGEMENT_NONE) {
            tally.unjudged_cells += cell != last_unjudged;
            last_unjudged = cell;
        }
        detectable[i] = check->detectable;
        tally.worst_detectable = fmax(tally.worst_detectable, check->detectable);
    }
    tally.typical_detectable = median_estimate(detectable, checks->len).value;
    return tally;
}

static void append_remarks(GString *out, const struct tally *tally) {
    g_autofree char *typical = change_text(tally->typical_detectable);
    g_autofree char *worst = change_text(tally->worst_detectable);
    if (typical) {
        g_string_append_printf(out, "The smallest change that these runs could have shown is %s",
                               typical);
        if (!g_str_equal(typical, worst))
            g_string_append_printf(out, " in the median row, and %s in the noisiest", worst);
        g_string_append(out, ". More repeats lower it.\n");
    }
    if (tally->shared_cores)
        g_string_append(out, SHARED_CORES_NOTICE "\n");
    for (unsigned i = 0; i < G_N_ELEMENTS(tally->stolen); i++)
        if (stolen_notice(tally->stolen[i]))
            g_string_append_printf(out, "In the %s runs: %s\n", i ? "new" : "old",
                                   stolen_notice(tally->stolen[i]));
    if (tally->verdicts[VERDICT_TOO_FEW_RUNS])
        g_string_append(out, "A cell needs at least two runs in each file to be judged.\n");
    if (tally->verdicts[VERDICT_TOO_NOISY])
        g_string_append(out,
                        "A median more than doubled, and more repeats are needed to judge it.\n");
}

static void append_doubts(GString *out, const GArray *checks) {
    g_autoptr(GHashTable) said = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < checks->len; i++) {
        const char *doubts = subject_of(&g_array_index(checks, struct check, i))->doubts;
        if (!doubts || !g_hash_table_add(said, (char *)doubts))
            continue;
        g_autofree char *line = text_printable(doubts);
        g_string_append_printf(out, "%s\n", line);
    }
}

static void append_counts(GString *out, const struct tally *tally, double limit) {
    unsigned added = tally->verdicts[VERDICT_ADDED];
    g_string_append_printf(
        out, "Cells judged: %u of %u. Regressions above %g%%: %u. New failures: %u.",
        tally->cells - tally->unjudged_cells, tally->cells, limit * 100,
        tally->verdicts[VERDICT_REGRESSION], tally->verdicts[VERDICT_NEW_FAILURE]);
    if (tally->verdicts[VERDICT_MET] || tally->verdicts[VERDICT_BROKEN])
        g_string_append_printf(out, " Broken requirements: %u.", tally->verdicts[VERDICT_BROKEN]);
    if (added)
        g_string_append_printf(out, " New cells: %u.", added);
}

void checks_print(const GArray *checks, double limit) {
    g_autoptr(GString) out = g_string_new(NULL);
    struct tally tally = tally_of(checks);
    append_tables(out, checks, ANY_JUDGEMENT, append_text_table);
    append_doubts(out, checks);
    append_remarks(out, &tally);
    append_counts(out, &tally, limit);
    puts(out->str);
}

/* What did not pass comes first, so that it is never what a long comment loses. */
void checks_print_markdown(const GArray *checks, double limit) {
    static const char *const outcomes[] = {[JUDGEMENT_PASSED] = "passed",
                                           [JUDGEMENT_NONE] = "NOT JUDGED",
                                           [JUDGEMENT_FAILED] = "FAILED"};
    struct tally tally = tally_of(checks);
    enum judgement outcome = checks_judgement(checks);
    g_autoptr(GString) out = g_string_new(NULL), words = g_string_new(NULL);
    g_string_printf(out, "### gclab compare: %s\n\n", outcomes[outcome]);
    append_counts(words, &tally, limit);
    g_string_append_c(words, '\n');
    append_doubts(words, checks);
    append_remarks(words, &tally);
    markdown_append_paragraph(out, g_strchomp(words->str));
    append_tables(out, checks, 1 << JUDGEMENT_FAILED, markdown_markup.table);
    append_tables(out, checks, 1 << JUDGEMENT_NONE, markdown_markup.table);
    g_autoptr(GString) passes = g_string_new(NULL);
    append_tables(passes, checks, PASSES, markdown_markup.table);
    if (passes->len) {
        markdown_open_fold(out, "What passed");
        g_string_append(out, passes->str);
        markdown_close_fold(out);
    }
    markdown_print(out);
}

/* json_real gives NULL for what is not finite, and `o?` makes that null. */
static json_t *check_json(const struct check *check) {
    const struct entry *entry = subject_of(check);
    const struct verdict_info *verdict = &verdicts[check->verdict];
    g_autofree char *required = check->requirement ? requirement_text(check->requirement) : NULL;
    // clang-format off
    return json_pack("{ss ss ss ss si ss? ss? ss? sb sb sb ss? so? so? so? so? so? so? ss sb ss?}",
        "experiment", entry->experiment->name,
        "collector", entry->collector,
        "label", entry->label,
        "workload_label", entry->workload_label,
        "threads", (int)g_ascii_strtoll(entry->threads, NULL, 10),
        "heap", *entry->heap ? entry->heap : NULL,
        "metric", check->metric ? check->metric->short_name : NULL,
        "requirement", required,
        "simulated", is_simulated(check),
        "predicted", check->metric && is_predicted(check->metric->name),
        "shared_cores", entry->cores == CORES_SHARED,
        "recording_doubts", entry->doubts,
        "old", json_real(check->old),
        "new", json_real(check->new),
        "ratio", json_real(check->ratio),
        "ratio_low", check->has_zeros ? NULL : json_real(check->test.low),
        "ratio_high", check->has_zeros ? NULL : json_real(check->test.high),
        "smallest_detectable_change", json_real(check->detectable),
        "verdict", verdict->name,
        "judged", verdict->judgement != JUDGEMENT_NONE,
        "reason", check->reason);
    // clang-format on
}

json_t *checks_json(const GArray *checks, double limit) {
    static const char *const outcomes[] = {[JUDGEMENT_PASSED] = "passed",
                                           [JUDGEMENT_NONE] = "not-judged",
                                           [JUDGEMENT_FAILED] = "failed"};
    struct tally tally = tally_of(checks);
    json_t *all = json_array();
    for (unsigned i = 0; i < checks->len; i++)
        json_array_append_new(all, check_json(&g_array_index(checks, struct check, i)));
    // clang-format off
    return json_pack("{ss sf si si si si si so? so}",
        "outcome", outcomes[checks_judgement(checks)],
        "fail_above", limit,
        "cells", tally.cells,
        "cells_not_judged", tally.unjudged_cells,
        "regressions", tally.verdicts[VERDICT_REGRESSION],
        "new_failures", tally.verdicts[VERDICT_NEW_FAILURE],
        "broken_requirements", tally.verdicts[VERDICT_BROKEN],
        "smallest_detectable_change", json_real(tally.worst_detectable),
        "checks", all);
    // clang-format on
}
