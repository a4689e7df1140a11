/* The section is written by `gclab record`, but a person may edit it, so it is checked like any
 * input. */
#include "data/profile/recording.h"

#include "base/values/digest.h"
#include "base/values/json.h"
#include "base/values/names.h"
#include "data/profile/fields.h"

#include <math.h>

const char *const cost_kind_names[] = {"gen0", "gen1", "gen2", [GC_COST_BACKGROUND] = "background",
                                       NULL};
static const char *const runtimes[] = {"real-dotnet", "real-mono", "real-libgc", NULL};
static const char *const models[] = {"dotnet", "sgen", "boehm"};

#define MOST_PROCESSORS 1024 /* .NET makes no more heaps */
#define ANY(name, kind)                                                                            \
    { name, kind, .initial = NAN, .max = VALUE_MAX }

const struct gc_option miss_rows[] = {ANY("1m", OPTION_DURATION),
                                      ANY("4m", OPTION_DURATION),
                                      ANY("16m", OPTION_DURATION),
                                      ANY("64m", OPTION_DURATION),
                                      {0}};

const struct gc_option stretch_rows[] = {ANY("4m", OPTION_SHARE),  ANY("16m", OPTION_SHARE),
                                         ANY("64m", OPTION_SHARE), ANY("256m", OPTION_SHARE),
                                         ANY("1g", OPTION_SHARE),  ANY("4g", OPTION_SHARE),
                                         ANY("end", OPTION_SHARE), {0}};

const char *recording_model(const char *runtime) {
    int index = name_find("runtime", runtime, runtimes, NULL);
    return index < 0 ? NULL : models[index];
}

/* Adds the numbers that the map has. `others` are its further keys. */
static bool read_numbers(const struct node *map, const char *what, const struct gc_option *rows,
                         const char *const *others, json_t *into, GError **error) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (const struct gc_option *row = rows; row->name; row++)
        g_strv_builder_add(builder, row->name);
    g_strv_builder_addv(builder, (const char **)others);
    g_auto(GStrv) keys = g_strv_builder_end(builder);
    if (!field_map(map, what, (const char *const *)keys, error))
        return false;
    for (double value; rows->name; rows++) {
        if (!field_optional(map, rows, &value, error))
            return false;
        if (!isnan(value))
            json_object_set_new(into, rows->name, json_real(value));
    }
    return true;
}

static bool read_cost_map(const struct node *node, const char *key, const struct gc_option *rows,
                          json_t *costs, GError **error) {
    const struct node *map = node_get(node, key);
    if (!map)
        return true;
    json_object_set_new(costs, key, json_object());
    return read_numbers(map, key, rows, (const char *[]){NULL}, json_object_get(costs, key), error);
}

static bool read_costs(const struct node *node, json_t *costs, GError **error) {
    static const struct gc_option whole[] = {
        ANY("warm-up", OPTION_BYTES),
        ANY("mutator-per-mib", OPTION_DURATION),
        ANY("allocated-per-background-mib", OPTION_BYTES),
        ANY("new-memory-per-mib", OPTION_DURATION),
        {"processors", OPTION_COUNT, .initial = NAN, .min = 1, .max = MOST_PROCESSORS},
        {"gc-threads", OPTION_COUNT, .initial = NAN, .min = 1, .max = MOST_PROCESSORS},
        ANY("peak-heap", OPTION_BYTES),
        ANY("peak-rss", OPTION_BYTES),
        ANY("replay-error", OPTION_SHARE),
        {0}};
    static const struct gc_option of_kind[] = {ANY("fixed", OPTION_DURATION),
                                               ANY("per-mib", OPTION_DURATION),
                                               ANY("spread", OPTION_SHARE),
                                               {0}};
    const char *maps[GC_COST_KINDS + 3] = {[GC_COST_KINDS] = MISSES_KEY, STRETCHES_KEY};
    memcpy(maps, cost_kind_names, GC_COST_KINDS * sizeof *maps);
    if (!read_numbers(node, "costs", whole, maps, costs, error))
        return false;
    for (unsigned kind = 0; kind < GC_COST_KINDS; kind++)
        if (!read_cost_map(node, cost_kind_names[kind], of_kind, costs, error))
            return false;
    return read_cost_map(node, MISSES_KEY, miss_rows, costs, error) &&
           read_cost_map(node, STRETCHES_KEY, stretch_rows, costs, error);
}

static bool read_texts(const struct node *node, const char *what, enum node_kind kind, json_t *into,
                       GError **error) {
    if (node && !node_expect(node, kind, what, error))
        return false;
    for (unsigned i = 0; node && i < node->count; i++) {
        if (!node_expect(node->items[i], NODE_SCALAR, "this", error))
            return false;
        json_t *text = json_text(node->items[i]->text);
        if (kind == NODE_MAP)
            json_object_set_new(into, node->keys[i]->text, text);
        else
            json_array_append_new(into, text);
    }
    return true;
}

static const char *text_in(const struct node *map, const char *key) {
    const struct node *node = node_get(map, key);
    return node ? node->text : NULL;
}

