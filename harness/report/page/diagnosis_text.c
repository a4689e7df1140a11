/* Lines are scarce, so a table's title shares the line of its headers. */
#include "report/page/diagnosis_text.h"

#include "report/page/diagnosis_view.h"
#include "report/plot/text.h"

#define COLUMNS 100 /* of prose */

/* Later lines hang under the first word. */
static void append_wrapped(GString *out, const char *lead, const char *text) {
    if (!text)
        return;
    g_autofree char *line = text_printable(text);
    g_auto(GStrv) words = g_strsplit(line, " ", -1);
    unsigned indent = text_columns(lead), used = indent;
    g_string_append(out, lead);
    for (char **word = words; *word; word++) {
        if (word > words && used + 1 + text_columns(*word) > COLUMNS) {
            g_string_append_printf(out, "\n%*s", (int)indent, "");
            used = indent;
        } else if (word > words) {
            g_string_append_c(out, ' ');
            used++;
        }
        g_string_append(out, *word);
        used += text_columns(*word);
    }
    g_string_append_c(out, '\n');
}

static void append_table(GString *out, const char *title, struct table *table) {
    if (!table_has_figures(table))
        return;
    struct table_row *first = table->rows->pdata[0];
    g_autofree char *name = first->name; /* widened, so that the title fits above it */
    first->name = g_strdup_printf("%-*s", (int)strlen(title), name);
    g_string_append_c(out, '\n');
    size_t headers = out->len;
    table_append_text(out, table);
    g_string_overwrite(out, headers, title);
}

static void append_cause(GString *out, size_t rank, const json_t *cause) {
    g_autofree char *lead = g_strdup_printf("  %zu. ", rank), *heading = cause_heading(cause);
    g_autofree char *settings = cause_words(cause, "settings");
    g_autofree char *flags = cause_words(cause, "gclab_flags");
    append_wrapped(out, lead, heading);
    append_wrapped(out, "     ", record_text(cause, "evidence"));
    if (settings || flags)
        g_string_append_printf(out, "     Try:    %s\n", settings ? settings : flags);
    if (settings && flags)
        g_string_append_printf(out, "             (for gclab: %s)\n", flags);
    append_wrapped(out, "     Change: ", record_text(cause, "change"));
}

void diagnosis_append_text(GString *out, const json_t *diagnosis) {
    g_autofree char *headline = diagnosis_headline(diagnosis), *sizes = diagnosis_sizes(diagnosis);
    const char *runtime = record_text(diagnosis, "runtime");
    if (runtime && strstr(record_text(diagnosis, "title"), runtime))
        runtime = NULL;
    g_autofree char *title =
        g_strconcat(record_text(diagnosis, "title"), runtime ? " (" : NULL, runtime, ")", NULL);
    append_wrapped(out, "", title);
    g_autofree char *preface = diagnosis_preface(diagnosis);
    append_wrapped(out, "", preface);
    append_wrapped(out, "", headline);
    for (const struct diagnosis_table *kind = diagnosis_tables; kind->title; kind++) {
        g_autoptr(Table) table = diagnosis_table_new(kind, diagnosis, kind->screen_rows);
        g_autofree char *heading = g_strconcat(kind->title, diagnosis_terms(diagnosis), NULL);
        append_table(out, heading, table);
    }
    append_wrapped(out, "  ", sizes);
    const json_t *causes = json_object_get(diagnosis, "causes");
    if (json_array_size(causes) || diagnosis_all_clear(diagnosis))
        g_string_append_printf(out, "\nLikely causes%s\n", diagnosis_terms(diagnosis));
    append_wrapped(out, "  ", diagnosis_all_clear(diagnosis));
    for (size_t i = 0; i < json_array_size(causes); i++)
        append_cause(out, i + 1, json_array_get(causes, i));
    const json_t *doubts = json_object_get(diagnosis, "cannot_tell");
    if (json_array_size(doubts))
        g_string_append(out, "\nThis input cannot tell\n");
    for (size_t i = 0; i < json_array_size(doubts); i++)
        append_wrapped(out, "  - ", json_string_value(json_array_get(doubts, i)));
}

void diagnoses_append_text(GString *out, const json_t *diagnoses, unsigned total) {
    g_autoptr(Table) table = table_new();
    size_t shown = json_array_size(diagnoses);
    for (size_t i = 0; i < shown; i++) {
        const json_t *diagnosis = json_array_get(diagnoses, i);
        const char *title =
            record_text(diagnosis, "title"); /* whole: any word may tell two apart */
        g_autofree char *name = g_strdup_printf("%*zu. %s", shown > 9 ? 2 : 1, i + 1, title);
        diagnosis_add_summary(table, name, diagnosis);
    }
    table_append_text(out, table);
    g_string_append_c(out, '\n');
    if (shown < total)
        g_string_append_printf(out, "These are the first %zu of %u cells. ", shown, total);
    g_string_append(out, "--cell N explains one in full, and --where NAME=VALUE picks some.\n");
}
