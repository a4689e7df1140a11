/* Lays out the HTML page, experiment by experiment. */
#include "report/page/report.h"

#include "base/embedded.h"
#include "base/system/waiting.h"
#include "report/charts/chart.h"
#include "report/page/answer.h"
#include "report/page/details.h"
#include "report/page/diagnosis_html.h"
#include "report/page/findings.h"
#include "report/page/html.h"
#include "report/page/provenance.h"
#include "report/page/tables.h"
#include "report/plot/engine.h"
#include "report/plot/layout.h"

EMBED(style_sheet, "plots/report.css");
EMBED(table_script, "plots/report.tables.js");
EMBED(timeline_script, "plots/report.timeline.js");

enum {
    PLOT_WIDTH = 460,       /* narrow enough to be read on a phone */
    WIDE_PLOT_WIDTH = 1040, /* the page's own; a phone scrolls it sideways */
    WIDE_FRAME_HEIGHT = 280,
    WIDE_FONT_SIZE = 13,           /* as large as the other plots' text appears */
    MOST_DETAILED_PAUSES = 100000, /* about 6 MB of the page */
    MOST_OPENING_TIMELINES = 3,    /* more would push the findings off the first screens */
    MOST_PLOTS =
        400, /* past this a page is slow to make and to open, so sections get tables only */
    MOST_OPEN_SECTIONS = 24, /* longer contents start folded, or they would fill the screen */
    MOST_OPEN_FINDINGS = 2,  /* the winner, and who needs the least memory */
    MOST_OPEN_ROWS = 8,      /* likewise a section's further tables */
};

/* The page is written with gaps for its plots, which are then all drawn by one process. */
struct page {
    const struct experiment_results *experiment; /* the one in hand */
    char prefix[32];                             /* of its ids; empty for the first */
    GString *text;
    json_t *plots;
    struct diagnosis_room room;
    unsigned pause_room;
    bool opens_with_timelines; /* so its one section does not repeat them */
    GArray *gaps;              /* of size_t: where each plot goes in the text */
};

/* JSON may hold "</script>" only inside a string, where "<" can be spelled otherwise. */
static void append_pauses(GString *text, const json_t *pauses) {
    g_autofree char *json = json_dumps(pauses, JSON_COMPACT);
    g_autoptr(GString) data = g_string_new(json);
    g_string_replace(data, "<", "\\u003c", 0);
    g_string_append_printf(text, "<script type=\"application/json\">%s</script>\n", data->str);
}

static void append_plots(struct page *page, const GPtrArray *plots, bool with_subject) {
    if (plots->len == 0)
        return;
    g_string_append(page->text, "<div class=\"plots\">\n");
    for (unsigned i = 0; i < plots->len; i++) {
        struct plot *plot = plots->pdata[i];
        bool named = with_subject && *plot->subject;
        html_append(page->text,
                    "<figure class=\"%s\"><figcaption><b>%s%s%s</b> %s</figcaption>\n"
                    "<div class=\"picture\">",
                    plot->width > PLOT_WIDTH ? "wide" : "narrow", named ? plot->subject : "",
                    named ? ": " : "", plot->title, plot->caption);
        g_array_append_val(page->gaps, page->text->len);
        json_array_append_new(page->plots, plot_prepare(plot));
        g_string_append(page->text, "</div>\n");
        if (plot->pauses)
            append_pauses(page->text, plot->pauses);
        g_string_append(page->text, "</figure>\n");
    }
    g_string_append(page->text, "</div>\n");
}

/* The parts of a page that hold charts. */
enum part { PART_RANKING, PART_TIMELINES, PART_OTHER };

static enum part part_of(const struct chart *chart) {
    static const char *const of_ranking[] = {"ranking", "suite", "overhead", "grid", NULL};
    if (g_strv_contains(of_ranking, chart->name))
        return PART_RANKING;
    return g_str_equal(chart->name, "timeline") ? PART_TIMELINES : PART_OTHER;
}

/* Someone who brings a program or a log asks first when it paused. */
static bool leads_with_timelines(const struct section *section) {
    return !section->searched && entry_is_users(entry_at(section->entries, 0));
}

