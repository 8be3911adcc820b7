#include "shared/base/standard_streams.h"

#include "shared/base/log.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

void standard_streams_reserve(void) {
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        if (fcntl(stream, F_GETFD) < 0) {
            open("/dev/null", O_RDONLY); // so that writing to it still fails
        }
    }
}

ExitCode standard_streams_finish(ExitCode code) {
    const bool flushed = fflush(stdout) == 0;
    if (flushed && !ferror(stdout)) {
        return code;
    }
    log_error("cannot write to standard output: %s", strerror(flushed ? EIO : errno));
    return EXIT_FAILED;
}

// A background job that read its terminal would be stopped.
static bool is_ours_to_read(void) {
    const pid_t foreground = tcgetpgrp(STDIN_FILENO);
    return foreground < 0 || foreground == getpgrp();
}

static void take_in(StdinReader *terminal) {
    struct pollfd wait = {.fd = STDIN_FILENO, .events = POLLIN};
    if (terminal->closed || poll(&wait, 1, 0) <= 0 || !is_ours_to_read()) {
        return;
    }
    if (terminal->used == sizeof terminal->buffer - 1) {
        terminal->overlong = true;
        terminal->used = 0;
    }
    const ssize_t got = read(STDIN_FILENO, terminal->buffer + terminal->used,
                             sizeof terminal->buffer - 1 - terminal->used);
    terminal->used += (size_t)MAX(got, 0);
    terminal->closed = got == 0 || (got < 0 && errno != EINTR && errno != EAGAIN);
    if (terminal->closed && terminal->used > 0) {
        terminal->buffer[terminal->used++] = '\n';
    }
}

bool stdin_reader_read_line(StdinReader *terminal, char line[STDIN_LINE_SIZE]) {
    if (memchr(terminal->buffer, '\n', terminal->used) == NULL) {
        take_in(terminal);
    }
    const char *end = memchr(terminal->buffer, '\n', terminal->used);
    if (end == NULL) {
        return false;
    }
    const size_t length = (size_t)(end - terminal->buffer);
    memcpy(line, terminal->buffer, length);
    line[length > 0 && end[-1] == '\r' ? length - 1 : length] = '\0';
    terminal->used -= length + 1;
    memmove(terminal->buffer, end + 1, terminal->used);
    if (terminal->overlong) {
        terminal->overlong = false;
        log_warning("a line of over %d bytes was skipped", STDIN_LINE_SIZE - 2);
        return false;
    }
    return true;
}
