/* Reads the command line that gclab built, whose values are already plain numbers. */
#include "runner/request.h"

#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct request request;

static const struct option flags[] = {
    {"describe", no_argument, NULL, 'D'},
    {"check", no_argument, NULL, 'K'},
    {"sizes", no_argument, NULL, 'Z'},
    {"live-peak", no_argument, NULL, 'N'},
    {"verify", no_argument, NULL, 'V'},
    {"fill-heap", no_argument, NULL, 'F'},
    {"instant-cycles", required_argument, NULL, 'I'},
    {"recorded", required_argument, NULL, 'R'},
    {"container", required_argument, NULL, 'C'},
    {"workload", required_argument, NULL, 'w'},
    {"set", required_argument, NULL, 's'},
    {"param", required_argument, NULL, 'p'},
    {"data", required_argument, NULL, 'd'},
    {"seed", required_argument, NULL, 'r'},
    {"threads", required_argument, NULL, 't'},
    {"heap-limit", required_argument, NULL, 'h'},
    {"memory-limit", required_argument, NULL, 'm'},
    {"stress", required_argument, NULL, 'x'},
    {"cache-bytes", required_argument, NULL, 'b'},
    {"cpus", required_argument, NULL, 'c'},
    {"counters", required_argument, NULL, 'n'},
    {"events", required_argument, NULL, 'e'},
    {"fd", required_argument, NULL, 'f'},
    {0},
};

void refuse(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    exit(2);
}

static uint64_t whole(const char *flag, const char *text, uint64_t min, uint64_t max) {
    char *end;
    errno = 0;
    uint64_t value = strtoull(text, &end, 10);
    if (!isdigit((unsigned char)*text) || *end || errno || value < min || value > max)
        refuse("--%s takes a whole number from %" PRIu64 " to %" PRIu64 ", not '%s'", flag, min,
               max, text);
    return value;
}

static void add_assignment(struct assignments *list, const char *text) {
    if (list->count == MAX_ASSIGNMENTS)
        refuse("more than %d options or parameters are set", MAX_ASSIGNMENTS);
    list->items[list->count++] = text;
}

static void add_cpus(char *list) {
    for (const char *cpu; (cpu = strsep(&list, ","));) {
        if (request.cpu_count == MAX_CPUS)
            refuse("--cpus names more than %d processors", MAX_CPUS);
        request.cpus[request.cpu_count++] = whole("cpus", cpu, 0, MAX_CPUS - 1);
    }
}

static void set_events(char *list) {
    unsigned count = 0;
    for (char *event; (event = strsep(&list, ","));) {
        event += strspn(event, " ");
        for (char *end = strchr(event, '\0'); end > event && end[-1] == ' ';)
            *--end = '\0';
        if (count == MAX_EXTRA_EVENTS)
            refuse("--events names more than %d events", MAX_EXTRA_EVENTS);
        if (!*event || strlen(event) >= EVENT_NAME_BYTES)
            refuse("--events takes names of 1 to %d bytes, not '%s'", EVENT_NAME_BYTES - 1, event);
        request.events[count++] = event;
    }
    request.events[count] = NULL;
}

static void set_recorded(char *list) {
    double numbers[sizeof request.settings.recorded / sizeof(double)];
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        char *end = list;
        numbers[i] = strtod(list, &end);
        if (end == list || (*end && *end != ','))
            refuse("--recorded takes %zu numbers", sizeof numbers / sizeof *numbers);
        list = end + (*end == ',');
    }
    memcpy(&request.settings.recorded, numbers, sizeof numbers);
}

static enum counter_mode counter_mode(const char *text) {
    static const char *const names[] = {"off", "auto", "papi", "sim"};
    for (enum counter_mode mode = COUNTERS_OFF; mode <= COUNTERS_SIM; mode++)
        if (!strcmp(text, names[mode]))
            return mode;
    refuse("--counters takes off, auto, papi or sim, not '%s'", text);
}

static void take(const struct option *flag, char *text) {
    struct gc_settings *settings = &request.settings;
    const char *name = flag->name;
    // clang-format off
    switch (flag->val) {
    case 'D': request.describe = true; break;
    case 'K': request.check = true; break;
    case 'Z': request.sizes = true; break;
    case 'N': settings->finds_live_peak = true; break;
    case 'V': settings->verify = true; break;
    case 'F': settings->fills_heap = true; break;
    case 'I': settings->instant_cycles = true;
              settings->cycle_bytes_per_mib = whole(name, text, 0, SIZE_MAX); break;
    case 'R': set_recorded(text); break;
    case 'C': settings->container_bytes = whole(name, text, 0, SIZE_MAX); break;
    case 'w': request.workload = text; break;
    case 's': add_assignment(&request.options, text); break;
    case 'p': add_assignment(&request.params, text); break;
    case 'd': request.data = text; break;
    case 'r': request.seed = whole(name, text, 0, UINT64_MAX); break;
    case 't': settings->threads = whole(name, text, 1, GC_MAX_THREADS); break;
    case 'h': settings->heap_limit = whole(name, text, 0, SIZE_MAX); break;
    case 'm': settings->memory_limit = whole(name, text, 0, SIZE_MAX); break;
    case 'x': settings->stress = whole(name, text, 0, UINT_MAX); break;
    case 'b': settings->cache_bytes = whole(name, text, 0, SIZE_MAX); break;
    case 'c': add_cpus(text); break;
    case 'n': request.counters = counter_mode(text); break;
    case 'e': set_events(text); break;
    default: request.fd = (int)whole(name, text, 0, INT_MAX); break;
    }
    // clang-format on
}

void request_parse(int argc, char **argv) {
    request.seed = 1;
    request.settings.threads = 1;
    request.fd = -1;
    for (int found, index; (found = getopt_long(argc, argv, "", flags, &index)) != -1;) {
        if (found == '?')
            exit(2); /* getopt has said why */
        take(&flags[index], optarg);
    }
    if (optind < argc)
        refuse("unexpected argument '%s'", argv[optind]);
    if (!request.describe && !request.workload)
        refuse("gclab starts this program; it needs --describe or --workload NAME");
    if (request.events[0] && (request.counters == COUNTERS_OFF || request.counters == COUNTERS_SIM))
        refuse("--events needs counters set to auto or papi");
    request.timed = BUILD_IS_TIMED && !request.settings.verify && !request.settings.stress &&
                    !request.sizes && !request.settings.finds_live_peak &&
                    request.counters != COUNTERS_SIM;
}
