/* The workload's threads, and the services that workload.h promises them. */
#pragma once

#include "workload.h"

/* Runs the workload on every thread, with the caller as thread 0, and adds up the checksums. */
uint64_t mutators_run(const struct workload *workload);
