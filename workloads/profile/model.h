/* A compiled profile, read from its text into the tables that the generator draws from. */
#pragma once

#include "../objects.h"
#include "compiled.h"

#include <math.h>
#include <string.h>

/* The clock of bytes allocated advances by a slice, of which each class gets its share. */
enum { SLICE_BYTES = 4096, TICKS_PER_LIFETIME = 64, QUANTILES = 1024 };
/* See wheel.h. A lifetime takes 15 to 30 ticks of its level, unless that is the lowest. */
enum { WHEEL_TICKS = 32, WHEEL_LEVELS = 25, DIES_AT_ONCE = UINT16_MAX };

struct class_model {
    struct profile_class compiled;
    struct profile_bin bins[PROFILE_MAX_BINS];
    uint64_t tick_bytes;
    /* At most 491, so fewer than there are cohorts. From a histogram: level * WHEEL_TICKS + ticks,
     * or DIES_AT_ONCE. */
    uint16_t ticks_to_live[QUANTILES];
};

struct model {
    struct profile_header count;
    struct class_model classes[PROFILE_MAX_CLASSES];
    struct phase {
        uint64_t bytes, shares[PROFILE_MAX_CLASSES];
    } phases[PROFILE_MAX_PHASES];
    uint64_t loading_phases, collecting_phases; /* a bit for each */
};

static inline bool model_is_loading(const struct model *model, size_t phase) {
    return model->loading_phases >> phase & 1;
}

static inline bool read_numbers(const char **text, void *into, size_t bytes) {
    for (size_t at = 0; at < bytes; at += sizeof(uint64_t)) {
        char *end;
        const uint64_t number = strtoull(*text, &end, 10);
        if (end == *text)
            return false;
        memcpy((char *)into + at, &number, sizeof number);
        *text = end;
    }
    return true;
}

/* An object is born in mid-tick, on average, and dies at the end of one: hence the half. */
static inline void tabulate_lifetimes(struct class_model *class) {
    const double mean = class->compiled.lifetime,
                 tick_bytes = ceil(mean / (TICKS_PER_LIFETIME + 0.5));
    class->tick_bytes = tick_bytes > SLICE_BYTES ? tick_bytes : SLICE_BYTES;
    for (size_t i = 0; mean && i < QUANTILES; i++) {
        const bool varies = class->compiled.lifetime_kind == LIFE_EXPONENTIAL;
        const double bytes = varies ? -mean * log((i + 0.5) / QUANTILES) : mean;
        class->ticks_to_live[i] = bytes / class->tick_bytes;
    }
}

static inline uint16_t place_on_wheel(uint64_t lifetime, size_t quantile) {
    if (lifetime == 0)
        return DIES_AT_ONCE;
    if (lifetime == PROFILE_FOREVER)
        return WHEEL_LEVELS * WHEEL_TICKS + quantile % WHEEL_TICKS;
    uint64_t level = 0, ticks = lifetime / SLICE_BYTES;
    for (; ticks >= WHEEL_TICKS - 1; ticks /= 2)
        level++;
    return level * WHEEL_TICKS + ticks;
}

static inline bool read_lifetime_bins(const char **text, struct class_model *class) {
    size_t quantile = 0;
    for (size_t i = 0; i < class->compiled.lifetime; i++) {
        struct profile_lifetime_bin bin;
        if (!read_numbers(text, &bin, sizeof bin) ||
            (bin.lifetime > PROFILE_MAX_BIN_LIFETIME && bin.lifetime != PROFILE_FOREVER))
            return false;
        for (; quantile < QUANTILES && (2 * quantile + 1) * PROFILE_ONE < bin.up_to * 2 * QUANTILES;
             quantile++)
            class->ticks_to_live[quantile] = place_on_wheel(bin.lifetime, quantile);
    }
    return quantile == QUANTILES;
}

static inline bool model_read(struct model *model, const char *text) {
    if (!text || !read_numbers(&text, &model->count, sizeof model->count) ||
        model->count.classes > PROFILE_MAX_CLASSES || model->count.phases > PROFILE_MAX_PHASES)
        return false;
    for (size_t i = 0; i < model->count.classes; i++) {
        struct class_model *class = &model->classes[i];
        if (!read_numbers(&text, &class->compiled, sizeof class->compiled) ||
            !class->compiled.bins || class->compiled.bins > PROFILE_MAX_BINS ||
            !read_numbers(&text, class->bins, class->compiled.bins * sizeof *class->bins))
            return false;
        if (class->compiled.lifetime_kind != LIFE_HISTOGRAM)
            tabulate_lifetimes(class);
        else if (!read_lifetime_bins(&text, class))
            return false;
    }
    for (size_t i = 0; i < model->count.phases; i++)
        if (!read_numbers(&text, &model->phases[i], (1 + model->count.classes) * sizeof(uint64_t)))
            return false;
    char *rest;
    model->loading_phases = strtoull(text, &rest, 10);
    model->collecting_phases = strtoull(rest, NULL, 10);
    return true;
}

/* One draw serves an object: 32 bits pick the bin, 22 the size within it, 10 the lifetime. */
GC_INLINE uint64_t model_size(const struct class_model *class, uint64_t draw) {
    const uint64_t fraction = draw >> 32, column = fraction * class->compiled.bins >> 32;
    const struct profile_bin *bin = &class->bins[column];
    const uint64_t use_alias =
        -(uint64_t)(fraction >= bin->threshold); /* too random to branch on */
    bin = &class->bins[column ^ ((column ^ bin->alias) & use_alias)];
    return bin->min + 8 * ((uint32_t)draw / QUANTILES * bin->steps >> 22);
}

GC_INLINE uint64_t model_ticks_to_live(const struct class_model *class, uint64_t draw) {
    return class->ticks_to_live[draw % QUANTILES];
}
