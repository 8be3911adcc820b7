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
            open("/dev/null", O_RDONLY); // read-only, so that writing to it still fails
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

// A background job that reads its terminal is stopped with SIGTTIN.
static bool is_in_foreground(void) {
    const pid_t foreground = tcgetpgrp(STDIN_FILENO);
    return foreground < 0 || foreground == getpgrp();
}

static void fill_buffer(StdinReader *reader) {
    struct pollfd wait = {.fd = STDIN_FILENO, .events = POLLIN};
    if (reader->closed || poll(&wait, 1, 0) <= 0 || !is_in_foreground()) {
        return;
    }
    if (reader->used == sizeof reader->buffer - 1) {
        reader->overlong = true;
        reader->used = 0;
    }
    const ssize_t got =
        read(STDIN_FILENO, reader->buffer + reader->used, sizeof reader->buffer - 1 - reader->used);
    reader->used += (size_t)MAX(got, 0);
    reader->closed = got == 0 || (got < 0 && errno != EINTR && errno != EAGAIN);
    if (reader->closed && reader->used > 0) {
        reader->buffer[reader->used++] = '\n';
    }
}

bool stdin_reader_read_line(StdinReader *reader, char line[STDIN_LINE_SIZE]) {
    if (memchr(reader->buffer, '\n', reader->used) == NULL) {
        fill_buffer(reader);
    }
    const char *end = memchr(reader->buffer, '\n', reader->used);
    if (end == NULL) {
        return false;
    }
    const size_t length = (size_t)(end - reader->buffer);
    memcpy(line, reader->buffer, length);
    line[length > 0 && end[-1] == '\r' ? length - 1 : length] = '\0';
    reader->used -= length + 1;
    memmove(reader->buffer, end + 1, reader->used);
    if (reader->overlong) {
        reader->overlong = false;
        log_warning("a line of over %d bytes was skipped", STDIN_LINE_SIZE - 2);
        return false;
    }
    return true;
}
