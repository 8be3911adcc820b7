// Saves frames in the data folder's `screenshots`. A worker encodes and writes them.
#pragma once

#include "client/platform/graphics/display.h"
#include "client/ui/toasts.h"
#include "shared/base/worker.h"

// A zeroed one is ready.
typedef struct {
    Worker *worker; // NULL until the first
    int32_t waiting;
} Screenshots;

// Waits for the worker.
void screenshots_release(Screenshots *screenshots);

// Call it between drawing a frame and presenting it. A failure raises an alert.
void screenshots_take(Screenshots *screenshots, Display *display, const char *data_folder);

// Announces those that have been saved.
void screenshots_update(Screenshots *screenshots, Toasts *toasts);