/* A search has too many trials to show each one's pauses. */
static void draw_search(struct drawing *drawing, const struct section *section) {
    static const char *const names[] = {"what-if", "heatmap", "sweep", "pareto"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        drawing_add(drawing, chart_find(names[i], NULL), section);
}

static void add_chart(struct drawing *drawing, const struct chart *chart,
                      const struct section *section) {
    bool is_wide = g_str_equal(chart->name, "grid") || g_str_equal(chart->name, "requests") ||
                   (section && part_of(chart) == PART_TIMELINES && leads_with_timelines(section));
    unsigned first = drawing->plots->len;
    drawing->width = is_wide ? WIDE_PLOT_WIDTH : PLOT_WIDTH;
    drawing_add(drawing, chart, section);
    for (unsigned i = first; is_wide && i < drawing->plots->len; i++) {
        struct plot *plot = drawing->plots->pdata[i];
        plot->frame_height = WIDE_FRAME_HEIGHT;
        plot->font_size = WIDE_FONT_SIZE;
    }
}

static bool draw(struct page *page, struct drawing *drawing, enum part part,
                 const struct section *section, GError **error) {
    *drawing = (struct drawing){.experiment = page->experiment,
                                .width = PLOT_WIDTH,
                                .brief = true,
                                .pause_room = page->pause_room};
    drawing_begin(drawing);
    bool has_room = page->gaps->len < MOST_PLOTS, tuned = page->experiment->tuned;
    if (has_room && tuned && part == PART_OTHER)
        draw_search(drawing, section);
    for (const struct chart *chart = charts; has_room && !tuned && chart->name; chart++)
        if (part_of(chart) == part)
            add_chart(drawing, chart, section);
    page->pause_room = drawing->pause_room;
    if (!drawing->error)
        return true;
    g_propagate_error(error, g_steal_pointer(&drawing->error));
    return false;
}

static void append_folded_table(GString *text, const char *summary, struct table *table,
                                bool open) {
    if (table_has_figures(table)) {
        html_append(text, "<details%s><summary>%s</summary>\n", open ? " open" : "", summary);
        html_append_table(text, table);
        g_string_append(text, "</details>\n");
    }
    table_free(table);
}

static void append_contests(GString *text, const struct section *section) {
    for (unsigned i = 0; i < section->contests->len; i++) {
        const struct contest *contest = section->contests->pdata[i];
        g_autoptr(Table) table = contest_table(contest, TABLE_WIDE);
        if (!g_str_equal(contest->title, section->title))
            html_append(text, "<h3>%s</h3>\n", contest->title);
        html_append_table(text, table);
    }
}

static bool append_timelines(struct page *page, const struct section *section, GError **error) {
    g_auto(Drawing) timelines = {0};
    if (!draw(page, &timelines, PART_TIMELINES, section, error))
        return false;
    bool is_folded = timelines.plots->len && !leads_with_timelines(section);
    if (is_folded)
        g_string_append(page->text,
                        "<details><summary>Timelines of pauses and heap size</summary>\n");
    append_plots(page, timelines.plots, page->opens_with_timelines);
    if (is_folded)
        g_string_append(page->text, "</details>\n");
    html_append_list(page->text, "quiet", timelines.absences);
    return true;
}

static bool append_section(struct page *page, unsigned index, GError **error) {
    const struct section *section = page->experiment->sections->pdata[index];
    GString *text = page->text;
    bool has_room = page->gaps->len < MOST_PLOTS, few = section->entries->len <= MOST_OPEN_ROWS;
    g_auto(Drawing) main_plots = {0};
    if (!draw(page, &main_plots, PART_OTHER, section, error))
        return false;
    html_append(text, "<section id=\"%sworkload-%u\"><h2>%s</h2>\n", page->prefix, index + 1,
                section->title);
    g_autoptr(GPtrArray) notices = notices_of_section(section);
    html_append_list(text, "notice", notices);
    if (leads_with_timelines(section) && !page->opens_with_timelines &&
        !append_timelines(page, section, error))
        return false;
    append_contests(text, section);
    g_autoptr(GPtrArray) explanations = explanations_of_section(section);
    html_append_list(text, "why", explanations);
    append_plots(page, main_plots.plots, false);
    if (!diagnosis_append_html(text, section, &page->room, error))
        return false;
    append_folded_table(text, "Promotion, survival and the collector's work",
                        promotion_table(section), few);
    append_folded_table(text, "Collections and pauses by generation and reason",
                        generations_table(section), few);
    append_folded_table(text, "Used and free bytes after the last full collection",
                        spaces_table(section), few);
    append_folded_table(text, "Time by phase", phases_table(section), false);
    append_folded_table(text, "The collectors' own counters", declared_table(section), false);
    append_folded_table(text, "Counters", counters_table(section), false);
    if (!leads_with_timelines(section) && !append_timelines(page, section, error))
        return false;
    html_append_list(text, "quiet", main_plots.absences);
    if (!has_room)
        g_string_append(
            text,
            "<p class=\"quiet\">This page has no room for more plots. <code>gclab plot</code> "
            "draws them all, and <code>gclab report --where</code> reports on a part.</p>\n");
    g_string_append(text, "</section>\n");
    return true;
}

static void append_head(GString *text, const struct results *results, const char *title) {
    g_autoptr(GPtrArray) entries = results_entries(results);
    size_t runs = 0;
    for (unsigned i = 0; i < results->experiments->len; i++)
        runs += ((const struct experiment_results *)results->experiments->pdata[i])->runs;
    html_append(text,
                "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
                "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                "<title>%s: gclab report</title>\n<link rel=\"icon\" href=\"data:,\">\n<style>\n",
                title);
    g_string_append(text, style_sheet);
    html_append(text,
                "</style>\n</head>\n<body>\n<header><p>gclab " GCLAB_VERSION
                " report</p><h1>%s</h1>\n"
                "<p>%zu run%s of %u cell%s</p></header>\n<main>\n",
                title, runs, runs == 1 ? "" : "s", entries->len, entries->len == 1 ? "" : "s");
    if (results->experiments->len == 1)
        return;
    g_string_append(text, "<nav class=\"experiments\">\n");
    for (unsigned i = 0; i < results->experiments->len; i++)
        html_append(text, "<a href=\"#experiment-%u\">%s</a>\n", i + 1,
                    ((const struct experiment_results *)results->experiments->pdata[i])->title);
    g_string_append(text, "</nav>\n");
}

static void append_heading(const struct page *page, const char *id, const char *heading) {
    html_append(page->text, "<h2 id=\"%s%s\">%s</h2>\n", page->prefix, id, heading);
}

static void append_contents(struct page *page, bool with_across) {
    const GPtrArray *sections = page->experiment->sections;
    html_append(page->text, "<details%s><summary>Contents</summary><nav>\n",
                sections->len <= MOST_OPEN_SECTIONS ? " open" : "");
    for (unsigned i = 0; i < sections->len; i++)
        html_append(page->text, "<a href=\"#%sworkload-%u\">%s</a>\n", page->prefix, i + 1,
                    ((const struct section *)sections->pdata[i])->title);
    if (with_across)
        html_append(page->text, "<a href=\"#%sacross\">Across workload parameters</a>\n",
                    page->prefix);
    g_string_append(page->text, "<a href=\"#method\">How to read this</a>\n</nav></details>\n");
}

/* A ranking sums up many findings, so they must not push it out of sight. */
static void append_findings(GString *text, const char *class_name, const GPtrArray *findings,
                            bool has_ranking) {
    g_autoptr(GPtrArray) first = g_ptr_array_new(), rest = g_ptr_array_new();
    for (unsigned i = 0; i < findings->len; i++)
        g_ptr_array_add(has_ranking && i >= MOST_OPEN_FINDINGS ? rest : first, findings->pdata[i]);
    html_append_list(text, class_name, first);
    if (rest->len == 0)
        return;
    g_string_append(text, "<details><summary>The findings on each workload</summary>\n");
    html_append_list(text, "why", rest);
    g_string_append(text, "</details>\n");
}

static bool append_summary(struct page *page, GError **error) {
    g_autoptr(GPtrArray) rankings = rankings_new(page->experiment, 2);
    g_autoptr(GPtrArray) findings = findings_of_experiment(page->experiment, rankings);
    g_auto(Drawing) ranked = {0};
    if (!draw(page, &ranked, PART_RANKING, NULL, error))
        return false;
    const json_t *answer = page->experiment->outline;
    if (answer) {
        append_heading(page, "answer", "The answer");
        answer_append(page->text, answer, &html_markup);
    }
    append_heading(page, "findings", answer ? "The search" : "Findings");
    append_findings(page->text, answer ? "why" : "findings", findings, rankings->len > 0);
    if (rankings->len)
        append_heading(page, "ranking", "Ranking");
    for (unsigned i = 0; i < rankings->len; i++) {
        const struct ranking *ranking = rankings->pdata[i];
        g_autoptr(Table) table = ranking_table(ranking);
        g_autofree char *scope = ranking_scope(ranking);
        html_append(page->text, "<p>%s and peak memory, as geometric means over %s.</p>\n",
                    ranking->basis->title, scope);
        html_append_table(page->text, table);
        html_append_list(page->text, "quiet", ranking->gaps);
    }
    append_plots(page, ranked.plots, false);
    html_append_list(page->text, "quiet", ranked.absences);
    return true;
}

static void append_across(struct page *page, const struct drawing *across) {
    if (across->plots->len)
        append_heading(page, "across", "Across workload parameters");
    append_plots(page, across->plots, true);
    html_append_list(page->text, "quiet", across->absences);
}

static GString *fill_gaps(const struct page *page, GError **error) {
    g_autoptr(GPtrArray) svgs = engine_inline_svgs(page->plots, error);
    if (!svgs)
        return NULL;
    GString *whole = g_string_new(NULL);
    size_t done = 0;
    for (unsigned i = 0; i < svgs->len; i++) {
        size_t gap = g_array_index(page->gaps, size_t, i);
        g_string_append_len(whole, page->text->str + done, gap - done);
        g_string_append(whole, svgs->pdata[i]);
        done = gap;
    }
    return g_string_append(whole, page->text->str + done);
}

static bool append_experiment(struct page *page, GError **error) {
    g_auto(Drawing) across = {0};
    if (page->experiment->disturbance)
        g_string_append_printf(page->text, "<p class=\"notice\">%s</p>\n",
                               page->experiment->disturbance);
    const GPtrArray *sections = page->experiment->sections;
    const struct section *only = sections->len == 1 ? sections->pdata[0] : NULL;
    page->opens_with_timelines =
        only && leads_with_timelines(only) && only->entries->len <= MOST_OPENING_TIMELINES;
    if ((page->opens_with_timelines && !append_timelines(page, only, error)) ||
        !append_summary(page, error) || !draw(page, &across, PART_OTHER, NULL, error))
        return false;
    if (!only)
        append_contents(page, across.plots->len > 0);
    struct waiting waiting = waiting_begin("writing sections");
    for (unsigned i = 0; i < sections->len; i++) {
        waiting_update(&waiting, i, sections->len);
        if (!append_section(page, i, error))
            return false;
    }
    append_across(page, &across);
    append_heading(page, "provenance", "Where it was measured");
    append_provenance(page->text, page->experiment);
    return true;
}

GString *report_page(const struct results *results, const char *title, GError **error) {
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(json_t) plots = json_array();
    g_autoptr(GArray) gaps = g_array_new(false, false, sizeof(size_t));
    struct page page = {.text = text,
                        .plots = plots,
                        .room = DIAGNOSIS_ROOM,
                        .pause_room = MOST_DETAILED_PAUSES,
                        .gaps = gaps};
    append_head(text, results, title);
    for (unsigned i = 0; i < results->experiments->len; i++) {
        page.experiment = results->experiments->pdata[i];
        if (i > 0)
            g_snprintf(page.prefix, sizeof page.prefix, "experiment-%u-", i + 1);
        if (page.experiment->title)
            html_append(text, "<h1 class=\"experiment\" id=\"experiment-%u\">Experiment: %s</h1>\n",
                        i + 1, page.experiment->title);
        if (!append_experiment(&page, error))
            return NULL;
    }
    append_method(text);
    g_string_append_printf(text,
                           "</main>\n<script type=\"module\">\n%s</script>\n"
                           "<script type=\"module\">\n%s</script>\n</body>\n</html>\n",
                           table_script, timeline_script);
    return fill_gaps(&page, error);
}
