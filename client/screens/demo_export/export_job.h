// Writes a part of a demo as a demo, an MP4 or a GIF, a little in each update. The file appears
// whole or not at all.
#pragma once

#include "client/screens/demo_export/video_export.h"

#define EXPORT_FFMPEG_TIMEOUT 20.0 // seconds

typedef struct ExportJob ExportJob;

typedef struct {
    ExportRequest request; // its `to` may lie past the demo's end
    char path[PATH_SIZE];
    bool replaces;       // a file that is there, though never the demo itself
    VideoSettings video; // unused for a demo
} ExportSetup;

typedef enum { EXPORT_RUNNING, EXPORT_DONE, EXPORT_FAILED } ExportStatus;

// Such as ".mp4".
const char *export_format_extension(ExportFormat format);

ExportJob *export_job_start(const ExportSetup *setup);

// Cancels it if it still runs, and leaves no file or process behind. Takes NULL.
void export_job_destroy(ExportJob *job);

// False once the finished file is being put in place.
bool export_job_can_cancel(const ExportJob *job);

// Works until the clock reaches `deadline`. It draws, so call it from the main thread, outside
// Rendering. Call it only until it is done or has failed.
ExportStatus export_job_update(ExportJob *job, const ModChoices *mods, Seconds deadline,
                               Error *error);

float export_job_progress(const ExportJob *job); // from 0 to 1

// The last frame of video that was made; empty if there is none. It lasts as long as the job.
const RenderTarget *export_job_preview(const ExportJob *job);
