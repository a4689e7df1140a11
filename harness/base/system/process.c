/* Output goes to files in memory and not to pipes, so that a measured process never waits. */
#include "base/system/process.h"
#include "base/values/values.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#define LOOK_EVERY_NS                                                                              \
    (50 * MILLISECOND)              /* often enough for the limits, and costs a run nothing        \
                                     */
#define KEPT_BYTES ((off_t)4 << 20) /* at each end of abridged output: more than anyone scrolls */
#define GROUP_LOOK_US 5000          /* each look reads all of /proc */

enum { OUTPUT, ERRORS, CHANNEL, STREAMS };

struct process {
    struct launch launch;
    pid_t parent, pid, guard;
    int lifeline; /* the guard kills the group once this is closed */
    int adopted;  /* a pidfd if gclab did not start it, and else -1 */
    int streams[STREAMS];
    uint64_t start_ns;
    bool ended;
    struct outcome outcome;
};

/* While any process lives, these signals are blocked and process_wait takes them. */
static sigset_t awaited, usual_mask;
static unsigned live_processes;
static int interruption;

static void (*look_while_waiting)(void *);
static void *look_data;

void process_look_while_waiting(void (*look)(void *), void *data) {
    look_while_waiting = look;
    look_data = data;
}

int launch_interruption(void) {
    return interruption;
}

uint64_t launch_now_ns(void) {
    return (uint64_t)g_get_monotonic_time() * 1000;
}

