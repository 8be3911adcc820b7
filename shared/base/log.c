#include "shared/base/log.h"

#include "shared/base/clock.h"
#include "shared/base/os/descriptor.h"
#include "shared/base/text.h"
#include "shared/base/thread.h"

#include <cJSON.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum {
    MESSAGE_SIZE = 2048,
    LINE_SIZE = 2 * MESSAGE_SIZE + 128, // JSON may escape every byte
    QUEUE_SIZE = 1 << 20,
    MAX_WRITE_SIZE = 4096,
};

static const Seconds FLUSH_TIMEOUT = 1; // without progress

static struct {
    _Atomic LogLevel threshold;
    atomic_bool json;
    pthread_mutex_t lock; // guards the rest
    int64_t written;
    LogLine kept[LOG_KEPT_LINES];
    Error alerts[LOG_MAX_ALERTS]; // a ring buffer
    int64_t alerts_added, alerts_taken;

    Thread *thread; // NULL: the caller writes the line itself
    pthread_cond_t has_lines;
    char *queue;       // a ring buffer, which starts again whenever it is empty
    size_t start, end; // in bytes queued since then
    int64_t dropped;   // lines dropped and not yet reported
} the_log = {.lock = PTHREAD_MUTEX_INITIALIZER, .has_lines = PTHREAD_COND_INITIALIZER};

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

static void format_plain(char out[LINE_SIZE], LogLevel level, const char *line, time_t now) {
    char stamp[16];
    struct tm local;
    strftime(stamp, sizeof stamp, "%H:%M:%S", localtime_r(&now, &local));
    if (wants_colour()) {
        snprintf(out, LINE_SIZE, "\033[2m%s\033[0m %s%-5s\033[0m %s\n", stamp, LEVELS[level].colour,
                 LEVELS[level].label, line);
    } else {
        snprintf(out, LINE_SIZE, "%s %-5s %s\n", stamp, LEVELS[level].label, line);
    }
}

static void format_json(char out[LINE_SIZE], LogLevel level, const char *line, time_t now) {
    char stamp[32];
    struct tm utc;
    strftime(stamp, sizeof stamp, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&now, &utc));
    cJSON *message = cJSON_CreateStringReference(line);
    char *quoted = cJSON_PrintUnformatted(message);
    snprintf(out, LINE_SIZE, "{\"time\":\"%s\",\"level\":\"%s\",\"message\":%s}\n", stamp,
             LEVELS[level].label, quoted != NULL ? quoted : "null");
    cJSON_free(quoted);
    cJSON_Delete(message);
}

static void format_line(char out[LINE_SIZE], LogLevel level, const char *message) {
    (the_log.json ? format_json : format_plain)(out, level, message, time(NULL));
}

static bool enqueue(const char *line) {
    if (the_log.end - the_log.start + strlen(line) > QUEUE_SIZE) {
        return false;
    }
    for (const char *byte = line; *byte != '\0'; byte++) {
        the_log.queue[the_log.end++ % QUEUE_SIZE] = *byte;
    }
    pthread_cond_signal(&the_log.has_lines);
    return true;
}

// The report takes the place of the dropped lines, so no line is queued until it has room.
static void report_dropped_lines(void) {
    if (the_log.dropped > 0 && the_log.end - the_log.start < QUEUE_SIZE / 2) {
        char message[96];
        snprintf(message, sizeof message, "%lld lines were dropped, because the log was not read",
                 (long long)the_log.dropped);
        char line[LINE_SIZE];
        format_line(line, LOG_WARNING, message);
        enqueue(line);
        the_log.dropped = 0;
    }
}

static void write_queue(void *unused) {
    (void)unused;
    pthread_mutex_lock(&the_log.lock);
    for (;;) {
        while (the_log.start == the_log.end) {
            the_log.start = the_log.end = 0;
            pthread_cond_wait(&the_log.has_lines, &the_log.lock);
        }
        const char *from = the_log.queue + the_log.start % QUEUE_SIZE;
        const size_t waiting =
            MIN(the_log.end - the_log.start, QUEUE_SIZE - the_log.start % QUEUE_SIZE);
        size_t size = MIN(waiting, MAX_WRITE_SIZE);
        // Whole lines, so that they do not mix with another program's.
        const char *last_newline = memrchr(from, '\n', size);
        size = last_newline != NULL ? (size_t)(last_newline - from) + 1 : size;
        pthread_mutex_unlock(&the_log.lock);
        descriptor_write(STDERR_FILENO, from, size);
        pthread_mutex_lock(&the_log.lock);
        the_log.start += size;
        report_dropped_lines();
    }
}

void log_flush(void) {
    Seconds deadline = 0;
    for (size_t before = SIZE_MAX;; clock_sleep_until(clock_now() + 0.001)) {
        pthread_mutex_lock(&the_log.lock);
        const size_t waiting = the_log.end - the_log.start;
        pthread_mutex_unlock(&the_log.lock);
        deadline = waiting < before ? clock_now() + FLUSH_TIMEOUT : deadline;
        before = waiting;
        if (waiting == 0 || clock_now() > deadline) {
            return;
        }
    }
}

void log_start_thread(void) {
    static char queue[QUEUE_SIZE];
    the_log.queue = queue;
    the_log.thread = thread_start("log", write_queue, NULL);
    atexit(log_flush);
}

void log_write(LogLevel level, const char *format, ...) {
    if (level < the_log.threshold) {
        return;
    }
    char raw[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(raw, sizeof raw, format, arguments);
    va_end(arguments);
    char message[sizeof raw];
    text_copy(message, sizeof message, raw);
    char line[LINE_SIZE];
    format_line(line, level, message);

    pthread_mutex_lock(&the_log.lock);
    LogLine *kept = &the_log.kept[the_log.written++ % LOG_KEPT_LINES];
    kept->level = level;
    text_copy(kept->text, sizeof kept->text, message);
    if (the_log.thread == NULL) {
        descriptor_write(STDERR_FILENO, line, strlen(line));
    } else if (the_log.dropped > 0 || !enqueue(line)) {
        the_log.dropped++;
    }
    pthread_mutex_unlock(&the_log.lock);
}

void log_write_alert(LogLevel level, const char *format, ...) {
    char raw[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(raw, sizeof raw, format, arguments);
    va_end(arguments);
    log_write(level, "%s", raw);

    pthread_mutex_lock(&the_log.lock);
    if (the_log.alerts_added - the_log.alerts_taken < LOG_MAX_ALERTS) {
        Error *alert = &the_log.alerts[the_log.alerts_added++ % LOG_MAX_ALERTS];
        text_copy(alert->text, sizeof alert->text, raw);
    }
    pthread_mutex_unlock(&the_log.lock);
}

bool log_take_alert(Error *alert) {
    pthread_mutex_lock(&the_log.lock);
    const bool waiting = the_log.alerts_taken < the_log.alerts_added;
    if (waiting) {
        *alert = the_log.alerts[the_log.alerts_taken++ % LOG_MAX_ALERTS];
    }
    pthread_mutex_unlock(&the_log.lock);
    return waiting;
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
