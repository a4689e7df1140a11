/* A sample whose lifetime is not known exactly counts in each class by its chance of being there.
 */
#include "experiment/record/classes.h"

#include "base/values/names.h"
#include "experiment/record/groups.h"
#include "experiment/record/thresholds.h"
#include "option.h"

/* Less than this is what the fit leaves in a bin that it is emptying. */
#define LEAST_CHANCE 1e-4
#define LEAST_LARGE_BYTES (LIBGC_THRESHOLD - 1)

static const struct {
    const char *name;
    double below;
} bands[BANDS] = {{"under 4m", 4.0 * MIB},
                  {"4m to 32m", 32.0 * MIB},
                  {"32m to 256m", 256.0 * MIB},
                  {"over 256m", G_MAXDOUBLE},
                  {"kept", 0}};

static unsigned band_of(unsigned bin) {
    unsigned band = 0;
    if (bin == LIFETIME_FOREVER)
        return BANDS - 1;
    while (lifetime_of_bin(bin) >= bands[band].below)
        band++;
    return band;
}

double slice_start(unsigned slice) {
    if (slice > START_HALVINGS)
        return (double)(slice - START_HALVINGS) / EVEN_SLICES;
    return slice ? (double)(1U << slice) / (2 * EVEN_SLICES << START_HALVINGS) : 0;
}

static void class_free(void *data) {
    struct recorded_class *class = data;
    g_free(class->name);
    g_array_unref(class->sizes);
    g_free(class);
}

static void add_weight(struct recorded_class *class, const struct life *life, unsigned slice,
                       double weight) {
    class->weight += weight;
    class->slice_weights[slice] += weight;
    class->is_large |= life->bytes > LEAST_LARGE_BYTES;
    class->is_in_pinned_heap = life->is_in_pinned_heap;
    class->pinned += weight * life->is_pinned;
    class->finalizable += weight * life->is_finalizable;
    if (life->references != REFERENCES_UNKNOWN) {
        class->references += weight * life->references;
        class->told_weight += weight;
    }
    g_array_append_vals(class->sizes, &(struct sized){life->bytes, weight}, 1);
}

static void add_sample(struct recorded_class **classes, const struct lifetimes *fitted,
                       const struct life *life, uint64_t total_bytes) {
    static unsigned bands_of_bins[LIFETIME_BINS];
    for (unsigned bin = 0; !bands_of_bins[LIFETIME_FOREVER] && bin < LIFETIME_BINS; bin++)
        bands_of_bins[bin] = band_of(bin);
    struct lifetimes chances;
    double weights[BANDS] = {0};
    lifetimes_given(fitted, life, &chances);
    for (unsigned bin = 0; bin < LIFETIME_BINS; bin++) {
        double weight =
            chances.shares[bin] < LEAST_CHANCE ? 0 : chances.shares[bin] * (double)life->weight;
        classes[bands_of_bins[bin]]->lifetimes.shares[bin] += weight;
        weights[bands_of_bins[bin]] += weight;
    }
    unsigned slice = SLICES - 1;
    while (slice > 0 && (double)life->born < slice_start(slice) * (double)total_bytes)
        slice--;
    for (unsigned band = 0; band < BANDS; band++)
        if (weights[band] > 0)
            add_weight(classes[band], life, slice, weights[band]);
}

static bool is_taken(const GPtrArray *classes, const char *name) {
    for (unsigned i = 0; i < classes->len; i++)
        if (name_equal(((const struct recorded_class *)classes->pdata[i])->name, name))
            return true;
    return false;
}

static void add_classes(GPtrArray *all, const struct group *group, uint64_t total_bytes) {
    struct lifetimes fitted;
    struct recorded_class *classes[BANDS];
    lifetimes_fit(group->samples, (double)total_bytes, &fitted);
    for (unsigned band = 0; band < BANDS; band++) {
        classes[band] = g_new(struct recorded_class, 1);
        *classes[band] = (struct recorded_class){
            .band = band, .sizes = g_array_new(false, false, sizeof(struct sized))};
    }
    for (unsigned i = 0; i < group->samples->len; i++)
        add_sample(classes, &fitted, group->samples->pdata[i], total_bytes);
    /* A class under half of one sample holds only stray chances. */
    double least = (double)((const struct life *)group->samples->pdata[0])->weight / 2;
    for (unsigned band = 0; band < BANDS; band++) {
        g_autofree char *name = g_strconcat(group->name, ", ", bands[band].name, NULL);
        classes[band]->name =
            is_taken(all, name) ? g_strdup_printf("%s (%u)", name, all->len) : g_strdup(name);
        if (classes[band]->weight >= MIN(least, (double)total_bytes * LEAST_CHANCE))
            g_ptr_array_add(all, classes[band]);
        else
            class_free(classes[band]);
    }
}

GPtrArray *classes_of(const struct lives *lives) {
    GPtrArray *classes = g_ptr_array_new_with_free_func(class_free);
    g_autoptr(GPtrArray) groups = groups_of(lives);
    for (unsigned i = 0; i < groups->len; i++)
        add_classes(classes, groups->pdata[i], lives->allocated_bytes);
    return classes;
}
