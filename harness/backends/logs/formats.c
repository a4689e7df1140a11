/* Adds what only a saved log needs: whose line it is, and whether its process has exited. */
#include "backends/logs/formats.h"

#include "backends/jvm/jvm_log.h"
#include "backends/jvm/jvm_log_line.h"
#include "backends/libgc/libgc_log.h"
#include "backends/mono/mono_log.h"
#include "backends/mono/mono_log_line.h"
#include "base/values/values.h"

#define NO_END G_MAXINT64

static void describe_by_prefix(struct found_line *line, const struct log_header *header) {
    line->prefix = log_prefix_parse(header, line->text, line->message - line->text);
}

/* Mono */

struct saved_mono {
    struct mono_log *log;
    bool may_exit; /* a program collects as it exits, but an app lives on or is killed */
};

static void *mono_create(void) {
    struct saved_mono *saved = g_new0(struct saved_mono, 1);
    saved->log = mono_log_new();
    return saved;
}

static void mono_destroy(void *log) {
    mono_log_free(((struct saved_mono *)log)->log);
    g_free(log);
}

static bool mono_restarts(const void *log, const struct found_line *line) {
    return !line->prefix.is_app &&
           mono_log_restarts(((const struct saved_mono *)log)->log, line->message);
}

static bool follows(const struct found_line *line, const char *words) {
    size_t length = strlen(words);
    return (size_t)(line->message - line->text) >= length &&
           memcmp(line->message - length, words, length) == 0;
}

/* Whether Mono itself wrote the line to a file or a terminal, as it does for no app. */
static bool is_mono_program(const struct found_line *line) {
    if (line->prefix.is_app || follows(line, "/Mono: ") || follows(line, "WASM: Mono: "))
        return false;
    return follows(line, "Mono: ") || (follows(line, "]: ") && strstr(line->text, "mono["));
}

static enum log_line mono_read(void *log, const struct found_line *line) {
    struct saved_mono *saved = log;
    saved->may_exit |= is_mono_program(line);
    return mono_log_read(saved->log, line->message, line->prefix.time.ns);
}

static bool mono_finish(void *log, uint64_t nursery_bytes, struct logged_process *process) {
    struct saved_mono *saved = log;
    process->dropped_exit_collection =
        saved->may_exit && mono_log_drop_exit_collection(saved->log) != GC_UNKNOWN;
    mono_log_fill_run(saved->log, 0, NO_END, nursery_bytes, process->run);
    return process->run->collections->len || process->dropped_exit_collection;
}

/* The JVM */

struct saved_jvm {
    struct jvm_log *log;
    bool has_started; /* the log has its first line, so it would show any collection */
};

static void *jvm_create(void) {
    struct saved_jvm *saved = g_new0(struct saved_jvm, 1);
    saved->log = jvm_log_new();
    return saved;
}

static void jvm_destroy(void *log) {
    jvm_log_free(((struct saved_jvm *)log)->log);
    g_free(log);
}

/* The decorators `pid` and `tid` are both bare numbers, in that order. */
static int first_bare_number(const struct found_line *line) {
    for (const char *at = line->text; (at = strchr(at, '[')) && at < line->message; at++)
        if (at[1 + strspn(at + 1, "0123456789")] == ']')
            return (int)MIN(g_ascii_strtoull(at + 1, NULL, 10), G_MAXINT);
    return 0;
}

static void jvm_describe(struct found_line *line, const struct log_header *header) {
    uint64_t time_ns = jvm_line_time(line->text, line->message);
    if (time_ns == GC_UNKNOWN || line->text[0] != '[')
        describe_by_prefix(line, header);
    if (time_ns != GC_UNKNOWN)
        line->prefix.time = (struct log_time){time_ns, MILLISECOND, 0};
    line->prefix.is_app = false;
    line->may_be_thread = !line->prefix.pid;
    if (line->may_be_thread)
        line->prefix.pid = first_bare_number(line);
    enum jvm_line_kind kind =
        g_str_has_prefix(line->message, "GC(") ? JVM_OTHER : jvm_line_parse(line->text).kind;
    line->is_start = kind == JVM_USING || kind == JVM_REGION_SIZE;
}

