/* Data reaches gnuplot only as numbers and escaped strings, so a label cannot become a command. */
#include "report/plot/gnuplot.h"

#include "base/embedded.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

EMBED(plot_template, "plots/figure.gnuplot");

/* gnuplot's number for each enum marker. */
static const int point_types[] = {-1, 7, 5, 9, 13, 11, 15, 6, 4, 8, 12, 10, 2, 3};

static double number(const json_t *object, const char *name) {
    const json_t *value = json_object_get(object, name);
    return value ? json_number_value(value) : NAN;
}

static const char *string(const json_t *object, const char *name) {
    return json_string_value(json_object_get(object, name));
}

/* Only letters stand for themselves. Quotes, backquotes and @ would be gnuplot's syntax, and a
 * digit would run into the escape before it. */
static void append_quoted(GString *script, const char *text) {
    g_string_append_c(script, '"');
    for (; *text; text++)
        if (g_ascii_isalpha(*text) || (unsigned char)*text >= 0x80)
            g_string_append_c(script, *text);
        else
            g_string_append_printf(script, "\\%03o", *text);
    g_string_append_c(script, '"');
}

static void append_value(GString *script, const char *name, const json_t *value,
                         enum format format) {
    if (json_is_string(value)) {
        g_autoptr(GString) text = g_string_new(json_string_value(value));
        if (format ==
            FORMAT_SVG) { /* that terminal copies "&#x" and ">" into its XML as they are */
            g_string_replace(text, "&#x", "&#x26;#x", 0);
            g_string_replace(text, ">", "&#x3e;", 0);
        }
        append_quoted(script, text->str);
    } else if (g_strcmp0(name, "marker") == 0) {
        g_string_append_printf(script, "%d", point_types[json_integer_value(value)]);
    } else if (g_strcmp0(name, "dash") == 0) {
        g_string_append_printf(script, "%d", (int)json_integer_value(value) + 1);
    } else {
        g_string_append_printf(script, "%.12g", json_is_true(value) ? 1 : json_number_value(value));
    }
}

/* Declares PREFIXs, the number of rows, and an array PREFIX_MEMBER for each member. */
static void append_arrays(GString *script, const char *prefix, const json_t *rows,
                          enum format format) {
    g_string_append_printf(script, "%ss = %zu\n", prefix, json_array_size(rows));
    const char *name;
    json_t *value;
    json_object_foreach(json_array_get(rows, 0), name, value) {
        if (json_is_array(value) || g_str_equal(name, "name"))
            continue;
        g_string_append_printf(script, "array %s_%s[%ss] = [", prefix, name, prefix);
        for (size_t i = 0; i < json_array_size(rows); i++) {
            g_string_append(script, i ? "," : "");
            append_value(script, name, json_object_get(json_array_get(rows, i), name), format);
        }
        g_string_append(script, "]\n");
    }
}

static void append_numbers(GString *script, const char *prefix, const json_t *object) {
    const char *name;
    json_t *value;
    json_object_foreach((json_t *)object, name, value) {
        if (json_is_number(value) || json_is_boolean(value)) {
            g_string_append_printf(script, "%s%s = ", prefix, name);
            append_value(script, name, value, FORMAT_PNG);
            g_string_append_c(script, '\n');
        }
    }
}

static void append_axis(GString *script, const char *prefix, const json_t *axis) {
    append_numbers(script, prefix, axis);
    const json_t *ticks = json_object_get(axis, "ticks");
    size_t count = json_array_size(ticks);
    g_string_append_printf(script, "%sticks = %zu\narray %stick[%zu]\n", prefix, count, prefix,
                           count + 1);
    for (size_t i = 0; i < count; i++)
        g_string_append_printf(script, "%stick[%zu] = %.12g\n", prefix, i + 1,
                               json_number_value(json_array_get(ticks, i)));
}

/* A data block: the points of each series of this shape (any but boxes if NULL) that have `needs`.
 */
struct block {
    const char *name, *shape, *needs, *columns[7];
};

static void append_row(GString *script, const struct block *block, const json_t *series,
                       const json_t *point) {
    for (const char *const *column = block->columns; *column; column++)
        g_string_append_printf(script, "%.12g ", number(point, *column));
    const char *colour = string(block->needs && block->shape ? point : series, "colour");
    g_string_append_printf(script, "%d %ld\n", point_types[(int)number(series, "marker")],
                           strtol(colour + 1, NULL, 16));
}

