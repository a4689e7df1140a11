/* What is the same for a run on any backend. */
#include "backends/backends.h"

#include "backends/container.h"
#include "backends/cores.h"
#include "backends/dotnet/dotnet.h"
#include "backends/jvm/jvm.h"
#include "backends/libgc/libgc.h"
#include "backends/mono/mono.h"
#include "backends/runner/runner.h"
#include "base/system/control_group.h"
#include "base/system/steal.h"
#include "data/cell/pacing.h"
#include "data/record/predicted.h"

#include <math.h>
#include <unistd.h>

void backends_register(void) {
    catalog_set_runner_backend(&runner_backend);
    catalog_let_take_programs("real-libgc", &libgc_backend);
    catalog_register(&mono_collector);
    catalog_register(&dotnet_collector);
    catalog_register(&jvm_collector);
}

struct run *run_perform(const struct cell *cell, uint64_t seed, GError **error) {
    g_autoptr(Run) run = run_new();
    run->seed = seed;
    g_autoptr(Claim) claim = cores_claim(cell, run->cpus, error);
    if (!claim)
        return NULL;
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *started_at = g_date_time_format(now, "%FT%T.%fZ");
    g_autofree char *steal_before = steal_mark();
    int64_t began = g_get_monotonic_time();
    if (cell->doom)
        run_fail(run, cell->doom_status, "%s", cell->doom);
    else if (!cell->collector->backend->run(cell, run, error))
        return NULL;
    g_autofree char *steal_after = steal_mark();
    run->stolen_share = stolen_share(steal_before, steal_after, run->cpus);
    if (cell_predicts(cell) && run->status == RUN_OK)
        json_object_set_new(run->extra, "predicted",
                            predicted_json(cell->recording, run, cell->generations));
    if (json_object_get(run->extra, "predicted") && cell_has_frames(cell))
        predict_frames(json_object_get(run->extra, "predicted"), cell, run);
    container_judge(cell, run);
    double quota = control_group_cpu_quota("", cell->program.pid ? cell->program.pid : getpid());
    json_object_set_new(run->extra, "cpu_quota", isfinite(quota) ? json_real(quota) : json_null());
    json_t *cpus = json_array();
    for (unsigned i = 0; i < run->cpus->len; i++)
        json_array_append_new(cpus, json_integer(g_array_index(run->cpus, unsigned, i)));
    json_object_update_new(
        run->extra, json_pack("{s:o,s:s,s:I}", "cpus", cpus, "started_at", started_at, "elapsed_ns",
                              (json_int_t)(g_get_monotonic_time() - began) * 1000));
    run_record(run, cell);
    return g_steal_pointer(&run);
}