static bool jvm_restarts(const void *log, const struct found_line *line) {
    return jvm_log_restarts(((const struct saved_jvm *)log)->log, line->message);
}

static enum log_line jvm_read(void *log, const struct found_line *line) {
    struct saved_jvm *saved = log;
    saved->has_started |= line->is_start && strstr(line->text, "[gc");
    return jvm_log_read(saved->log, line->message, line->prefix.time.ns);
}

static bool jvm_finish(void *log, uint64_t nursery_bytes, struct logged_process *process) {
    (void)nursery_bytes;
    const struct saved_jvm *saved = log;
    process->variant = jvm_log_collector(saved->log);
    jvm_log_fill_run(saved->log, 0, NO_END, process->run);
    return process->run->collections->len || saved->has_started;
}

/* libgc */

struct saved_libgc {
    struct libgc_log log;
    struct history history; /* each collection has one pause */
    GArray *pauses;         /* the same ones, as logged_pause */
};

static void *libgc_create(void) {
    struct saved_libgc *saved = g_new0(struct saved_libgc, 1);
    history_init(&saved->history);
    saved->pauses = g_array_new(false, false, sizeof(struct logged_pause));
    return saved;
}

static void libgc_destroy(void *log) {
    struct saved_libgc *saved = log;
    history_clear(&saved->history);
    g_array_unref(saved->pauses);
    g_free(saved);
}

static bool libgc_restarts(const void *log, const struct found_line *line) {
    return libgc_log_restarts(&((const struct saved_libgc *)log)->log, line->message);
}

static enum log_line libgc_read(void *log, const struct found_line *line) {
    struct saved_libgc *saved = log;
    enum log_line kind = libgc_log_read(&saved->log, line->message, &saved->history);
    guint count = saved->history.pauses->len;
    if (kind == LINE_READ && count && strstr(line->message, " took")) {
        const struct gc_pause *pause = history_pause(&saved->history, count - 1);
        g_array_set_size(saved->pauses, count);
        g_array_index(saved->pauses, struct logged_pause, count - 1) =
            (struct logged_pause){pause->end_ns - pause->start_ns, line->prefix.time.ns, 0};
    }
    return kind;
}

static bool libgc_finish(void *log, uint64_t nursery_bytes, struct logged_process *process) {
    (void)nursery_bytes;
    const struct saved_libgc *saved = log;
    struct history history = {process->run->collections, process->run->pauses};
    history_place_pauses(&history, saved->pauses, 0, NO_END);
    for (guint i = 0; i < history.pauses->len; i++) {
        struct gc_collection collection = *history_collection(&saved->history, i);
        collection.start_ns = history_pause(&history, i)->start_ns;
        collection.end_ns = history_pause(&history, i)->end_ns;
        g_array_append_val(history.collections, collection);
    }
    if (saved->log.all_live_bytes > 0)
        json_object_set_new(
            process->run->extra, "runtime",
            json_pack("{s:s,s:f}", "name", "libgc", "pointer_free_share",
                      saved->log.all_pointer_free_bytes / saved->log.all_live_bytes));
    return history.collections->len > 0;
}

const struct log_format log_formats[] = {
    {"real-mono", 2, mono_line_message, describe_by_prefix, mono_create, mono_destroy,
     mono_restarts, mono_read, mono_finish},
    {"real-jvm", 2, jvm_line_message, jvm_describe, jvm_create, jvm_destroy, jvm_restarts, jvm_read,
     jvm_finish},
    {"real-libgc", 1, libgc_log_message, describe_by_prefix, libgc_create, libgc_destroy,
     libgc_restarts, libgc_read, libgc_finish},
};
