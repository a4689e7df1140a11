/* The tables of a report, with fewer columns and no plots. */
#include "data/catalog/judging.h"
#include "report/page/frames.h"
#include "report/page/report.h"

#include "report/page/details.h"
#include "report/page/findings.h"
#include "report/page/tables.h"
#include "report/plot/text.h"

#include <stdio.h>

static void append_line(GString *out, const char *text) {
    g_autofree char *line = text_printable(text);
    g_string_append_printf(out, "%s\n", line);
}

static void append_details(GString *out, struct table *table) {
    if (table_has_figures(table)) {
        table_append_text(out, table);
        g_string_append_c(out, '\n');
    }
    table_free(table);
}

static void append_section(GString *out, const struct section *section) {
    g_autoptr(GPtrArray) notices = notices_of_section(section);
    for (unsigned i = 0; i < notices->len; i++)
        append_line(out, notices->pdata[i]);
    for (unsigned i = 0; i < section->contests->len; i++) {
        const struct contest *contest = section->contests->pdata[i];
        g_autoptr(Table) table = contest_table(contest, TABLE_NARROW);
        append_line(out, contest->title);
        table_append_text(out, table);
        g_autofree char *finding = metric_is_frame_score(section->basis) && !section->searched
                                       ? frames_finding(contest)
                                       : NULL;
        if (finding)
            append_line(out, finding);
        g_string_append_c(out, '\n');
    }
    append_details(out, promotion_table(section));
    append_details(out, spaces_table(section));
}

static void append_ranking(GString *out, const struct ranking *ranking) {
    g_autoptr(Table) table = ranking_table(ranking);
    g_autofree char *scope = ranking_scope(ranking), *finding = ranking_finding(ranking);
    g_string_append_printf(out, "%s, as a geometric mean over %s\n", ranking->basis->title, scope);
    table_append_text(out, table);
    g_string_append_c(out, '\n');
    for (unsigned i = 0; i < ranking->gaps->len; i++)
        append_line(out, ranking->gaps->pdata[i]);
    append_line(out, finding);
    g_string_append_c(out, '\n');
}

static void append_experiment(GString *out, const struct experiment_results *experiment) {
    if (experiment->title) {
        g_autofree char *heading = g_strconcat("== Experiment: ", experiment->title, " ==", NULL);
        append_line(out, heading);
        g_string_append_c(out, '\n');
    }
    if (experiment->disturbance)
        g_string_append_printf(out, "%s\n\n", experiment->disturbance);
    for (unsigned i = 0; i < experiment->sections->len; i++)
        append_section(out, experiment->sections->pdata[i]);
    g_autoptr(GPtrArray) rankings = rankings_new(experiment, 2);
    for (unsigned i = 0; i < rankings->len; i++)
        append_ranking(out, rankings->pdata[i]);
}

void report_print(const struct results *results) {
    g_autoptr(GString) out = g_string_new(NULL);
    for (unsigned i = 0; i < results->experiments->len; i++)
        append_experiment(out, results->experiments->pdata[i]);
    g_string_truncate(out, out->len - 1); /* each part ends with an empty line */
    fputs(out->str, stdout);
}
