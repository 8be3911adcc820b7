#include "shared/base/child_process.h"

#include "shared/base/clock.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

static const Seconds POLL_INTERVAL = 0.002;
static const Seconds LONGEST_WAIT = 60; // for a child that is blocked, and so uses no CPU time

static size_t address_space_in_use(void) {
    char text[64] = "";
    const int file = open("/proc/self/statm", O_RDONLY | O_CLOEXEC);
    const bool is_read = file >= 0 && read(file, text, sizeof text - 1) > 0;
    close(file);
    return is_read ? strtoul(text, NULL, 10) * (size_t)sysconf(_SC_PAGESIZE) : 0;
}

static _Noreturn void be_child(const ChildProcess *child, void *result) {
    // A fault then ends the process, whatever handler the parent has.
    sigset_t blocked;
    sigfillset(&blocked);
    sigdelset(&blocked, SIGPROF);
    sigprocmask(SIG_SETMASK, &blocked, NULL);
    signal(SIGPROF, SIG_DFL);

    const size_t in_use = address_space_in_use();
    if (in_use > 0) {
        const rlim_t most = in_use + child->max_memory;
        setrlimit(RLIMIT_AS, &(struct rlimit){most, most});
    }
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    const int64_t microseconds = (int64_t)ceil(child->cpu_time * 1e6);
    setitimer(ITIMER_PROF,
              &(struct itimerval){.it_value = {microseconds / 1000000, microseconds % 1000000}},
              NULL);
    child->run(child->context, result);
    _exit(0);
}

static Seconds seconds_of(struct timeval time) {
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

static bool wait_for(ChildProcess *child, pid_t id, Error *error) {
    const Seconds deadline = clock_now() + LONGEST_WAIT;
    int status = 0;
    struct rusage used = {0};
    pid_t ended = 0;
    while ((ended = wait4(id, &status, WNOHANG, &used)) == 0) {
        if (clock_now() > deadline || (child->cancelled != NULL && *child->cancelled)) {
            kill(id, SIGKILL);
        }
        clock_sleep_until(clock_now() + POLL_INTERVAL);
    }
    child->cpu_time -= seconds_of(used.ru_utime) + seconds_of(used.ru_stime);
    if (ended < 0) {
        // SIGCHLD is being ignored, so the child has ended and its status is lost.
        return true;
    }
    if (WIFSIGNALED(status) && (WTERMSIG(status) == SIGPROF || WTERMSIG(status) == SIGKILL)) {
        return FAIL(error, "it took too long");
    }
    return (WIFEXITED(status) && WEXITSTATUS(status) == 0) ||
           FAIL(error, "it crashed or ran out of memory");
}

void *child_process_run(ChildProcess *child, Error *error) {
    if (child->cpu_time <= 0) {
        error_set(error, "it took too long");
        return NULL;
    }
    void *result =
        mmap(NULL, child->result_size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    const pid_t id = result != MAP_FAILED ? fork() : -1;
    if (id == 0) {
        be_child(child, result);
    }
    if (id > 0 ? wait_for(child, id, error)
               : FAIL(error, "cannot start a process: %s", strerror(errno))) {
        return result;
    }
    child_process_free_result(child, result != MAP_FAILED ? result : NULL);
    return NULL;
}

void child_process_free_result(const ChildProcess *child, void *result) {
    if (result != NULL) {
        munmap(result, child->result_size);
    }
}
