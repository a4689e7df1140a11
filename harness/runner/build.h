/* How this runner was compiled. The library and the collector may come from different builds. */
#pragma once

#include <stdbool.h>

#if defined(__OPTIMIZE__) && !defined(GCLAB_SANITIZED)
#define THIS_FILE_IS_TIMED true
#else
#define THIS_FILE_IS_TIMED false
#endif

/* Of the build that compiled the workloads and linked the runner. */
extern const struct runner_build {
    const char *compiler, *flags;
    bool timed;
} runner_build;

#define BUILD_IS_TIMED (THIS_FILE_IS_TIMED && runner_build.timed)
