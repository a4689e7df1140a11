/* The least size that each runtime takes for a large object, unless it is told otherwise. */
#pragma once

#include "backends/dotnet/dotnet_options.h" /* DOTNET_LOH_THRESHOLD */

#define MONO_THRESHOLD 8001
#define LIBGC_THRESHOLD 2049 /* from here an object has blocks of its own */
