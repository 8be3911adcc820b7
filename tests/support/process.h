// Child processes for tests. Every wait has a timeout, and a child is killed when the test ends.
// Its data folder is, by default, "hookline" under scratch_path.
#pragma once

#include "shared/base/common.h"

typedef struct Process Process;

// Takes the program, found on PATH, and its arguments.
#define PROCESS_START(...) process_start((const char *const[]){__VA_ARGS__, NULL})
Process *process_start(const char *const *arguments);

// Kills it if it still runs.
void process_destroy(Process *process);

// Writes a line to its standard input.
void process_type(const Process *process, const char *line);

// What it has written so far to standard output and standard error. Valid until the next call.
const char *process_output(Process *process);
const char *process_log(Process *process);

// Waits until the log holds `text`, and returns the log from there. Fails the test if it never
// does.
const char *process_await_log(Process *process, const char *text);

void process_signal(const Process *process, int signal);
bool process_is_running(Process *process);

// The processor time of all its threads so far. It must be running.
Seconds process_cpu_time(const Process *process);

// The most memory that it has had resident, in bytes. Likewise.
int64_t process_peak_memory(const Process *process);

// Its exit code, or 128 + the signal that ended it. Fails the test if it hangs.
int process_await_exit(Process *process);

// Runs a program to its end, and returns its standard output; release it with free(). Fails the
// test unless it exits with 0.
#define PROCESS_RUN(...) process_run((const char *const[]){__VA_ARGS__, NULL})
char *process_run(const char *const *arguments);

// Starts hookline-server, or another program that listens, on a free loopback port, and writes
// "127.0.0.1:PORT" to `address`.
#define SERVER_START(address, ...) LISTENER_START("hookline-server", address, __VA_ARGS__)
#define LISTENER_START(program, address, ...)                                                      \
    listener_start(BIN_DIR "/" program, address, (const char *const[]){__VA_ARGS__, NULL})
Process *listener_start(const char *path, char address[32], const char *const *flags);

// A loopback address that no other running test has, for those that need fixed ports.
const char *own_loopback_host(void);

// A path in this test program's temporary folder, which is removed at exit. The string is valid
// until then.
const char *scratch_path(const char *name);

// Writes such a file, and returns its path.
const char *scratch_file(const char *name, const char *text);
