#include "tests/play/network_namespace.h"

#include "tests/support/check.h"
#include "tests/support/process.h"

#include <fcntl.h>
#include <sched.h>
#include <stdio.h>
#include <unistd.h>

bool script_run(const char *format, ...) {
    char script[2048] = "PATH=$PATH:/usr/sbin:/sbin; ";
    char *end = script + sizeof "PATH=$PATH:/usr/sbin:/sbin; " - 1;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(end, (size_t)(script + sizeof script - end), format, arguments);
    va_end(arguments);
    Process *shell = PROCESS_START("sh", "-ec", script);
    const bool done = process_await_exit(shell) == 0;
    fputs(process_log(shell), stderr);
    process_destroy(shell);
    return done;
}

static bool write_setting(const char *path, const char *text) {
    FILE *file = fopen(path, "w");
    const bool written = file != NULL && fputs(text, file) >= 0;
    return file != NULL && fclose(file) == 0 && written;
}

static bool enter_new_network(void) {
    return unshare(CLONE_NEWNET) == 0 && script_run("ip link set lo up");
}

bool namespaces_begin(void) {
    char users[32];
    char groups[32];
    snprintf(users, sizeof users, "0 %u 1", geteuid());
    snprintf(groups, sizeof groups, "0 %u 1", getegid());
    return unshare(CLONE_NEWUSER) == 0 && write_setting("/proc/self/setgroups", "deny") &&
           write_setting("/proc/self/uid_map", users) &&
           write_setting("/proc/self/gid_map", groups) && enter_new_network();
}

int namespace_create(void) {
    require(enter_new_network());
    return open("/proc/thread-self/ns/net", O_RDONLY);
}

void namespace_enter(int space) {
    require(setns(space, CLONE_NEWNET) == 0);
}
