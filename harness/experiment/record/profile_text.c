/* Histograms are cut down to what a person can read, but no two sizes are joined across a power of
 * two, which is where users put thresholds. */
#include "experiment/record/profile_text.h"

#include "base/values/json.h"
#include "base/values/values.h"
#include "experiment/record/classes.h"
#include "experiment/record/groups.h"
#include "profile/compiled.h"

#include <math.h>

#define SMALL_SIZES 8  /* and one more for each power of two */
#define LARGE_SIZES 24 /* likewise */
#define LEAST_LIFETIME_SHARE 0.01
#define HEADER_BYTES 16
#define LINK_BYTES 24            /* the least object that can hold a reference */
#define UNLINKED_FROM_BYTES 1024 /* as in a profile: larger objects need no reference to live */
#define MOST_REFERENCES 8        /* more make a replay slower, and change no count */
#define PHASE_DEVIATIONS 3       /* a slice that differs by more begins a new phase */
#define MOST_SIZE (1024.0 * MIB) /* of an object in a profile */

#define TOGETHER "4k" /* the generator's own step; longer runs leave no fewer gaps */
#define LIBGC_GRANULE_BYTES 16
/* The objects that stores go to: slots enough for some collections' worth, and then a trickle, so
 * that there is always a young one to store. */
#define STORED_CLASS "old objects that are written to"
#define STORED_FIRST "512k"
#define STORED_SHARE "0.01%"
#define INITIAL_CLASS "alive at the start"
#define INITIAL_LARGE_CLASS "large, " INITIAL_CLASS
#define SETTLING_CLASS "garbage before the start"
#define OWN_CLASSES 4 /* those four */
G_STATIC_ASSERT(MOST_GROUPS *BANDS + OWN_CLASSES <= PROFILE_MAX_CLASSES);

/* A JSON string is a YAML one, once it is all ASCII. */
char *yaml_quoted(const char *text) {
    g_autofree char *ascii = g_str_to_ascii(text, "C");
    g_autoptr(json_t) string = json_text(ascii);
    return json_dumps(string, JSON_ENCODE_ANY);
}

static int by_size(const void *a, const void *b) {
    const struct sized *first = a, *second = b;
    return (first->bytes > second->bytes) - (first->bytes < second->bytes);
}

static double least_size(const struct recorded_class *class) {
    return (double)g_array_index(class->sizes, struct sized, 0).bytes;
}

/* libgc paces itself by the live bytes that it must scan, and a small object needs a reference to
 * live in a profile. So those that have none are packed into objects that need none. */
static bool is_packed(const struct recorded_class *class, const struct profile_shape *shape) {
    return shape->is_libgc && class->band > 0 && class->told_weight > 0 &&
           !(class->references > 0) && least_size(class) < UNLINKED_FROM_BYTES;
}

/* Where the runtime does not tell, only what lives needs one. */
static unsigned references_of(const struct recorded_class *class) {
    if (class->is_in_pinned_heap ||
        (least_size(class) >= UNLINKED_FROM_BYTES && !(class->references > 0)))
        return 0;
    double mean = class->told_weight > 0 ? class->references / class->told_weight : 1;
    return (unsigned)fmax(
        1, fmin(fmin(round(mean), MOST_REFERENCES), floor((least_size(class) - HEADER_BYTES) / 8)));
}

static void append_sizes(GString *out, const struct recorded_class *class, double granule) {
    double least = granule * ceil(LINK_BYTES / granule);
    double most_weight = class->weight / (class->is_large ? LARGE_SIZES : SMALL_SIZES);
    double weight = 0, objects = 0, all_objects = 0, last_size = 0;
    g_autoptr(GArray) bins = g_array_new(false, false, sizeof(struct sized));
    const struct sized *sizes = (const struct sized *)class->sizes->data;
    for (unsigned i = 0; i < class->sizes->len; i++) {
        weight += sizes[i].weight;
        objects += sizes[i].weight / fmax((double)sizes[i].bytes, least);
        bool is_last = i + 1 == class->sizes->len;
        if (!is_last && g_bit_storage(sizes[i + 1].bytes) == g_bit_storage(sizes[i].bytes) &&
            (weight < most_weight || sizes[i + 1].bytes == sizes[i].bytes))
            continue;
        double size = fmin(granule * round(weight / objects / granule), MOST_SIZE);
        if (size > last_size)
            g_array_append_vals(bins, &(struct sized){(uint64_t)size, 0}, 1);
        g_array_index(bins, struct sized, bins->len - 1).weight += objects;
        all_objects += objects;
        last_size = size;
        weight = objects = 0;
    }
    g_string_append(out, bins->len > 1 ? "    size: {histogram: {" : "    size: ");
    for (unsigned i = 0; i < bins->len; i++) {
        const struct sized *bin = &g_array_index(bins, struct sized, i);
        g_string_append_printf(out, "%s%" G_GUINT64_FORMAT, i ? ", " : "", bin->bytes);
        if (bins->len > 1)
            g_string_append_printf(out, ": %.3g%%", 100 * bin->weight / all_objects);
    }
    g_string_append(out, bins->len > 1 ? "}}\n" : "\n");
}