static void append_block(GString *script, const struct block *block, const json_t *all_series) {
    g_string_append_printf(script, "$%s << END\n", block->name);
    size_t i, p;
    json_t *series, *point;
    json_array_foreach(all_series, i, series) {
        const char *shape = string(series, "shape");
        if (block->shape ? !g_str_equal(shape, block->shape) : g_str_equal(shape, "boxes"))
            continue;
        if (g_str_equal(block->name, "markers") && number(series, "marker") == 0)
            continue; /* gnuplot would draw dots */
        json_array_foreach(json_object_get(series, "points"), p, point) {
            if (!block->needs || json_object_get(point, block->needs))
                append_row(script, block, series, point);
        }
        /* Each series is an index of its own, which must not be empty. */
        g_string_append(script, "NaN NaN 0 0 0 0 0 0\n\n\n");
    }
    g_string_append(script, "NaN NaN 0 0 0 0 0 0\nEND\n");
}

static void append_series(GString *script, const json_t *all_series, enum format format) {
    static const struct block blocks[] = {
        {"boxes", "boxes", "colour", {"x", "y", "x_low", "x_high", "y_low", "y_high"}},
        {"lines", "line", NULL, {"x", "y"}},
        {"stems", "stems", NULL, {"x", "y"}},
        {"x_whiskers", NULL, "x_low", {"x", "y", "x_low", "x_high"}},
        {"y_whiskers", NULL, "y_low", {"x", "y", "y_low", "y_high"}},
        {"markers", NULL, NULL, {"x", "y"}},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(blocks); i++)
        append_block(script, &blocks[i], all_series);
    g_autoptr(json_t) lines = json_array();
    size_t i;
    json_t *series;
    json_array_foreach(all_series, i, series) {
        if (g_str_equal(string(series, "shape"), "line"))
            json_array_append(lines, series);
    }
    append_arrays(script, "line", lines, format);
}

/* The terminals differ in their units; these factors make their pictures alike. */
static void append_terminal(GString *script, const json_t *plot, enum format format) {
    static const struct {
        const char *name, *unit;
        double per_pixel, font_per_pixel, marker_size;
    } terminals[] = {
        [FORMAT_SVG] = {"svg", "", 1, 1, 0.8},
        [FORMAT_PNG] = {"pngcairo dashlength 1.7", "", 1, 0.75, 1.15},
        [FORMAT_PDF] = {"pdfcairo linewidth 1.4 fontscale 0.75", "in", 1 / 96.0, 0.75, 0.6},
    };
    double scale = terminals[format].per_pixel;
    g_string_append_printf(script,
                           "set terminal %s size %g%s,%g%s font 'sans-serif,%g' noenhanced "
                           "background 'white'\nmarker_size = %g\n",
                           terminals[format].name, number(plot, "width") * scale,
                           terminals[format].unit, number(plot, "height") * scale,
                           terminals[format].unit,
                           number(plot, "font_size") * terminals[format].font_per_pixel,
                           terminals[format].marker_size);
}

/* `words` is the plot whose texts and keys are drawn with this panel, or NULL. */
static void append_panel(GString *script, const json_t *panel, const json_t *words,
                         enum format format) {
    const json_t *y2 = json_object_get(panel, "y2");
    g_string_append_printf(script, "reset\ny2_shown = %d\n", y2 != NULL);
    append_numbers(script, "frame_", json_object_get(panel, "frame"));
    append_axis(script, "x_", json_object_get(panel, "x"));
    append_axis(script, "y_", json_object_get(panel, "y"));
    append_numbers(script, "y2_", y2 ? y2 : json_object_get(panel, "y"));
    append_arrays(script, "text", json_object_get(words, "texts"), format);
    append_arrays(script, "key", json_object_get(words, "keys"), format);
    append_series(script, json_object_get(panel, "series"), format);
    g_string_append(script, plot_template);
}

void gnuplot_append_plot(GString *script, const json_t *plot, enum format format,
                         const char *path) {
    g_string_append(script, "reset\nset encoding utf8\n");
    append_terminal(script, plot, format);
    g_string_append(script, "set output ");
    append_quoted(script, path);
    g_string_append(script, "\nset multiplot\n");
    append_numbers(script, "", plot);
    const json_t *panels = json_object_get(plot, "panels");
    for (size_t i = 0; i < json_array_size(panels); i++)
        append_panel(script, json_array_get(panels, i),
                     i + 1 == json_array_size(panels) ? plot : NULL, format);
    if (!panels)
        append_panel(script, plot, plot, format);
    g_string_append(script, "unset multiplot\nunset output\n");
}
