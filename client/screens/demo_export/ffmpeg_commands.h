// What ffmpeg is told to do. A command with a FrameFormat reads its frames from standard input,
// as an Image's pixels.
#pragma once

#include "client/screens/demo_export/demo_renderer.h"
#include "client/screens/demo_export/ffmpeg.h"

// Both are as for ffmpeg_start.
typedef struct {
    const TempFile *file;
    Seconds timeout;
} FfmpegOutput;

// Silent H.264. The width and height must be even.
Ffmpeg *ffmpeg_encode_h264(FrameFormat frames, FfmpegOutput output, Error *error);

// An MP4 from that video and a file of PcmFrames.
Ffmpeg *ffmpeg_mux_mp4(const TempFile *video, const TempFile *sound, FfmpegOutput output,
                       Error *error);

// The best 256 colours for the frames.
Ffmpeg *ffmpeg_make_palette(FrameFormat frames, FfmpegOutput output, Error *error);

// A looping GIF with that palette. If one run made both, it would keep every frame in memory.
Ffmpeg *ffmpeg_encode_gif(FrameFormat frames, const TempFile *palette, FfmpegOutput output,
                          Error *error);
