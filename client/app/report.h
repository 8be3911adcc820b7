// What the log says about a visit: joining, results, and how it ended.
#pragma once

#include "session/model.h"

typedef struct {
    const Model *model;
    const char *address;
    ConnectionState state; // as last reported
    bool joined;           // ever
    bool at_results;
} Report;

// Once a frame, after session_update.
void report_update(Report *report);

// Call before leaving.
void report_scores(const Report *report);