static void hold_signals(void) {
    if (live_processes++)
        return;
    sigemptyset(&awaited);
    sigaddset(&awaited, SIGCHLD);
    signal(SIGCHLD, SIG_DFL); /* an inherited SIG_IGN would discard exit statuses */
    const int stops[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < G_N_ELEMENTS(stops); i++) {
        struct sigaction action;
        if (sigaction(stops[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN) /* nohup */
            sigaddset(&awaited, stops[i]);
    }
    sigprocmask(SIG_BLOCK, &awaited, &usual_mask);
}

/* The guard leads the new group and does nothing until gclab's end of the pipe closes, which even
 * SIGKILL brings about. PR_SET_PDEATHSIG alone would miss the process's own children. */
static bool start_guard(struct process *process) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return false;
    process->guard = fork();
    if (process->guard == 0) {
        char byte;
        if (setpgid(0, 0) != 0 || dup2(ends[0], STDIN_FILENO) < 0)
            _exit(1);
        closefrom(STDIN_FILENO + 1);
        prctl(PR_SET_NAME, "group-guard");
        while (read(STDIN_FILENO, &byte, 1) < 0 && errno == EINTR)
            ;
        kill(0, SIGKILL);
        _exit(1);
    }
    close(ends[0]);
    process->lifeline = ends[1];
    return process->guard > 0 && setpgid(process->guard, process->guard) == 0;
}

static void set_up_child(void *data) {
    const struct process *process = data;
    const GArray *cpus = process->launch.cpus;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (setpgid(0, process->guard) != 0 || getppid() != process->parent)
        _exit(127);
    signal(SIGTTOU, SIG_IGN); /* the group is in the terminal's background, and may still print */
    sigprocmask(SIG_SETMASK, &usual_mask, NULL);
    if (cpus && cpus->len) {
        cpu_set_t set;
        CPU_ZERO(&set);
        for (unsigned i = 0; i < cpus->len; i++)
            CPU_SET(g_array_index(cpus, unsigned, i), &set);
        sched_setaffinity(0, sizeof set, &set);
    }
    if (process->launch.before_exec)
        process->launch.before_exec(process->launch.data);
}

static void process_free(struct process *process) {
    if (process->guard > 0) {
        kill(-process->guard, SIGKILL);
        kill(process->guard, SIGKILL);
        waitpid(process->guard, NULL, 0);
    }
    close(process->lifeline);
    close(process->adopted);
    for (int i = 0; i < STREAMS; i++)
        close(process->streams[i]);
    g_free(process);
    if (--live_processes == 0)
        sigprocmask(SIG_SETMASK, &usual_mask, NULL);
}

static bool spawn(struct process *process, GError **error) {
    const struct launch *launch = &process->launch;
    const int *streams = process->streams, channel_fd = LAUNCH_CHANNEL_FD;
    if (MIN(streams[OUTPUT], MIN(streams[ERRORS], streams[CHANNEL])) < 0 ||
        (!launch->query && !start_guard(process)))
        return fail_run(error, "cannot start %s: %s", launch->argv[0], g_strerror(errno));
    g_autoptr(GError) cause = NULL;
    process->start_ns = launch_now_ns();
    return g_spawn_async_with_pipes_and_fds(
               launch->folder, launch->argv, launch->envp,
               G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDIN_FROM_DEV_NULL |
                   (launch->query ? G_SPAWN_LEAVE_DESCRIPTORS_OPEN : 0),
               launch->query ? NULL : set_up_child, process, -1,
               launch->show_output ? STDERR_FILENO : streams[OUTPUT],
               launch->show_output ? -1 : streams[ERRORS], &streams[CHANNEL], &channel_fd,
               launch->channel, &process->pid, NULL, NULL, NULL, &cause) ||
           fail_input(error, "%s", cause->message);
}

static struct process *process_new(const struct launch *launch) {
    struct process *process = g_new(struct process, 1);
    *process =
        (struct process){.launch = *launch, .parent = getpid(), .lifeline = -1, .adopted = -1};
    for (int i = 0; i < STREAMS; i++)
        process->streams[i] = memfd_create("gclab", MFD_CLOEXEC);
    hold_signals();
    return process;
}

struct process *process_start(const struct launch *launch, GError **error) {
    struct process *process = process_new(launch);
    if (spawn(process, error))
        return process;
    process_free(process);
    return NULL;
}

struct process *process_adopt(int pid, GError **error) {
    struct process *process = process_new(&(struct launch){0});
    process->pid = pid;
    process->adopted = (int)syscall(SYS_pidfd_open, pid, 0);
    if (process->adopted >= 0)
        return process;
    (void)fail_input(error, "cannot watch process %d: %s", pid, g_strerror(errno));
    process_free(process);
    return NULL;
}

int process_id(const struct process *process) {
    return process->pid;
}

uint64_t process_start_ns(const struct process *process) {
    return process->start_ns;
}

static bool reap(struct process *process, int flags) {
    if (process->adopted >= 0)
        return poll(&(struct pollfd){.fd = process->adopted, .events = POLLIN}, 1, 0) > 0;
    int status = 0;
    struct outcome *outcome = &process->outcome;
    if (process->ended || wait4(process->pid, &status, flags, &outcome->usage) == 0)
        return process->ended;
    outcome->elapsed_ns = launch_now_ns() - process->start_ns;
    outcome->end = WIFEXITED(status) ? PROCESS_EXITED : PROCESS_SIGNALLED;
    outcome->code = WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status);
    process->ended = true;
    return true;
}

static void stop(struct process *process, enum process_end end) {
    kill(process->pid, SIGKILL);
    reap(process, 0);
    process->outcome.end = end;
}

static uint64_t resident_bytes(const struct process *process) {
    g_autofree char *path = g_strdup_printf("/proc/%d/statm", process->pid), *text = NULL;
    const char *second = g_file_get_contents(path, &text, NULL, NULL) ? strchr(text, ' ') : NULL;
    uint64_t own = second ? g_ascii_strtoull(second, NULL, 10) * getpagesize() : 0;
    gsize *descendant = process->launch.descendant_bytes;
    return MAX(own, descendant ? (gsize)g_atomic_pointer_get(descendant) : 0);
}

static off_t size_of(int stream) {
    struct stat file;
    return fstat(stream, &file) == 0 ? file.st_size : 0;
}

static void free_middle(int stream) {
    off_t middle = size_of(stream) - 2 * KEPT_BYTES;
    if (middle > 0)
        fallocate(stream, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, KEPT_BYTES, middle);
}

/* Whatever is kept of its output is in memory too, so a runaway meets the limit. */
static uint64_t memory_bytes(const struct process *process) {
    uint64_t bytes = resident_bytes(process);
    for (int i = 0; i < STREAMS && !process->launch.abridge_output; i++)
        bytes += size_of(process->streams[i]);
    return bytes;
}

