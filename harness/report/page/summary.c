/* A report's findings and ranking in Markdown, with its comparison tables folded under them. */
#include "report/page/report.h"

#include "report/page/answer.h"
#include "report/page/findings.h"
#include "report/page/markdown.h"
#include "report/page/tables.h"

static void append_ranking(GString *out, const struct ranking *ranking) {
    g_autoptr(Table) table = ranking_table(ranking);
    g_autofree char *scope = ranking_scope(ranking);
    g_autofree char *heading =
        g_strdup_printf("%s, as a geometric mean over %s", ranking->basis->title, scope);
    markdown_markup.heading(out, heading);
    markdown_markup.table(out, table);
    markdown_markup.list(out, ranking->gaps);
}

static void append_section(GString *out, const struct section *section) {
    for (unsigned i = 0; i < section->contests->len; i++) {
        const struct contest *contest = section->contests->pdata[i];
        g_autoptr(Table) table = contest_table(contest, TABLE_NARROW);
        markdown_markup.heading(out, contest->title);
        markdown_markup.table(out, table);
    }
    g_autoptr(GPtrArray) notices = notices_of_section(section);
    markdown_markup.list(out, notices);
}

static void append_comparisons(GString *out, const struct experiment_results *experiment) {
    g_autoptr(GPtrArray) rankings = rankings_new(experiment, 2);
    g_autoptr(GPtrArray) findings = findings_of_experiment(experiment, rankings);
    markdown_markup.verdict(out, findings->pdata[0]);
    g_ptr_array_remove_index(findings, 0);
    for (unsigned i = 0; i < rankings->len; i++)
        append_ranking(out, rankings->pdata[i]);
    if (rankings->len)
        markdown_open_fold(out, "Each workload");
    markdown_markup.list(out, findings);
    for (unsigned i = 0; i < experiment->sections->len; i++)
        append_section(out, experiment->sections->pdata[i]);
    if (rankings->len)
        markdown_close_fold(out);
}

void report_print_markdown(const struct results *results) {
    g_autoptr(GString) out = g_string_new(NULL);
    for (unsigned i = 0; i < results->experiments->len; i++) {
        const struct experiment_results *experiment = results->experiments->pdata[i];
        g_string_append(out, "### gclab: ");
        markdown_append_paragraph(out, experiment->name);
        if (experiment->disturbance)
            markdown_append_paragraph(out, experiment->disturbance);
        if (experiment->outline)
            answer_append(out, experiment->outline, &markdown_markup);
        else
            append_comparisons(out, experiment);
    }
    markdown_print(out);
}
