#include "shared/base/log.h"

#include "shared/base/clock.h"
#include "shared/base/global_lock.h"
#include "shared/base/log_output.h"
#include "shared/base/text.h"

#include <cJSON.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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
    // GLOBAL_LOCK_LOG guards the rest.
    int64_t written;
    LogLine kept[LOG_KEPT_LINES];
    Error alerts[LOG_MAX_ALERTS]; // a ring buffer
    int64_t alerts_added, alerts_taken;

    bool has_thread;   // otherwise the caller writes the line itself
    char *queue;       // a ring buffer, which starts again whenever it is empty
    size_t start, end; // in bytes queued since then
    int64_t dropped;   // lines dropped and not yet reported
} the_log;

static _Thread_local LogListener the_listener;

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

static void format_plain(char out[LINE_SIZE], LogLevel level, const char *line, int64_t now) {
    const DateText date = date_text(now);
    const char *stamp = date.text + strlen("2026-03-14 ");
    if (log_output_wants_colour()) {
        snprintf(out, LINE_SIZE, "\033[2m%s\033[0m %s%-5s\033[0m %s\n", stamp, LEVELS[level].colour,
                 LEVELS[level].label, line);
    } else {
        snprintf(out, LINE_SIZE, "%s %-5s %s\n", stamp, LEVELS[level].label, line);
    }
}

static void format_json(char out[LINE_SIZE], LogLevel level, const char *line, int64_t now) {
    cJSON *message = cJSON_CreateStringReference(line);
    char *quoted = cJSON_PrintUnformatted(message);
    snprintf(out, LINE_SIZE, "{\"time\":\"%s\",\"level\":\"%s\",\"message\":%s}\n",
             date_text_utc(now).text, LEVELS[level].label, quoted != NULL ? quoted : "null");
    cJSON_free(quoted);
    cJSON_Delete(message);
}

static void format_line(char out[LINE_SIZE], LogLevel level, const char *message) {
    (the_log.json ? format_json : format_plain)(out, level, message, clock_date());
}

static bool enqueue(const char *line) {
    if (the_log.end - the_log.start + strlen(line) > QUEUE_SIZE) {
        return false;
    }
    for (const char *byte = line; *byte != '\0'; byte++) {
        the_log.queue[the_log.end++ % QUEUE_SIZE] = *byte;
    }
    global_lock_notify(GLOBAL_LOCK_LOG);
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

// Writing whole lines keeps them from mixing with another program's. With no newline, it is `size`.
static size_t size_of_whole_lines(const char *text, size_t size) {
    size_t whole = size;
    while (whole > 0 && text[whole - 1] != '\n') {
        whole--;
    }
    return whole > 0 ? whole : size;
}

static _Noreturn void *write_queue(void *unused) {
    (void)unused;
    global_lock(GLOBAL_LOCK_LOG);
    for (;;) {
        while (the_log.start == the_log.end) {
            the_log.start = the_log.end = 0;
            global_lock_wait(GLOBAL_LOCK_LOG);
        }
        const char *from = the_log.queue + the_log.start % QUEUE_SIZE;
        const size_t waiting =
            MIN(the_log.end - the_log.start, QUEUE_SIZE - the_log.start % QUEUE_SIZE);
        const size_t size = size_of_whole_lines(from, MIN(waiting, MAX_WRITE_SIZE));
        global_unlock(GLOBAL_LOCK_LOG);
        log_output_write(from, size);
        global_lock(GLOBAL_LOCK_LOG);
        the_log.start += size;
        report_dropped_lines();
    }
}

void log_flush(void) {
    Seconds deadline = 0;
    for (size_t before = SIZE_MAX;; clock_sleep_until(clock_now() + 0.001)) {
        global_lock(GLOBAL_LOCK_LOG);
        const size_t waiting = the_log.end - the_log.start;
        global_unlock(GLOBAL_LOCK_LOG);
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
    const int failure = log_output_start_thread(write_queue);
    if (failure != 0) {
        log_error("cannot create a thread: %s", strerror(failure));
        _Exit(EXIT_FAILED);
    }
    the_log.has_thread = true;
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

    LogLine kept = {.level = level};
    text_copy(kept.text, sizeof kept.text, message);
    if (the_listener.on_line != NULL) {
        the_listener.on_line(the_listener.context, &kept);
    }

    global_lock(GLOBAL_LOCK_LOG);
    the_log.kept[the_log.written++ % LOG_KEPT_LINES] = kept;
    if (!the_log.has_thread) {
        log_output_write(line, strlen(line));
    } else if (the_log.dropped > 0 || !enqueue(line)) {
        the_log.dropped++;
    }
    global_unlock(GLOBAL_LOCK_LOG);
}

LogListener log_listen(LogListener listener) {
    const LogListener before = the_listener;
    the_listener = listener;
    return before;
}

void log_write_alert(LogLevel level, const char *format, ...) {
    char raw[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(raw, sizeof raw, format, arguments);
    va_end(arguments);
    log_write(level, "%s", raw);

    global_lock(GLOBAL_LOCK_LOG);
    if (the_log.alerts_added - the_log.alerts_taken < LOG_MAX_ALERTS) {
        Error *alert = &the_log.alerts[the_log.alerts_added++ % LOG_MAX_ALERTS];
        text_copy(alert->text, sizeof alert->text, raw);
    }
    global_unlock(GLOBAL_LOCK_LOG);
}

bool log_take_alert(Error *alert) {
    global_lock(GLOBAL_LOCK_LOG);
    const bool waiting = the_log.alerts_taken < the_log.alerts_added;
    if (waiting) {
        *alert = the_log.alerts[the_log.alerts_taken++ % LOG_MAX_ALERTS];
    }
    global_unlock(GLOBAL_LOCK_LOG);
    return waiting;
}

int32_t log_recent(LogLine *lines, int32_t most) {
    global_lock(GLOBAL_LOCK_LOG);
    const int32_t count = (int32_t)MIN(the_log.written, MIN(most, LOG_KEPT_LINES));
    for (int32_t i = 0; i < count; i++) {
        lines[i] = the_log.kept[(the_log.written - count + i) % LOG_KEPT_LINES];
    }
    global_unlock(GLOBAL_LOCK_LOG);
    return count;
}
