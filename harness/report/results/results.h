/* A results file, arranged for comparison: experiments hold sections, and those hold contests. */
#pragma once

#include "data/store/store.h"
#include "report/results/entry.h"

#define MEMORY_FIGURE "peak_rss_bytes"
#define SURVIVAL_FIGURE "survival_by_generation.%u"

/* The cells that are ranked against each other: one section's, at one heap limit or size. */
struct contest {
    const char *title;
    const struct section *section;
    GPtrArray *entries;           /* best first, then those that cannot be ranked */
    GPtrArray *placings;          /* of those that can */
    const struct entry *baseline; /* NULL if none can be ranked */
};

/* The cells that did the same work on the same machine. */
struct section {
    const char *title;
    const struct metric *basis; /* what they are ranked by; NULL if none has times */
    GPtrArray *entries;         /* best first, then those that cannot be ranked */
    GPtrArray *contests;
    GPtrArray *views; /* of a recording's section: the copies of cells that it owns; else NULL */
    bool searched;    /* its cells are the tuner's trials, so ratios between them would mislead */
};

/* A matrix, a tuning job, or a file's single runs or imports. Every table, ranking and plot is made
 * from one, so that no other runs in the file can change it. */
struct experiment_results {
    struct store *store;
    const char *id, *kind, *name;
    const char *title;  /* its name, or NULL if it is the only one */
    GPtrArray *entries; /* every cell, in the file's order */
    GPtrArray *sections;
    json_t *machines, *notes;
    const char *baseline; /* the label that the user chose, or NULL for the best of each contest */
    size_t runs;
    bool shared_cores;              /* all of its runs did; if only some, their titles say so */
    const char *disturbance;        /* a notice of that or of stolen time, or NULL */
    bool tuned;                     /* the runs are a search, whose best trial is partly luck */
    const struct metric *minimized; /* by that search; NULL if the file does not say */
    json_t *outline;                /* its answer (docs/results-file.md); likewise */
};

struct results {
    GPtrArray *experiments; /* at least one */
    GHashTable *columns;
};

/* `where` (see filter.h) and `baseline` may be NULL. The results borrow the store. */
struct results *results_load(struct store *store, char *const *where, const char *baseline,
                             GError **error);
void results_free(struct results *results);
typedef struct results Results;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Results, results_free)

/* The cells of all experiments. */
GPtrArray *results_entries(const struct results *results);

/* The description of the machine that it ran on, or NULL. */
const json_t *entry_machine(const struct entry *entry);

/* Whether it ran on shared cores in an experiment that also has clean runs. */
bool entry_stands_apart(const struct entry *entry);

/* For a search: the trials of the answer's setting and of the default. Any other trial, even the
 * one that measured best, is not what the reader is told to use. */
GPtrArray *section_answers(const struct section *section);

/* Its median of its section's basis; NAN if it cannot be ranked. */
double section_score(const struct section *section, const struct entry *entry);
