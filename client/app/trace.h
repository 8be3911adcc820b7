// The file of --trace: a line of JSON for each frame of a match, with what was drawn.
#pragma once

#include "base/error.h"
#include "graphics/camera.h"
#include "session/model.h"

#include <stdio.h>

// A zeroed one writes nothing.
typedef struct {
    FILE *file;
    const char *path; // borrowed
} Trace;

bool trace_open(Trace *trace, const char *path, Error *error);
void trace_close(Trace *trace);

// Each line is flushed, so that another program can follow the file.
bool trace_frame(Trace *trace, const Model *model, const Camera *camera, Seconds now, Error *error);
