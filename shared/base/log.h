// The log, on standard error, from any thread. It is coloured on a terminal unless NO_COLOR is set.
// Control characters are replaced, so that players' text can neither forge a line nor send escapes.
#pragma once

#include "shared/base/error.h"

typedef enum { LOG_INFO, LOG_WARNING, LOG_ERROR } LogLevel;

// Lines below `level` are dropped from now on.
void log_set_level(LogLevel level);

// From now on each line is {"time", "level", "message"}, or plain again.
void log_set_json(bool json);

// From now on a thread writes the lines, so that a reader who stalls holds up nobody else. Past a
// megabyte of waiting lines, more are dropped, and the log later says how many. Call it once.
void log_start_thread(void);

// Waits for that thread to write all lines, unless its reader stalls. It is called at exit.
void log_flush(void);

void log_write(LogLevel level, const char *format, ...) PRINTF_LIKE(2, 3);

#define log_info(...) log_write(LOG_INFO, __VA_ARGS__)
#define log_warning(...) log_write(LOG_WARNING, __VA_ARGS__)
#define log_error(...) log_write(LOG_ERROR, __VA_ARGS__)

// Logs a line that the player should see: the game also shows it on the screen.
void log_write_alert(LogLevel level, const char *format, ...) PRINTF_LIKE(2, 3);

#define log_alert(...) log_write_alert(LOG_WARNING, __VA_ARGS__)

enum { LOG_MAX_ALERTS = 64 }; // that can wait; later ones are only logged

// Takes the oldest alert that is waiting, if there is one.
bool log_take_alert(Error *alert);

enum { LOG_KEPT_LINES = 128 };

typedef struct {
    LogLevel level;
    char text[256];
} LogLine;

// Copies up to `most` of the newest lines, oldest first, for showing on screen. Returns how many.
int32_t log_recent(LogLine *lines, int32_t most);

typedef struct {
    void (*on_line)(void *context, const LogLine *line); // may be NULL
    void *context;
} LogListener;

// From now on it is given each line that the calling thread logs. Returns the one that it replaces.
LogListener log_listen(LogListener listener);
