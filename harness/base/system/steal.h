/* The time that a virtual machine's host gives to others while a processor here has work to do. */
#pragma once

#include <glib.h>

/* From this share on, times are told to be disturbed. Two quiet runs differ by about as much. */
#define NOTABLE_STOLEN_SHARE 0.1

/* The text of /proc/stat. Free it. */
char *steal_mark(void);
/* The share of their time that was taken from the processors that were at work between two marks.
 * `cpus`, of unsigned, are the ones to look at, or all if it is empty. NAN if they worked for too
 * few of the kernel's ticks to tell. */
double stolen_share(const char *before, const char *after, const GArray *cpus);