static void append_lifetime(GString *out, double bytes, double share) {
    double unit = bytes >= GIB ? GIB : bytes >= MIB ? MIB : KIB;
    g_string_append_printf(out, "%.4g%s: %.3g%%, ", round(bytes / unit * 100) / 100,
                           unit == GIB   ? "g"
                           : unit == MIB ? "m"
                                         : "k",
                           100 * share);
}

/* Neighbouring bins that are nearly empty become one, at their mean lifetime. */
static void append_lifetimes(GString *out, const struct recorded_class *class) {
    const double *weights = class->lifetimes.shares;
    g_string_append(out, "    lifetime: {histogram: {");
    if (weights[0] > 0)
        g_string_append_printf(out, "immediate: %.4g%%, ", 100 * weights[0] / class->weight);
    double weight = 0, product = 0;
    for (unsigned bin = 1; bin < LIFETIME_FOREVER; bin++) {
        weight += weights[bin];
        product += weights[bin] * lifetime_of_bin(bin);
        if (weight > 0 &&
            (weight >= LEAST_LIFETIME_SHARE * class->weight || bin + 1 == LIFETIME_FOREVER)) {
            append_lifetime(out, product / weight, weight / class->weight);
            weight = product = 0;
        }
    }
    if (weights[LIFETIME_FOREVER] > 0)
        g_string_append(out, "forever: 100%, ");
    g_string_truncate(out, out->len - strlen(", "));
    g_string_append(out, "}}\n");
}

static void append_class(GString *out, struct recorded_class *class, double total,
                         const struct profile_shape *shape) {
    g_autofree char *name = yaml_quoted(class->name);
    g_array_sort(class->sizes, by_size);
    g_string_append_printf(out, "  - name: %s\n    share: %.4g%%\n", name,
                           100 * class->weight / total);
    if (is_packed(class, shape))
        g_string_append_printf(out, "    size: %d # small objects without pointers, packed\n",
                               UNLINKED_FROM_BYTES);
    else
        append_sizes(out, class, shape->is_libgc ? LIBGC_GRANULE_BYTES : 8);
    append_lifetimes(out, class);
    if (references_of(class) && !is_packed(class, shape))
        g_string_append_printf(out, "    references: %u\n", references_of(class));
    if (shape->dies_together && class->band > 0 && least_size(class) < UNLINKED_FROM_BYTES)
        g_string_append(out, "    together: " TOGETHER "\n");
    if (class->is_in_pinned_heap)
        g_string_append(out, "    pinned-heap: true\n");
    else if (class->pinned > 0)
        g_string_append_printf(out, "    pinned: %.3g%%\n", 100 * class->pinned / class->weight);
    if (class->finalizable > 0)
        g_string_append_printf(out, "    finalized: %.3g%%\n",
                               100 * class->finalizable / class->weight);
}

static double weight_in(const struct recorded_class *class, unsigned first, unsigned end) {
    double weight = 0;
    for (unsigned slice = first; slice < end; slice++)
        weight += class->slice_weights[slice];
    return weight;
}

/* Whether the slice after a phase has, in each band, what chance allows of the phase's mean. */
static bool continues_phase(const GPtrArray *classes, unsigned first, unsigned slice,
                            double sample_weight) {
    double scale =
        (slice_start(slice + 1) - slice_start(slice)) / (slice_start(slice) - slice_start(first));
    double before[2][BANDS] = {0}, now[2][BANDS] = {0};
    for (unsigned i = 0; i < classes->len; i++) {
        const struct recorded_class *class = classes->pdata[i];
        bool is_large = least_size(class) > UNLINKED_FROM_BYTES;
        before[is_large][class->band] += weight_in(class, first, slice) * scale / sample_weight;
        now[is_large][class->band] += class->slice_weights[slice] / sample_weight;
    }
    for (unsigned kind = 0; kind < 2; kind++)
        for (unsigned band = 0; band < BANDS; band++)
            if (fabs(now[kind][band] - before[kind][band]) >
                PHASE_DEVIATIONS * sqrt(1 + fmax(now[kind][band], before[kind][band])))
                return false;
    return true;
}

