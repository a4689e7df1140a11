/* Turns prepared data into the variables that plots/figure.gnuplot draws. */
#pragma once

#include "report/plot/engine.h"

/* Appends the commands that draw one plot, into an absolute path. */
void gnuplot_append_plot(GString *script, const json_t *plot, enum format format, const char *path);
