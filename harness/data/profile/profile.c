/* Checks a profile's classes and phases, and writes them as the numbers of profile/compiled.h. */
#include "data/profile/profile.h"

#include "base/values/names.h"
#include "data/profile/fields.h"
#include "data/profile/lifetimes.h"
#include "data/profile/sizes.h"

#include <math.h>

/* Below this mean size, a holder for each object would distort the heap more than a reference. */
#define HOLDER_PAYS_FROM_BYTES 1024

struct compiler {
    GString *text;
    const struct node *classes;
    const char *names[PROFILE_MAX_CLASSES + 1];
    double shares[PROFILE_MAX_CLASSES];
};

static void append_numbers(GString *text, const void *numbers, size_t bytes) {
    for (size_t at = 0; at < bytes; at += sizeof(uint64_t)) {
        uint64_t number;
        memcpy(&number, (const char *)numbers + at, sizeof number);
        g_string_append_printf(text, "%" G_GUINT64_FORMAT " ", number);
    }
}

static uint64_t compiled_share(double share) {
    return (uint64_t)llround(share * PROFILE_ONE);
}

static bool read_numbers(const struct node *node, struct profile_class *class, GError **error) {
    const struct gc_option rows[] = {
        {"references", OPTION_COUNT, &class->references, .max = 1e8},
        {"mutations-per-mib", OPTION_COUNT, &class->mutations_per_mib, .max = 1e6},
        {"reads-per-mib", OPTION_COUNT, &class->reads_per_mib, .max = 1e6},
        {"pinned", OPTION_SHARE, &class->pinned, .max = 1},
        {"pinned-for", OPTION_BYTES, &class->pinned_for, .initial = MIB, .max = PROFILE_MAX_BYTES},
        {"finalized", OPTION_SHARE, &class->finalized, .max = 1},
        {"pinned-heap", OPTION_BOOL, &class->in_pinned_heap, .max = 1},
        {"together", OPTION_BYTES, &class->together, .max = MIB},
    };
    for (const struct gc_option *row = rows; row < rows + G_N_ELEMENTS(rows); row++) {
        double value;
        if (!field_optional(node, row, &value, error))
            return false;
        *(uint64_t *)row->value =
            row->kind == OPTION_SHARE ? compiled_share(value) : (uint64_t)value;
    }
    return true;
}

static bool check_visits(const struct node *node, const struct profile_class *class,
                         GError **error) {
    if (!class->mutations_per_mib && !class->reads_per_mib)
        return true;
    const char *key = class->mutations_per_mib ? "mutations-per-mib" : "reads-per-mib";
    const struct node *rate = node_get(node, key);
    if (class->lifetime_kind == LIFE_IMMEDIATE)
        return node_fail(rate, error, "%s needs objects that live, but these die at once", key);
    if (class->lifetime_kind == LIFE_HISTOGRAM)
        return node_fail(rate, error, "%s does not go with a histogram of lifetimes", key);
    if (class->mutations_per_mib && class->references < 2)
        return node_fail(rate, error,
                         "%s needs at least 2 references, since the first keeps objects alive",
                         key);
    if (class->references && MAX(class->pinned, class->finalized) == PROFILE_ONE)
        return node_fail(
            rate, error,
            "%s passes over objects that are pinned or finalized, and all of these are", key);
    return true;
}

static bool read_name(struct compiler *compiler, unsigned index, GError **error) {
    const struct node *name =
        field_required(compiler->classes->items[index], "a class", "name", error);
    if (!name || !node_expect(name, NODE_SCALAR, "name", error))
        return false;
    for (unsigned i = 0; i < index; i++)
        if (name_equal(compiler->names[i], name->text))
            return node_fail(name, error, "two classes are named '%s'", name->text);
    compiler->names[index] = name->text;
    return true;
}

static bool compile_class(struct compiler *compiler, unsigned index, GError **error) {
    static const char *const keys[] = {"name",
                                       "share",
                                       "size",
                                       "lifetime",
                                       "references",
                                       "mutations-per-mib",
                                       "reads-per-mib",
                                       "pinned",
                                       "pinned-for",
                                       "finalized",
                                       "pinned-heap",
                                       "together",
                                       NULL};
    const struct node *node = compiler->classes->items[index];
    if (!field_map(node, "a class", keys, error) || !read_name(compiler, index, error))
        return false;
    const struct node *size = field_required(node, "a class", "size", error);
    const struct node *lifetime = size ? field_required(node, "a class", "lifetime", error) : NULL;
    struct profile_class class = {0};
    struct profile_lifetime_bin lifetimes[PROFILE_MAX_BINS];
    struct sizes sizes;
    if (!lifetime || !field_optional(node, &share_row, &compiler->shares[index], error) ||
        !lifetimes_read(lifetime, &class, lifetimes, error) || !read_numbers(node, &class, error) ||
        !sizes_read(size, class.references, &sizes, error))
        return false;
    if (class.in_pinned_heap && (class.references || class.finalized))
        return node_fail(node_get(node, "pinned-heap"), error,
                         "pinned-heap is for plain buffers, so leave out references and finalized");
    if (class.lifetime_kind != LIFE_IMMEDIATE && !class.references && !class.in_pinned_heap &&
        sizes_mean(&sizes) < HOLDER_PAYS_FROM_BYTES)
        sizes_make_room(&sizes, class.references = 1);
    if (!check_visits(node, &class, error))
        return false;
    struct profile_bin bins[PROFILE_MAX_BINS];
    sizes_tabulate(&sizes, bins);
    class.bins = sizes.count;
    append_numbers(compiler->text, &class, sizeof class);
    append_numbers(compiler->text, bins, sizes.count * sizeof *bins);
    if (class.lifetime_kind == LIFE_HISTOGRAM)
        append_numbers(compiler->text, lifetimes, class.lifetime * sizeof *lifetimes);
    return true;
}