bool process_wait(struct process *process, uint64_t nanoseconds) {
    const struct launch *launch = &process->launch;
    uint64_t began = launch_now_ns();
    while (!reap(process, WNOHANG) && !interruption) {
        uint64_t now = launch_now_ns(), waited = now - began;
        if (launch->abridge_output) {
            free_middle(process->streams[OUTPUT]);
            free_middle(process->streams[ERRORS]);
        }
        if (launch->timeout_ns && now - process->start_ns >= launch->timeout_ns) {
            stop(process, PROCESS_TIMED_OUT);
        } else if (launch->memory_limit && memory_bytes(process) > launch->memory_limit) {
            stop(process, PROCESS_OUT_OF_MEMORY);
        } else if (waited >= nanoseconds) {
            return false;
        } else {
            struct timespec nap = {.tv_nsec = (long)MIN(LOOK_EVERY_NS, nanoseconds - waited)};
            int taken = sigtimedwait(&awaited, NULL, &nap);
            if (taken > 0 && taken != SIGCHLD)
                interruption = taken;
            /* Not when the process has ended, since that would count as its time. */
            if (taken < 0 && look_while_waiting)
                look_while_waiting(look_data);
        }
    }
    return true;
}

static GBytes *contents(int fd) {
    g_autoptr(GMappedFile) file = g_mapped_file_new_from_fd(fd, false, NULL);
    return file ? g_mapped_file_get_bytes(file) : g_bytes_new(NULL, 0);
}

static GBytes *output_of(const struct process *process, int stream) {
    g_autoptr(GBytes) whole = contents(process->streams[stream]);
    size_t size;
    const char *data = g_bytes_get_data(whole, &size);
    if (!process->launch.abridge_output || size <= 2 * KEPT_BYTES)
        return g_steal_pointer(&whole);
    GString *kept = g_string_new_len(data, KEPT_BYTES);
    g_string_append_printf(kept, "\n[gclab left out %zu bytes]\n", size - 2 * KEPT_BYTES);
    return g_string_free_to_bytes(g_string_append_len(kept, data + size - KEPT_BYTES, KEPT_BYTES));
}

/* A process that has ended but was not waited for has no program any more. */
static bool group_has_others(const struct process *process) {
    g_autoptr(GDir) all = g_dir_open("/proc", 0, NULL);
    for (const char *name; all && (name = g_dir_read_name(all));) {
        pid_t pid = (pid_t)g_ascii_strtoll(name, NULL, 10);
        if (pid <= 0 || pid == process->guard || getpgid(pid) != process->guard)
            continue;
        g_autofree char *program = g_strdup_printf("/proc/%d/exe", pid);
        if (access(program, F_OK) == 0)
            return true;
    }
    return false;
}

bool process_wait_for_group(struct process *process, uint64_t nanoseconds) {
    uint64_t began = launch_now_ns();
    if (!process_wait(process, nanoseconds))
        return false;
    while (!interruption && group_has_others(process)) {
        if (launch_now_ns() - began >= nanoseconds)
            return false;
        g_usleep(GROUP_LOOK_US);
    }
    return true;
}

/* The guard was forked with these signals blocked or ignored, so it lives on. */
void process_signal_group(const struct process *process, int number) {
    kill(-process->guard, number);
}

bool process_finish(struct process *process, struct outcome *outcome, GError **error) {
    if (process->adopted < 0 && !reap(process, WNOHANG))
        stop(process, PROCESS_SIGNALLED);
    *outcome = process->outcome;
    outcome->left_others = process->launch.descendant_bytes && group_has_others(process);
    outcome->output = output_of(process, OUTPUT);
    outcome->errors = output_of(process, ERRORS);
    outcome->channel = contents(process->streams[CHANNEL]);
    process_free(process);
    return !interruption || fail_with(error, ERROR_INTERRUPTED, "interrupted");
}

bool launch_run(const struct launch *launch, struct outcome *outcome, GError **error) {
    struct process *process = process_start(launch, error);
    if (!process)
        return false;
    if (launch->meanwhile)
        launch->meanwhile(launch->data);
    process_wait(process, WAIT_FOREVER);
    return process_finish(process, outcome, error);
}
