// Makes an MP4 or a GIF of a demo, in two runs of ffmpeg. For an MP4 the first encodes the frames,
// while the sound goes to a file, and the second joins the two. For a GIF the first makes the
// palette from a sample of the frames, and the second encodes them all.
#pragma once

#include "client/screens/demo_export/demo_renderer.h"
#include "client/screens/demo_export/ffmpeg.h"

typedef struct VideoExport VideoExport;

// The pointers are borrowed, and must outlive the export.
typedef struct {
    const RenderAssets *art;
    const Prefs *prefs;
    int32_t width, height; // an MP4 drops an odd last column or row, which H.264 cannot have
    Seconds ffmpeg_timeout;
} VideoSettings;

// Everything is borrowed. Each frame is left in `target`.
VideoExport *video_export_start(const Demo *demo, const ExportRequest *request,
                                const VideoSettings *settings, RenderTarget *target,
                                const TempFile *output, Error *error);

// Stops ffmpeg, and removes all files but the output. Takes NULL.
void video_export_destroy(VideoExport *video);

// Makes one frame at most, and waits for ffmpeg no longer than `deadline`.
bool video_export_step(VideoExport *video, const ModChoices *mods, Seconds deadline, Error *error);

bool video_export_is_done(const VideoExport *video);
float video_export_progress(const VideoExport *video); // from 0 to 1
