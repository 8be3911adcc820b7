#include "shared/base/subprocess.h"

#include "shared/base/clock.h"
#include "shared/base/memory.h"
#include "shared/base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { CLOSED = -1, INPUT_PIPE_BYTES = 1 << 20, POLL_MILLISECONDS = 2 };

struct Subprocess {
    pid_t id; // also of its process group
    SubprocessMode mode;
    char name[64];
    int input, errors; // our ends of the pipes
    char messages[512];
    size_t message_size;
};

static void close_end(int *end) {
    if (*end != CLOSED) {
        close(*end);
    }
    *end = CLOSED;
}

static void redirect(posix_spawn_file_actions_t *actions, int from, int to) {
    if (from != CLOSED) {
        posix_spawn_file_actions_adddup2(actions, from, to);
    } else {
        posix_spawn_file_actions_addopen(actions, to, "/dev/null", O_RDWR, 0);
    }
}

// Returns 0 or an error number. In a session of its own the program does not get the terminal's
// Ctrl+C, and whatever it starts can be killed with it.
static int spawn(pid_t *id, const char *const *arguments, int input, int errors) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    redirect(&actions, input, STDIN_FILENO);
    redirect(&actions, errors, STDERR_FILENO);
    redirect(&actions, CLOSED, STDOUT_FILENO);
    posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);

    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigset_t signals;
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(&attributes, &signals);
    sigaddset(&signals, SIGPIPE);
    posix_spawnattr_setsigdefault(&attributes, &signals);
    posix_spawnattr_setflags(&attributes,
                             POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);

    // POSIX leaves out the const, but changes nothing.
    char *const *list = NULL;
    memcpy((void *)&list, (const void *)&arguments, sizeof list);
    const int failure = posix_spawnp(id, arguments[0], &actions, &attributes, list, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

Subprocess *subprocess_start(const char *const *arguments, SubprocessMode mode, bool *is_missing,
                             Error *error) {
    // If SIGCHLD was inherited as ignored, the exit status would be lost.
    signal(SIGCHLD, SIG_DFL);
    signal(SIGPIPE, SIG_IGN);
    int input[2] = {CLOSED, CLOSED};
    int errors[2] = {CLOSED, CLOSED};
    pid_t id = 0;
    const bool has_pipes = mode == SUBPROCESS_DETACHED ||
                           (pipe2(input, O_CLOEXEC) == 0 && pipe2(errors, O_CLOEXEC) == 0);
    const int failure = has_pipes ? spawn(&id, arguments, input[0], errors[1]) : errno;
    close_end(&input[0]);
    close_end(&errors[1]);
    *is_missing = failure == ENOENT;
    if (failure != 0) {
        close_end(&input[1]);
        close_end(&errors[0]);
        error_set(error, "cannot start %s: %s", arguments[0],
                  *is_missing ? "it is not installed" : strerror(failure));
        return NULL;
    }
    Subprocess *program = NEW(Subprocess);
    *program = (Subprocess){.id = id, .mode = mode, .input = input[1], .errors = errors[0]};
    text_copy(program->name, sizeof program->name, arguments[0]);
    if (mode == SUBPROCESS_PIPED) {
        fcntl(program->input, F_SETFL, O_NONBLOCK);
        fcntl(program->input, F_SETPIPE_SZ, INPUT_PIPE_BYTES);
        fcntl(program->errors, F_SETFL, O_NONBLOCK);
    }
    return program;
}

void subprocess_destroy(Subprocess *program) {
    if (program == NULL) {
        return;
    }
    if (program->mode == SUBPROCESS_PIPED) {
        kill(-program->id, SIGKILL);
    }
    const int options = program->mode == SUBPROCESS_PIPED ? 0 : WNOHANG;
    while (waitpid(program->id, NULL, options) < 0 && errno == EINTR) {
    }
    close_end(&program->input);
    close_end(&program->errors);
    free(program);
}

// What does not fit is read too, or the program would block on a full pipe.
static void read_messages(Subprocess *program) {
    char text[1 << 16];
    const ssize_t size = program->errors != CLOSED ? read(program->errors, text, sizeof text) : -1;
    if (size == 0) {
        close_end(&program->errors);
    }
    for (ssize_t i = 0; i < size && program->message_size + 1 < sizeof program->messages; i++) {
        program->messages[program->message_size++] = (char)(text[i] == '\n' ? ' ' : text[i]);
    }
}

// Sleeps briefly, or until it has a message or `input` has room.
static void wait_for_pipes(const Subprocess *program, int input) {
    struct pollfd pipes[] = {{.fd = program->errors, .events = POLLIN},
                             {.fd = input, .events = POLLOUT}};
    poll(pipes, COUNT_OF(pipes), POLL_MILLISECONDS);
}

size_t subprocess_write(Subprocess *program, const void *data, size_t size, Seconds deadline) {
    size_t taken = 0;
    while (taken < size && program->input != CLOSED) {
        read_messages(program);
        const ssize_t written = write(program->input, (const uint8_t *)data + taken, size - taken);
        if (written >= 0) {
            taken += (size_t)written;
        } else if (errno != EAGAIN && errno != EINTR) {
            close_end(&program->input);
        } else if (clock_now() < deadline) {
            wait_for_pipes(program, program->input);
        } else {
            break;
        }
    }
    return taken;
}

void subprocess_close_input(Subprocess *program) {
    close_end(&program->input);
}

static void describe_failure(const Subprocess *program, const siginfo_t *end, Error *error) {
    if (end->si_code == CLD_EXITED) {
        error_set(error, "%s failed with exit code %d", program->name, end->si_status);
    } else {
        error_set(error, "%s was ended by signal %d (%s)", program->name, end->si_status,
                  strsignal(end->si_status));
    }
    char messages[sizeof program->messages];
    text_copy(messages, sizeof messages, program->messages);
    text_trim(messages);
    if (messages[0] != '\0') {
        text_append(error->text, sizeof error->text, ": %s", messages);
    }
}

SubprocessStatus subprocess_wait(Subprocess *program, Seconds deadline, Error *error) {
    for (;;) {
        // WNOWAIT keeps its id reserved until subprocess_destroy has killed the group.
        siginfo_t end = {0};
        waitid(P_PID, (id_t)program->id, &end, WEXITED | WNOHANG | WNOWAIT);
        read_messages(program);
        if (end.si_pid != 0 && end.si_code == CLD_EXITED && end.si_status == 0) {
            return SUBPROCESS_SUCCEEDED;
        }
        if (end.si_pid != 0) {
            describe_failure(program, &end, error);
            return SUBPROCESS_FAILED;
        }
        if (clock_now() >= deadline) {
            return SUBPROCESS_RUNNING;
        }
        wait_for_pipes(program, CLOSED);
    }
}