static json_t *read_origin(const struct node *node, GError **error) {
    static const struct gc_option rows[] = {{"window", OPTION_BOOL, .max = 1},
                                            {"reproduces", OPTION_BOOL, .max = 1},
                                            {"nursery", OPTION_BYTES, .max = VALUE_MAX},
                                            {0}};
    static const char *const others[] = {
        "runtime",  "version",  "program", "machine", "threads", "settings", "recorded-with",
        "measured", "replayed", "digest",  "caveats", "costs",   "stolen",   NULL};
    g_autoptr(json_t) numbers = json_object();
    if (!read_numbers(node, "recording", rows, others, numbers, error))
        return NULL;
    const struct node *runtime = field_required(node, "recording", "runtime", error);
    if (!runtime || !node_expect(runtime, NODE_SCALAR, "runtime", error))
        return NULL;
    int index = name_find("runtime", runtime->text, runtimes, error);
    if (index < 0) {
        (void)node_blame(runtime, error);
        return NULL;
    }
    // clang-format off
    return json_pack("{s:s,s:s,s:o,s:o,s:b,s:b,s:O,s:[],s:{},s:{}}",
        "runtime", runtimes[index],
        "model", models[index],
        "program", json_text(text_in(node, "program")),
        "machine", json_text(text_in(node, "machine")),
        "window", json_number_value(json_object_get(numbers, "window")) != 0,
        "reproduces", json_number_value(json_object_get(numbers, "reproduces")) != 0,
        "nursery_bytes", json_object_get(numbers, "nursery"),
        "caveats", "settings", "costs");
    // clang-format on
}

static void append_node(GString *text, const struct node *node) {
    g_string_append_printf(text, "(%s", node && node->kind == NODE_SCALAR ? node->text : "");
    for (unsigned i = 0; node && i < node->count; i++) {
        if (node->kind == NODE_MAP)
            append_node(text, node->keys[i]);
        append_node(text, node->items[i]);
    }
    g_string_append_c(text, ')');
}

/* Of the words alone, so that neither layout nor a later gclab changes it. */
static char *digest_of_objects(const struct node *root) {
    g_autoptr(GString) text = g_string_new(NULL);
    append_node(text, node_get(root, "classes"));
    append_node(text, node_get(root, "phases"));
    return digest_text(text->str);
}

bool recording_read(const struct document *document, json_t **recording, GError **error) {
    const struct node *node = node_get(document->root, "recording");
    *recording = NULL;
    if (!node)
        return true;
    g_autoptr(json_t) json = read_origin(node, error);
    const struct node *costs = node_get(node, "costs");
    json_t *caveats = json_object_get(json, "caveats");
    if (!json || !read_texts(node_get(node, "caveats"), "caveats", NODE_LIST, caveats, error) ||
        !read_texts(node_get(node, "settings"), "settings", NODE_MAP,
                    json_object_get(json, "settings"), error) ||
        (costs && !read_costs(costs, json_object_get(json, "costs"), error)))
        return false;
    g_autofree char *digest = digest_of_objects(document->root);
    json_object_set_new(json, "digest", json_string(digest));
    if (g_strcmp0(text_in(node, "digest"), digest) != 0)
        json_array_append_new(caveats, json_string("Its classes or phases were edited after it "
                                                   "was checked against the program."));
    *recording = g_steal_pointer(&json);
    return true;
}

static double number(const json_t *object, const char *name, double otherwise) {
    const json_t *value = json_object_get(object, name);
    return value ? json_number_value(value) : otherwise;
}

double recording_cost(const json_t *recording, const char *key, double otherwise) {
    return number(json_object_get(recording, "costs"), key, otherwise);
}

static const json_t *cost_map(const json_t *recording, const char *key) {
    return json_object_get(json_object_get(recording, "costs"), key);
}

struct gc_recorded recording_prices(const json_t *recording, double unknown) {
    double outside =
        recording_cost(recording, "peak-rss", NAN) - recording_cost(recording, "peak-heap", NAN);
    struct gc_recorded prices = {.processors = recording_cost(recording, "processors", 0),
                                 .outside_heap_bytes = fmax(0, outside),
                                 .warm_up_bytes = recording_cost(recording, "warm-up", 0),
                                 .mutator_ns_per_byte =
                                     recording_cost(recording, "mutator-per-mib", 0) / MIB};
    for (unsigned kind = 0; kind < GC_COST_KINDS; kind++) {
        const json_t *cost = cost_map(recording, cost_kind_names[kind]);
        prices.pauses[kind].fixed_ns = number(cost, "fixed", unknown);
        prices.pauses[kind].ns_per_byte = number(cost, "per-mib", 0) / MIB;
    }
    for (unsigned size = 0; size < GC_MISS_SIZES; size++)
        prices.miss_ns_per_byte[size] =
            number(cost_map(recording, MISSES_KEY), miss_rows[size].name, 0) / MIB;
    for (unsigned index = 0; index < GC_STRETCHES; index++)
        prices.surcharges[index] =
            number(cost_map(recording, STRETCHES_KEY), stretch_rows[index].name, 1) - 1;
    return prices;
}

double recording_spread(const json_t *recording, unsigned kind) {
    return number(cost_map(recording, cost_kind_names[kind]), "spread", 0);
}

const char *recording_model_of_file(const char *path, GError **error) {
    g_autoptr(Document) document = document_read(path, error);
    g_autoptr(json_t) recording = NULL;
    if (!document || !recording_read(document, &recording, error))
        return NULL;
    if (recording)
        return recording_model(json_string_value(json_object_get(recording, "runtime")));
    (void)fail_input(error,
                     "%s has no `recording` section, so it names no collector. Run it with `gclab "
                     "run -c COLLECTOR -o FILE.db`, and give that file",
                     path);
    return NULL;
}
