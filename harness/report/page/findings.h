/* What the results say, in sentences. The arrays own their strings. */
#pragma once

#include "report/results/ranking.h"

/* Who wins, by how much, how sure that is, and what failed. */
GPtrArray *findings_of_experiment(const struct experiment_results *experiment,
                                  const GPtrArray *rankings);
/* The first sentences of those, for one ranking. Free it. */
char *ranking_finding(const struct ranking *ranking);
/* What a ranking was taken over. Free it. */
char *ranking_scope(const struct ranking *ranking);

/* What a reader must know of the recording that a section replays, if any. */
GPtrArray *notices_of_section(const struct section *section);
/* Why a section's cells behave as they do. */
GPtrArray *explanations_of_section(const struct section *section);
