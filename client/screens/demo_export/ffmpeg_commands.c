#include "client/screens/demo_export/ffmpeg_commands.h"

#include "client/platform/audio/pcm.h"

#include <SDL_endian.h>
#include <stdio.h>

#define START(output, error, ...)                                                                  \
    ffmpeg_start((const char *const[]){__VA_ARGS__, NULL}, (output).file, (output).timeout, error)
#define FRAME_INPUT(frames)                                                                        \
    "-f", "rawvideo", "-pixel_format", "rgb0", "-video_size", size_text(frames).text,              \
        "-framerate", number_text((frames).rate).text, "-i", "pipe:0"

typedef struct {
    char text[32];
} Argument;

static Argument size_text(FrameFormat frames) {
    Argument argument;
    snprintf(argument.text, sizeof argument.text, "%dx%d", frames.width, frames.height);
    return argument;
}

static Argument number_text(int32_t number) {
    Argument argument;
    snprintf(argument.text, sizeof argument.text, "%d", number);
    return argument;
}

// By default ffmpeg converts with the BT.601 matrix and leaves no tags, and players then guess
// BT.709, which shifts the colours.
Ffmpeg *ffmpeg_encode_h264(FrameFormat frames, FfmpegOutput output, Error *error) {
    return START(output, error, FRAME_INPUT(frames), "-vf",
                 "scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd,format=yuv420p",
                 "-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "bt709",
                 "-color_range", "tv", "-c:v", "libx264", "-preset", "veryfast", "-crf", "21", "-f",
                 "mp4");
}

Ffmpeg *ffmpeg_mux_mp4(const TempFile *video, const TempFile *sound, FfmpegOutput output,
                       Error *error) {
    return START(output, error, "-f", "mp4", "-i", temp_file_path(video), "-f",
                 SDL_BYTEORDER == SDL_LIL_ENDIAN ? "s16le" : "s16be", "-ar",
                 number_text(SAMPLE_RATE).text, "-ac", "2", "-i", temp_file_path(sound), "-c:v",
                 "copy", "-c:a", "aac", "-b:a", "160k", "-movflags", "+faststart", "-f", "mp4");
}

// The palette is stored as raw pixels, since ffmpeg reads "%d" in an image's path as a pattern.
Ffmpeg *ffmpeg_make_palette(FrameFormat frames, FfmpegOutput output, Error *error) {
    return START(output, error, FRAME_INPUT(frames), "-vf", "palettegen", "-pix_fmt", "bgra", "-f",
                 "rawvideo");
}

// Ordered dithering stays the same from frame to frame, so it neither flickers nor swells the file.
Ffmpeg *ffmpeg_encode_gif(FrameFormat frames, const TempFile *palette, FfmpegOutput output,
                          Error *error) {
    return START(output, error, FRAME_INPUT(frames), "-f", "rawvideo", "-pixel_format", "bgra",
                 "-video_size", "16x16", "-i", temp_file_path(palette), "-filter_complex",
                 "paletteuse=dither=bayer:bayer_scale=5:diff_mode=rectangle", "-loop", "0", "-f",
                 "gif");
}
