/* A record as text, for a person. */
#pragma once

#include "experiment/cell.h"

void summary_print(const struct cell *cell, const json_t *record);
