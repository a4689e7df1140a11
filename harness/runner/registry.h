/* The workloads that are linked in: the linker gathers one entry for each variant of each. */
#pragma once

#include "workload.h"

extern const struct workload *const __start_gclab_workloads[] __attribute__((weak));
extern const struct workload *const __stop_gclab_workloads[] __attribute__((weak));

#define FOR_EACH_WORKLOAD(entry)                                                                   \
    for (const struct workload *const *(entry) = __start_gclab_workloads;                          \
         (entry) != __stop_gclab_workloads; (entry)++)