static bool read_shares(const struct compiler *compiler, const struct node *map, double *shares,
                        GError **error) {
    if (!node_expect(map, NODE_MAP, "shares", error))
        return false;
    for (unsigned i = 0; i < map->count; i++) {
        const int class = name_find("class", map->keys[i]->text, compiler->names, error);
        if (class < 0)
            return node_blame(map->keys[i], error);
        if (!node_value(map->items[i], &share_row, &shares[class], error))
            return false;
    }
    return true;
}

/* `node` is a phase, or the whole of a profile that has none. */
static bool compile_phase(struct compiler *compiler, const struct node *node, const char *what,
                          GError **error) {
    static const struct gc_option total_row = {"total", OPTION_BYTES, .min = 1,
                                               .max = PROFILE_MAX_BYTES};
    const struct node *total = field_required(node, what, "total", error);
    const struct node *own = node_get(node, "shares");
    double bytes, own_shares[PROFILE_MAX_CLASSES] = {0}, sum = 0;
    if (!total || !node_value(total, &total_row, &bytes, error) ||
        (own && !read_shares(compiler, own, own_shares, error)))
        return false;
    const double *shares = own ? own_shares : compiler->shares;
    for (unsigned i = 0; i < compiler->classes->count; i++)
        sum += shares[i];
    if (!field_check_total(own ? own : compiler->classes, sum, error))
        return false;
    uint64_t numbers[1 + PROFILE_MAX_CLASSES] = {(uint64_t)bytes};
    for (unsigned i = 0; i < compiler->classes->count; i++)
        numbers[1 + i] = compiled_share(shares[i] / sum);
    append_numbers(compiler->text, numbers, (1 + compiler->classes->count) * sizeof *numbers);
    return true;
}

static bool compile_phases(struct compiler *compiler, const struct node *phases, GError **error) {
    static const struct gc_option loading_row = {"loading", OPTION_BOOL, .max = 1};
    static const struct gc_option collect_row = {"collect", OPTION_BOOL, .max = 1};
    static const char *const keys[] = {"name", "total", "shares", "loading", "collect", NULL};
    uint64_t loading_phases = 0, collecting_phases = 0;
    for (unsigned i = 0; i < phases->count; i++) {
        double is_loading, collects;
        if (!field_map(phases->items[i], "a phase", keys, error) ||
            !field_optional(phases->items[i], &loading_row, &is_loading, error) ||
            !field_optional(phases->items[i], &collect_row, &collects, error) ||
            !compile_phase(compiler, phases->items[i], "a phase", error))
            return false;
        loading_phases |= (uint64_t)is_loading << i;
        collecting_phases |= (uint64_t)collects << i;
    }
    if (loading_phases || collecting_phases)
        append_numbers(compiler->text, &loading_phases, sizeof loading_phases);
    if (collecting_phases)
        append_numbers(compiler->text, &collecting_phases, sizeof collecting_phases);
    return true;
}

static bool check_list(const struct node *node, const char *what, unsigned most, GError **error) {
    return node_expect(node, NODE_LIST, what, error) &&
           ((node->count && node->count <= most) ||
            node_fail(node, error, "a profile has 1 to %u %s, not %u", most, what, node->count));
}

static bool compile(struct compiler *compiler, const struct node *root, GError **error) {
    if (!field_map(
            root, "a profile",
            (const char *[]){"total", "classes", "phases", "frames", "requests", "recording", NULL},
            error))
        return false;
    const struct node *phases = node_get(root, "phases"), *total = node_get(root, "total");
    compiler->classes = field_required(root, "a profile", "classes", error);
    if (!compiler->classes ||
        !check_list(compiler->classes, "classes", PROFILE_MAX_CLASSES, error) ||
        (phases && !check_list(phases, "phases", PROFILE_MAX_PHASES, error)))
        return false;
    if (phases && total)
        return node_fail(total, error, "with phases, each has its own total and the profile none");
    const struct profile_header header = {compiler->classes->count, phases ? phases->count : 1};
    append_numbers(compiler->text, &header, sizeof header);
    for (unsigned i = 0; i < header.classes; i++)
        if (!compile_class(compiler, i, error))
            return false;
    if (!phases)
        return compile_phase(compiler, root, "a profile without phases", error);
    return compile_phases(compiler, phases, error);
}

char *profile_compile(const struct document *document, GError **error) {
    struct compiler compiler = {.text = g_string_new(NULL)};
    bool compiled = compile(&compiler, document->root, error);
    if (compiled && compiler.text->len > PROFILE_MAX_TEXT_BYTES)
        compiled = node_fail(document->root, error,
                             "the profile is too detailed; use fewer classes, phases or bins");
    return g_string_free(compiler.text, !compiled);
}
