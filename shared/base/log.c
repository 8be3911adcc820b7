#include "base/log.h"

#include "base/text.h"

#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

static _Atomic LogLevel threshold = LOG_INFO;

static const struct {
    const char *label, *colour;
} LEVELS[] = {
    [LOG_INFO] = {"info ", "\033[32m"},
    [LOG_WARNING] = {"warn ", "\033[33m"},
    [LOG_ERROR] = {"error", "\033[1;31m"},
};

static bool wants_colour(void) {
    const char *no_colour = getenv("NO_COLOR");
    return isatty(STDERR_FILENO) && (no_colour == NULL || no_colour[0] == '\0');
}

void log_set_level(LogLevel level) {
    threshold = level;
}

void log_write(LogLevel level, const char *format, ...) {
    if (level < threshold) {
        return;
    }
    char raw[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(raw, sizeof raw, format, arguments);
    va_end(arguments);
    char line[sizeof raw];
    text_copy(line, sizeof line, raw);

    char stamp[16];
    const time_t now = time(NULL);
    struct tm local;
    strftime(stamp, sizeof stamp, "%H:%M:%S", localtime_r(&now, &local));

    if (wants_colour()) {
        fprintf(stderr, "\033[2m%s\033[0m %s%s\033[0m %s\n", stamp, LEVELS[level].colour,
                LEVELS[level].label, line);
    } else {
        fprintf(stderr, "%s %s %s\n", stamp, LEVELS[level].label, line);
    }
}
