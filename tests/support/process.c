#include "tests/support/process.h"

#include "shared/base/clock.h"
#include "shared/base/file.h"
#include "shared/base/file_write.h"
#include "shared/base/memory.h"
#include "tests/support/check.h"

#include <fcntl.h>
#include <ftw.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { MAX_ARGUMENTS = 64, MAX_OUTPUT = 64 << 20 };

static const Seconds TIMEOUT = 60; // far beyond what anything takes, even on a busy machine

typedef struct {
    const char *path;
    Bytes bytes;
} Capture;

struct Process {
    pid_t id;
    bool ended;
    int status;
    int input[2]; // a pipe
    Capture output, log;
};

static struct {
    char folder[64];
    LIST(char *) paths;
} scratch;

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

static void remove_scratch(void) {
    nftw(scratch.folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    for (int32_t i = 0; i < scratch.paths.count; i++) {
        free(scratch.paths.items[i]);
    }
    free(scratch.paths.items);
}

const char *scratch_path(const char *name) {
    if (scratch.folder[0] == '\0') {
        snprintf(scratch.folder, sizeof scratch.folder, "/tmp/hookline-test-XXXXXX");
        require(mkdtemp(scratch.folder) != NULL);
        atexit(remove_scratch);
    }
    char *path = NULL;
    require(asprintf(&path, "%s/%s", scratch.folder, name) > 0);
    *LIST_ADD(scratch.paths) = path;
    return path;
}

const char *scratch_file(const char *name, const char *text) {
    const char *path = scratch_path(name);
    Error error;
    require(file_write(path, text, strlen(text), &error));
    return path;
}

static Capture capture_begin(void) {
    char name[32];
    snprintf(name, sizeof name, "capture-%d", scratch.paths.count);
    return (Capture){.path = scratch_file(name, "")};
}

static const char *capture_read(Capture *capture) {
    Error error;
    free(capture->bytes.data);
    require(file_read(capture->path, MAX_OUTPUT, &capture->bytes, &error));
    return (const char *)capture->bytes.data;
}

static _Noreturn void exec_child(const Process *process, const char *const *arguments) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setenv("XDG_DATA_HOME", scratch.folder, 1);
    dup2(process->input[0], STDIN_FILENO);
    dup2(open(process->output.path, O_WRONLY | O_APPEND | O_CLOEXEC), STDOUT_FILENO);
    dup2(open(process->log.path, O_WRONLY | O_APPEND | O_CLOEXEC), STDERR_FILENO);
    char *copies[MAX_ARGUMENTS] = {NULL};
    for (int32_t i = 0; arguments[i] != NULL && i < MAX_ARGUMENTS - 1; i++) {
        copies[i] = strdup(arguments[i]);
    }
    execvp(arguments[0], copies);
    perror(arguments[0]);
    _exit(127);
}

Process *process_start(const char *const *arguments) {
    require(arguments[0] != NULL);
    Process *process = NEW(Process);
    process->output = capture_begin();
    process->log = capture_begin();
    require(pipe2(process->input, O_CLOEXEC) == 0);
    process->id = fork();
    require(process->id >= 0);
    if (process->id == 0) {
        exec_child(process, arguments);
    }
    return process;
}

void process_destroy(Process *process) {
    if (process_is_running(process)) {
        process_signal(process, SIGKILL);
        waitpid(process->id, NULL, 0);
    }
    close(process->input[0]);
    close(process->input[1]);
    free(process->output.bytes.data);
    free(process->log.bytes.data);
    free(process);
}

void process_type(const Process *process, const char *line) {
    require(dprintf(process->input[1], "%s\n", line) > 0);
}

const char *process_output(Process *process) {
    return capture_read(&process->output);
}

const char *process_log(Process *process) {
    return capture_read(&process->log);
}

bool process_is_running(Process *process) {
    process->ended = process->ended || waitpid(process->id, &process->status, WNOHANG) != 0;
    return !process->ended;
}

const char *process_await_log(Process *process, const char *text) {
    const Seconds deadline = clock_now() + TIMEOUT;
    while (strstr(process_log(process), text) == NULL && process_is_running(process) &&
           clock_now() < deadline) {
        clock_sleep_until(clock_now() + 0.01);
    }
    const char *log = process_log(process);
    assert_contains(log, text);
    return strstr(log, text);
}

void process_signal(const Process *process, int signal) {
    require(!process->ended);
    kill(process->id, signal);
}

Seconds process_cpu_time(const Process *process) {
    clockid_t clock = 0;
    struct timespec used = {0};
    require(clock_getcpuclockid(process->id, &clock) == 0 && clock_gettime(clock, &used) == 0);
    return (double)used.tv_sec + (double)used.tv_nsec / 1e9;
}

int64_t process_peak_memory(const Process *process) {
    char line[256];
    snprintf(line, sizeof line, "/proc/%d/status", (int)process->id);
    FILE *status = fopen(line, "r");
    require(status != NULL);
    int64_t kilobytes = 0;
    while (fgets(line, sizeof line, status) != NULL) {
        kilobytes = strncmp(line, "VmHWM:", 6) == 0 ? strtoll(line + 6, NULL, 10) : kilobytes;
    }
    fclose(status);
    return kilobytes * 1024;
}

int process_await_exit(Process *process) {
    const Seconds deadline = clock_now() + TIMEOUT;
    while (process_is_running(process)) {
        require(clock_now() < deadline);
        clock_sleep_until(clock_now() + 0.01);
    }
    return WIFEXITED(process->status) ? WEXITSTATUS(process->status)
                                      : 128 + WTERMSIG(process->status);
}

char *process_run(const char *const *arguments) {
    Process *process = process_start(arguments);
    const int code = process_await_exit(process);
    if (code != 0) {
        print_error("%s: %s", arguments[0], process_log(process));
    }
    require(code == 0);
    char *output = strdup(process_output(process));
    process_destroy(process);
    return output;
}

Process *listener_start(const char *path, char address[32], const char *const *flags) {
    const char *arguments[MAX_ARGUMENTS] = {path, "--bind",     "127.0.0.1", "--port",
                                            "0",  "--duration", "240"};
    for (int32_t count = 7; *flags != NULL; count++) {
        require(count < MAX_ARGUMENTS - 1);
        arguments[count] = *flags++;
    }
    Process *server = process_start(arguments);
    require(sscanf(process_await_log(server, "listening on "), "listening on %31s", address) == 1);
    return server;
}

const char *own_loopback_host(void) {
    static char host[24];
    const int id = getpid();
    snprintf(host, sizeof host, "127.%d.%d.%d", 64 + id / 65536, id / 256 % 256, id % 256);
    return host;
}
