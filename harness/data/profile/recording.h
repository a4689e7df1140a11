/* A profile's `recording` section: where it came from, and what the real runtime's work cost. */
#pragma once

#include "base/input/yaml.h"
#include "option.h"
#include "recorded.h"

extern const char *const cost_kind_names[];

#define MISSES_KEY "misses-per-mib"
extern const struct gc_option miss_rows[GC_MISS_SIZES + 1];
#define STRETCHES_KEY "young-price-up-to"
extern const struct gc_option stretch_rows[GC_STRETCHES + 1];

/* Sets *recording to NULL if the profile has no such section, and else to:
 *   runtime, model, program, machine    names
 *   window, reproduces                  booleans
 *   caveats                             [sentence]
 *   settings                            {option: text}: the program's own, in the model's terms
 *   nursery_bytes                       what its nursery comes to, or 0
 *   costs                               the numbers of the section's `costs`, under the same keys
 *   digest                              of its classes and phases as they are now */
bool recording_read(const struct document *document, json_t **recording, GError **error);
/* One of its costs, or `otherwise` if it has none under that key. */
double recording_cost(const json_t *recording, const char *key, double otherwise);
/* A kind of pause that it has no cost for gets `unknown` as its fixed part. */
struct gc_recorded recording_prices(const json_t *recording, double unknown);
/* How far the recorded pauses of a kind strayed from their prices, as a share. */
double recording_spread(const json_t *recording, unsigned kind);
/* The model of a real runtime that can be recorded, or NULL. */
const char *recording_model(const char *runtime);
/* The same for the runtime of this recording; an error for any other profile. */
const char *recording_model_of_file(const char *path, GError **error);
