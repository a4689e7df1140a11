/* Small objects are grouped by type. Those that some threshold could make large are grouped by
 * size, since a profile draws a class's sizes and lifetimes apart. */
#include "experiment/record/groups.h"

#include "experiment/record/thresholds.h"

#include <math.h>

#define NAMED_TYPES 5
#define LEAST_TYPE_SAMPLES 50 /* fewer give a survival that is mostly chance */
#define SURVIVOR_WORTH 5      /* what survives costs the pauses, so its types are named first */
#define LONGEST_NAME 60

/* The least size of each tier above the small objects: Mono's threshold, a step, .NET's, and then
 * steps of four. */
static const uint64_t tiers[] = {MONO_THRESHOLD, 32768,   DOTNET_LOH_THRESHOLD,
                                 1 << 18,        1 << 20, 1 << 22};
/* A pinned-object heap takes the place of the last named type. */
enum { PINNED_HEAP = NAMED_TYPES - 1, OTHER_TYPES, FIRST_TIER };
G_STATIC_ASSERT(FIRST_TIER + G_N_ELEMENTS(tiers) == MOST_GROUPS);

struct type_total {
    uint32_t type;
    double worth;
    unsigned samples;
};

static int by_worth(const void *a, const void *b) {
    const struct type_total *first = a, *second = b;
    return (first->worth < second->worth) - (first->worth > second->worth);
}

/* Every type, the weightiest among these samples first. Free it. */
static struct type_total *rank_types(const struct lives *lives, const GPtrArray *samples) {
    struct type_total *totals = g_new0(struct type_total, lives->types->len);
    for (unsigned i = 0; i < samples->len; i++) {
        const struct life *life = samples->pdata[i];
        totals[life->type].type = life->type;
        totals[life->type].worth +=
            (double)life->weight * (life->alive_at > life->born ? SURVIVOR_WORTH : 1);
        totals[life->type].samples++;
    }
    qsort(totals, lives->types->len, sizeof *totals, by_worth);
    return totals;
}

/* Without namespaces: List`1[String]. */
static char *short_name(const char *type) {
    g_autoptr(GRegex) namespace = g_regex_new("\\b(\\w+\\.)+(?=[\\w<])", 0, 0, NULL);
    g_autofree char *name = g_regex_replace_literal(namespace, type, -1, 0, "", 0, NULL);
    return g_utf8_substring(name, 0, MIN(g_utf8_strlen(name, -1), LONGEST_NAME));
}

static void group_free(void *data) {
    struct group *group = data;
    g_free(group->name);
    g_ptr_array_unref(group->samples);
    g_free(group);
}

static void split_by_type(const struct lives *lives, struct group **groups) {
    GPtrArray *small = groups[OTHER_TYPES]->samples;
    g_autofree struct type_total *ranked = rank_types(lives, small);
    unsigned named = 0, most = groups[PINNED_HEAP]->samples->len ? PINNED_HEAP : NAMED_TYPES;
    while (named < MIN(most, lives->types->len) && ranked[named].samples >= LEAST_TYPE_SAMPLES)
        named++;
    for (unsigned i = 0; i < named; i++)
        groups[i]->name = short_name(lives->types->pdata[ranked[i].type]);
    unsigned kept = 0;
    for (unsigned i = 0; i < small->len; i++) {
        struct life *life = small->pdata[i];
        unsigned group = 0;
        while (group < named && ranked[group].type != life->type)
            group++;
        if (group < named)
            g_ptr_array_add(groups[group]->samples, life);
        else
            small->pdata[kept++] = life;
    }
    g_ptr_array_set_size(small, (int)kept);
    if (named)
        groups[OTHER_TYPES]->name = g_strdup("other types");
}

static void name_by_main_type(const struct lives *lives, struct group *group,
                              uint64_t least_bytes) {
    g_autofree struct type_total *ranked = rank_types(lives, group->samples);
    g_autofree char *type = short_name(lives->types->pdata[ranked[0].type]);
    const char *more = ranked[0].samples < group->samples->len ? " and others" : "";
    group->name = least_bytes ? g_strdup_printf("%s%s from %.0fk", type, more,
                                                floor((double)least_bytes / 1024))
                              : g_strconcat(type, more, NULL);
}

GPtrArray *groups_of(const struct lives *lives) {
    GPtrArray *list = g_ptr_array_new_with_free_func(group_free);
    for (unsigned i = 0; i < MOST_GROUPS; i++)
        g_ptr_array_add(list,
                        g_memdup2(&(struct group){NULL, g_ptr_array_new()}, sizeof(struct group)));
    struct group **groups = (struct group **)list->pdata;
    for (unsigned i = 0; i < lives->samples->len; i++) {
        struct life *life = &g_array_index(lives->samples, struct life, i);
        unsigned tier = 0;
        while (tier < G_N_ELEMENTS(tiers) && life->bytes >= tiers[tier])
            tier++;
        if (life->weight)
            g_ptr_array_add(
                groups[life->is_in_pinned_heap ? PINNED_HEAP : OTHER_TYPES + tier]->samples, life);
    }
    if (groups[PINNED_HEAP]->samples->len)
        groups[PINNED_HEAP]->name = g_strdup("pinned-object heap");
    split_by_type(lives, groups);
    for (unsigned i = MOST_GROUPS; i-- > 0;) {
        if (!groups[i]->samples->len)
            g_ptr_array_remove_index(list, i);
        else if (!groups[i]->name)
            name_by_main_type(lives, groups[i], i >= FIRST_TIER ? tiers[i - FIRST_TIER] : 0);
    }
    return list;
}
