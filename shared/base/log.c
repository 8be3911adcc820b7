#include "base/log.h"

#include "base/text.h"

#include <cJSON.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

static struct {
    _Atomic LogLevel threshold;
    atomic_bool json;
    pthread_mutex_t lock; // guards the rest
    int64_t written;
    LogLine kept[LOG_KEPT_LINES];
} the_log = {.lock = PTHREAD_MUTEX_INITIALIZER};

static const struct {
    const char *label, *colour;
} LEVELS[] = {
    [LOG_INFO] = {"info", "\033[32m"},
    [LOG_WARNING] = {"warn", "\033[33m"},
    [LOG_ERROR] = {"error", "\033[1;31m"},
};

void log_set_level(LogLevel level) {
    the_log.threshold = level;
}

void log_set_json(bool json) {
    the_log.json = json;
}

static bool wants_colour(void) {
    const char *no_colour = getenv("NO_COLOR");
    return isatty(STDERR_FILENO) && (no_colour == NULL || no_colour[0] == '\0');
}

static void print_plain(LogLevel level, const char *line, time_t now) {
    char stamp[16];
    struct tm local;
    strftime(stamp, sizeof stamp, "%H:%M:%S", localtime_r(&now, &local));
    if (wants_colour()) {
        fprintf(stderr, "\033[2m%s\033[0m %s%-5s\033[0m %s\n", stamp, LEVELS[level].colour,
                LEVELS[level].label, line);
    } else {
        fprintf(stderr, "%s %-5s %s\n", stamp, LEVELS[level].label, line);
    }
}

static void print_json(LogLevel level, const char *line, time_t now) {
    char stamp[32];
    struct tm utc;
    strftime(stamp, sizeof stamp, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&now, &utc));
    cJSON *message = cJSON_CreateStringReference(line);
    char *quoted = cJSON_PrintUnformatted(message);
    fprintf(stderr, "{\"time\":\"%s\",\"level\":\"%s\",\"message\":%s}\n", stamp,
            LEVELS[level].label, quoted != NULL ? quoted : "null");
    cJSON_free(quoted);
    cJSON_Delete(message);
}

void log_write(LogLevel level, const char *format, ...) {
    if (level < the_log.threshold) {
        return;
    }
    char raw[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(raw, sizeof raw, format, arguments);
    va_end(arguments);
    char line[sizeof raw];
    text_copy(line, sizeof line, raw);
    (the_log.json ? print_json : print_plain)(level, line, time(NULL));

    pthread_mutex_lock(&the_log.lock);
    LogLine *kept = &the_log.kept[the_log.written++ % LOG_KEPT_LINES];
    kept->level = level;
    text_copy(kept->text, sizeof kept->text, line);
    pthread_mutex_unlock(&the_log.lock);
}

int32_t log_recent(LogLine *lines, int32_t most) {
    pthread_mutex_lock(&the_log.lock);
    const int32_t count = (int32_t)MIN(the_log.written, MIN(most, LOG_KEPT_LINES));
    for (int32_t i = 0; i < count; i++) {
        lines[i] = the_log.kept[(the_log.written - count + i) % LOG_KEPT_LINES];
    }
    pthread_mutex_unlock(&the_log.lock);
    return count;
}
