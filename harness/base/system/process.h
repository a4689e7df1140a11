/* Child processes that cannot outlive gclab. Each gets a process group of its own, which is killed
 * when the process is finished, or when gclab dies in any way. Use these from the main thread. */
#pragma once

#include "base/values/error.h"

#include <sys/resource.h>

#define LAUNCH_CHANNEL_FD 3

struct launch {
    const char *const *argv; /* searched on PATH; no shell */
    const char *const *envp; /* NULL inherits */
    const char *folder;      /* NULL inherits */
    const GArray *cpus;      /* of unsigned; if it has any, the process is confined to them */
    uint64_t timeout_ns;     /* 0 for none */
    uint64_t memory_limit;   /* on resident bytes, looked at 20 times a second; 0 for none */
    /* Optional and atomic: the resident bytes of a descendant, which the limit holds for too. */
    gsize *descendant_bytes;
    bool abridge_output; /* of a long output stream, only the start and the end are kept */
    bool show_output;    /* both output streams go to gclab's standard error, not to memory */
    bool channel;        /* LAUNCH_CHANNEL_FD is a file in memory, so writing never waits */
    /* A runner that only answers a question. It ends with gclab by itself and starts no process, so
     * it needs no guard, group or set-up; then GLib starts it without a fork. */
    bool query;
    void (*before_exec)(void *); /* optional; runs in the child */
    void (*meanwhile)(void *);   /* optional; launch_run does this work instead of only waiting */
    void *data;
};

enum process_end {
    PROCESS_EXITED,
    PROCESS_SIGNALLED,
    PROCESS_TIMED_OUT,
    PROCESS_OUT_OF_MEMORY,
};

struct outcome {
    enum process_end end;
    int code; /* the exit status, or the signal */
    uint64_t elapsed_ns;
    struct rusage usage;
    bool left_others; /* with `descendant_bytes`: processes of its group were still running */
    GBytes *output, *errors, *channel; /* never NULL */
};
void outcome_clear(struct outcome *outcome);
typedef struct outcome Outcome; /* g_auto(Outcome) outcome = {0}; */
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Outcome, outcome_clear)
bool outcome_succeeded(const struct outcome *outcome);
/* "killed by signal 11 (Segmentation fault)", which quotes nothing. Free it. */
char *outcome_summary(const struct outcome *outcome);
/* The summary, and then the end of its standard error. Free it. */
char *outcome_text(const struct outcome *outcome);
/* The end of its standard error alone, as valid text. Free it. */
char *outcome_errors(const struct outcome *outcome);
/* One of its streams as valid text. Free it. */
char *outcome_stream_text(GBytes *stream);
/* The last few lines' worth of a text. Free it. */
char *outcome_last_words(const char *text);

/* Starts the process and waits for its end. False if it cannot start, or on Ctrl-C. */
bool launch_run(const struct launch *launch, struct outcome *outcome, GError **error);

/* The same in steps. Every started process must be finished. */
struct process;
struct process *process_start(const struct launch *launch, GError **error);
/* Lets a process that gclab did not start be waited for and finished. It is never signalled, and
 * its outcome tells nothing. */
struct process *process_adopt(int pid, GError **error);
int process_id(const struct process *process);
/* The instant that its outcome's elapsed_ns counts from. */
uint64_t process_start_ns(const struct process *process);
/* Waits at most this long, keeping the limits. True once the process has ended, or on Ctrl-C. */
#define WAIT_FOREVER UINT64_MAX
bool process_wait(struct process *process, uint64_t nanoseconds);
/* The same until all else that it started has ended too. */
bool process_wait_for_group(struct process *process, uint64_t nanoseconds);
/* Signals it and all that it started. The signal must be one that ends gclab in order: SIGINT,
 * SIGTERM or SIGHUP. */
void process_signal_group(const struct process *process, int number);
/* Kills what is left of the group and frees the process. False on Ctrl-C (ERROR_INTERRUPTED). */
bool process_finish(struct process *process, struct outcome *outcome, GError **error);

/* Has every wait for a process call `look`, 20 times a second. NULL ends that. */
void process_look_while_waiting(void (*look)(void *), void *data);

/* Sets a variable from "NAME=VALUE". */
void environment_assign(char ***environment, const char *assignment);
/* Takes the environment, and returns it with these assignments, which may be NULL. */
char **environment_with(char **environment, char *const *assignments);
/* The path of the program of this name on the environment's own PATH, or NULL. Free it. */
char *environment_find_program(char **environment, const char *name);

/* The signal behind ERROR_INTERRUPTED, or 0. */
int launch_interruption(void);

/* CLOCK_MONOTONIC, which all processes share. */
uint64_t launch_now_ns(void);