static void append_phase(GString *out, const GPtrArray *classes, unsigned first, unsigned end,
                         const struct profile_shape *shape) {
    double total = 0;
    for (unsigned i = 0; i < classes->len; i++)
        total += weight_in(classes->pdata[i], first, end);
    if (total < KIB)
        return;
    g_string_append_printf(out, "  - total: %.0fk\n    shares:\n", total / KIB);
    if (shape->stores_per_mib)
        g_string_append(out, "      " STORED_CLASS ": " STORED_SHARE "\n");
    for (unsigned i = 0; i < classes->len; i++) {
        const struct recorded_class *class = classes->pdata[i];
        g_autofree char *name = yaml_quoted(class->name);
        if (weight_in(class, first, end) >= KIB)
            g_string_append_printf(out, "      %s: %.4g%%\n", name,
                                   100 * weight_in(class, first, end) / total);
    }
}

/* No sample tells the large objects' sizes, so they are as few as can be, and pass any threshold
 * that their sum does. */
static void append_initial_classes(GString *out, const struct initial_heap *heap) {
    if (heap->small_bytes) {
        g_string_append(out,
                        "  - name: " INITIAL_CLASS "\n    size: 64\n    lifetime: {histogram: {");
        double kept = 1;
        for (unsigned step = 0; step < INITIAL_STEPS; step++) {
            double share = floor(heap->dying_shares[step] * 1000) / 1000; /* as it is printed */
            if (share > 0)
                append_lifetime(
                    out, (double)initial_heap_allocation(heap) + heap->step_bytes * (step + 0.5),
                    share);
            kept -= share;
        }
        g_string_append_printf(out, "forever: %.3g%%}}\n",
                               100 * fmax(0, round(kept * 1000) / 1000));
    }
    if (heap->settling_bytes)
        g_string_append(out, "  - {name: " SETTLING_CLASS ", size: 1k, lifetime: immediate}\n");
    if (heap->large_bytes) {
        double objects = ceil((double)heap->large_bytes / MOST_SIZE);
        g_string_append_printf(
            out, "  - {name: \"" INITIAL_LARGE_CLASS "\", size: %.0f, lifetime: forever}\n",
            8 * ceil((double)heap->large_bytes / objects / 8));
    }
}

static void append_initial_phase(GString *out, const char *class, uint64_t bytes, bool collects) {
    g_string_append_printf(
        out, "  - {total: %" G_GUINT64_FORMAT ", shares: {\"%s\": 100%%}, loading: true%s}\n",
        MAX(bytes, KIB), class, collects ? ", collect: true" : "");
}

/* Each collection makes what is alive a generation older. */
static void append_initial_phases(GString *out, const struct initial_heap *heap) {
    if (heap->large_bytes)
        append_initial_phase(out, INITIAL_LARGE_CLASS, heap->large_bytes, false);
    if (!heap->small_bytes)
        return;
    append_initial_phase(out, INITIAL_CLASS, heap->small_bytes - heap->gen1_bytes, heap->has_ages);
    if (heap->has_ages)
        append_initial_phase(out, INITIAL_CLASS, heap->gen1_bytes, true);
    if (heap->settling_bytes)
        append_initial_phase(out, SETTLING_CLASS, heap->settling_bytes, false);
}

char *profile_text(const struct lives *lives, const struct profile_shape *shape) {
    g_autoptr(GPtrArray) classes = classes_of(lives);
    GString *out = g_string_new("classes:\n");
    double total = 0;
    for (unsigned i = 0; i < classes->len; i++)
        total += weight_in(classes->pdata[i], 0, SLICES);
    for (unsigned i = 0; i < classes->len; i++)
        append_class(out, classes->pdata[i], total, shape);
    append_initial_classes(out, &shape->initial);
    if (shape->stores_per_mib)
        g_string_append_printf(out,
                               "  - {name: " STORED_CLASS
                               ", size: 32, lifetime: forever, references: 2, "
                               "mutations-per-mib: %u}\n",
                               shape->stores_per_mib);
    g_string_append(out, "\nphases:\n");
    if (shape->stores_per_mib)
        g_string_append(out, "  - {total: " STORED_FIRST ", shares: {" STORED_CLASS
                             ": 100%}, loading: true}\n");
    append_initial_phases(out, &shape->initial);
    for (unsigned first = 0, end = 1; first < SLICES; end++) {
        if (end < SLICES && continues_phase(classes, first, end, total / lives->samples->len))
            continue;
        append_phase(out, classes, first, end, shape);
        first = end;
    }
    return g_string_free(out, false);
}
