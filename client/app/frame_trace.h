// The file of --trace: a line of JSON for each frame of a match, with what was drawn.
#pragma once

#include "client/model/world/model.h"
#include "client/platform/graphics/camera.h"
#include "shared/base/error.h"

#include <stdio.h>

// A zeroed one writes nothing.
typedef struct {
    FILE *file;
    const char *path; // borrowed
} FrameTrace;

bool frame_trace_open(FrameTrace *trace, const char *path, Error *error);
void frame_trace_close(FrameTrace *trace);

// Each line is flushed, so that another program can follow the file.
bool frame_trace_write(FrameTrace *trace, const Model *model, const Camera *camera, Seconds now,
                       Error *error);
