/* Until topology/notation.c and simulate/geometry.c exist, what needs them is refused. */
#include "simulate/geometry.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"
#define WEAK __attribute__((weak))

WEAK GArray *topology_select(const struct topology *topology, const char *cpus, GError **error) {
    return cpus ? ((void)fail_input(error, "--cpus is not built"), NULL) : g_array_ref(topology->units);
}
WEAK bool is_cache_relative(const char *text) {
    return false;
}
WEAK bool topology_relative_size(const struct topology *t, const char *s, double *b, GError **error) {
    return fail_input(error, "cache-relative sizes are not built");
}
WEAK bool geometry_resolve(const struct topology *t, const char *s, struct geometry *g, GError **error) {
    return fail_input(error, "simulation is not built");
}
WEAK json_t *geometry_json(const struct geometry *geometry) {
    return json_null();
}
