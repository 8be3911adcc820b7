// What the log says about a session: joining, results, and how it ended.
#pragma once

#include "client/model/world/model.h"

typedef struct {
    const Model *model;
    const char *address;
    ConnectionState state; // as last reported
    bool joined;           // ever
    bool at_results;
} SessionLog;

// Once a frame, after session_update.
void session_log_update(SessionLog *session_log);

// Call before leaving.
void session_log_scores(const SessionLog *session_log);
