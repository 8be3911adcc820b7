#include "tests/support/kill_trials.h"

#include "shared/base/path.h"
#include "tests/support/check.h"
#include "tests/support/process.h"

#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/ptrace.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SAVES = 2, MAX_TRIALS = 1000, TIMEOUT_SECONDS = 60, SYSTEM_CALL_STOP = SIGTRAP | 0x80 };

static const uint64_t FILE_CALLS[] = {
    SYS_write,     SYS_pwrite64, SYS_writev,   SYS_fsync,   SYS_fdatasync, SYS_ftruncate,
    SYS_renameat2, SYS_linkat,   SYS_unlinkat, SYS_mkdirat, SYS_renameat,
#ifdef SYS_rename
    SYS_rename,    SYS_link,     SYS_unlink,   SYS_mkdir,
#endif
};

static bool is_about_to_change_a_file(pid_t thread) {
    struct __ptrace_syscall_info call = {0};
    if (ptrace(PTRACE_GET_SYSCALL_INFO, thread, sizeof call, &call) <= 0 ||
        call.op != PTRACE_SYSCALL_INFO_ENTRY) {
        return false;
    }
    for (int32_t i = 0; i < COUNT_OF(FILE_CALLS); i++) {
        if (call.entry.nr == FILE_CALLS[i]) {
            return true;
        }
    }
    return call.entry.nr == SYS_openat && (call.entry.args[2] & (O_CREAT | O_TRUNC)) != 0;
}

static _Noreturn void save_in_child(const KillTrials *trials, const char *folder,
                                    atomic_int *acknowledged) {
    alarm(TIMEOUT_SECONDS);
    if (setpgid(0, 0) != 0 || ptrace(PTRACE_TRACEME, 0, NULL, NULL) != 0) {
        _exit(EXIT_FAILED);
    }
    raise(SIGSTOP);
    for (int32_t number = 1; number <= SAVES; number++) {
        if (!trials->save(folder, number, trials->context)) {
            _exit(EXIT_FAILED);
        }
        *acknowledged = number;
    }
    _exit(EXIT_DONE);
}

// Lets the child make that many calls. Returns whether it had to be killed.
static bool trace_and_kill(pid_t child, int32_t calls) {
    int status = 0;
    require(waitpid(child, &status, 0) == child && WIFSTOPPED(status));
    const long options = PTRACE_O_TRACESYSGOOD | PTRACE_O_TRACECLONE | PTRACE_O_EXITKILL;
    require(ptrace(PTRACE_SETOPTIONS, child, NULL, options) == 0);
    ptrace(PTRACE_SYSCALL, child, NULL, NULL);
    for (;;) {
        const pid_t thread = waitpid(-child, &status, __WALL);
        require(thread > 0);
        if (WIFSTOPPED(status)) {
            const long signal = WSTOPSIG(status);
            if (signal == SYSTEM_CALL_STOP && is_about_to_change_a_file(thread) && calls-- == 0) {
                kill(child, SIGKILL);
            }
            const bool from_tracing =
                signal == SYSTEM_CALL_STOP || signal == SIGTRAP || signal == SIGSTOP;
            ptrace(PTRACE_SYSCALL, thread, NULL, from_tracing ? 0 : signal);
        } else if (thread == child) {
            require(calls < 0 || (WIFEXITED(status) && WEXITSTATUS(status) == EXIT_DONE));
            return calls < 0;
        }
    }
}

void kill_trials_run(const KillTrials *trials) {
    atomic_int *acknowledged =
        mmap(NULL, sizeof *acknowledged, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    require(acknowledged != MAP_FAILED);
    int32_t kills = 0;
    for (bool killed = true; killed; kills += killed) {
        require(kills < MAX_TRIALS);
        char folder[PATH_SIZE];
        snprintf(folder, sizeof folder, "%s", scratch_path("killed-XXXXXX"));
        require(mkdtemp(folder) != NULL);
        *acknowledged = 0;
        fflush(NULL);
        const pid_t child = fork();
        require(child >= 0);
        if (child == 0) {
            save_in_child(trials, folder, acknowledged);
        }
        killed = trace_and_kill(child, kills);
        trials->check(folder, *acknowledged, trials->context);
    }
    assert_int_equal(*acknowledged, SAVES);
    assert_true(kills >= SAVES);
    munmap(acknowledged, sizeof *acknowledged);
}
