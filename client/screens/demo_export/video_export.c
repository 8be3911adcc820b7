#include "client/screens/demo_export/video_export.h"

#include "client/screens/demo_export/ffmpeg_commands.h"
#include "shared/base/clock.h"

enum {
    MP4_FRAME_RATE = 60,
    GIF_FRAME_RATE = 25, // a GIF counts in hundredths of a second
    PALETTE_SAMPLES = 60,
};

typedef enum { PASS_H264, PASS_MUX, PASS_PALETTE, PASS_GIF, PASS_DONE } Pass;

static const struct {
    Pass next;
    bool takes_frames;
    float start, share; // of the progress
} PASSES[] = {
    [PASS_H264] = {PASS_MUX, true, 0, 0.97F},   [PASS_MUX] = {PASS_DONE, false, 0.97F, 0},
    [PASS_PALETTE] = {PASS_GIF, true, 0, 0.1F}, [PASS_GIF] = {PASS_DONE, true, 0.1F, 0.9F},
    [PASS_DONE] = {PASS_DONE, false, 1, 0},
};

struct VideoExport {
    const Demo *demo;
    DemoRendererSetup rendering;
    Seconds ffmpeg_timeout;
    const TempFile *output;
    TempFile *first_output; // the silent video, or the palette
    TempFile *sound;        // NULL for a GIF

    Pass pass;
    Ffmpeg *ffmpeg;
    DemoRenderer *renderer; // NULL unless the pass takes frames
    int64_t frames;         // played in this pass
    const Image *frame;     // that is being sent, or NULL
    size_t bytes_sent;      // of that
};

static bool start_pass(VideoExport *video, Pass pass, Error *error) {
    const FfmpegOutput first = {video->first_output, video->ffmpeg_timeout};
    const FfmpegOutput last = {video->output, video->ffmpeg_timeout};
    const FrameFormat format = video->rendering.format;
    ffmpeg_destroy(video->ffmpeg);
    demo_renderer_destroy(video->renderer);
    video->renderer =
        PASSES[pass].takes_frames ? demo_renderer_create(video->demo, &video->rendering) : NULL;
    video->pass = pass;
    video->frames = 0;
    switch (pass) {
    case PASS_H264:
        video->ffmpeg = ffmpeg_encode_h264(format, first, error);
        break;
    case PASS_MUX:
        video->ffmpeg = ffmpeg_mux_mp4(video->first_output, video->sound, last, error);
        break;
    case PASS_PALETTE:
        video->ffmpeg = ffmpeg_make_palette(format, first, error);
        break;
    case PASS_GIF:
        video->ffmpeg = ffmpeg_encode_gif(format, video->first_output, last, error);
        break;
    case PASS_DONE:
        video->ffmpeg = NULL;
        return true;
    }
    return video->ffmpeg != NULL;
}

// They lie beside the output, where there is room for it, since /tmp may be in memory.
static bool create_temp_files(VideoExport *video, bool has_sound, Error *error) {
    const char *target = temp_file_target(video->output);
    video->first_output = temp_file_create(target, error);
    if (video->first_output == NULL || !has_sound) {
        return video->first_output != NULL;
    }
    video->sound = temp_file_create(target, error);
    return video->sound != NULL;
}

VideoExport *video_export_start(const Demo *demo, const ExportRequest *request,
                                const VideoSettings *settings, RenderTarget *target,
                                const TempFile *output, Error *error) {
    const bool is_mp4 = request->format == EXPORT_MP4;
    const FrameFormat format =
        is_mp4 ? (FrameFormat){settings->width / 2 * 2, settings->height / 2 * 2, MP4_FRAME_RATE}
               : (FrameFormat){settings->width, settings->height, GIF_FRAME_RATE};
    VideoExport *video = NEW(VideoExport);
    *video = (VideoExport){demo,
                           {request, settings->art, settings->prefs, target, format, is_mp4},
                           settings->ffmpeg_timeout,
                           .output = output};
    if (!create_temp_files(video, is_mp4, error) ||
        !start_pass(video, is_mp4 ? PASS_H264 : PASS_PALETTE, error)) {
        video_export_destroy(video);
        return NULL;
    }
    return video;
}

void video_export_destroy(VideoExport *video) {
    if (video == NULL) {
        return;
    }
    ffmpeg_destroy(video->ffmpeg);
    temp_file_destroy(video->first_output);
    temp_file_destroy(video->sound);
    demo_renderer_destroy(video->renderer);
    free(video);
}

static bool pass_wants_frame(const VideoExport *video) {
    const ExportRequest *request = video->rendering.request;
    const double frames = (request->to - request->from) * video->rendering.format.rate;
    const int64_t interval = (int64_t)frames / PALETTE_SAMPLES + 1;
    return video->pass != PASS_PALETTE || video->frames % interval == 0;
}

static bool make_frame(VideoExport *video, Error *error) {
    if (video->sound != NULL) {
        const Pcm *sound = demo_renderer_mix(video->renderer);
        if (!temp_file_append(video->sound, sound->frames, (size_t)sound->count * sizeof(PcmFrame),
                              error)) {
            return false;
        }
    }
    const bool is_wanted = pass_wants_frame(video);
    video->frame = is_wanted ? demo_renderer_draw(video->renderer, error) : NULL;
    video->bytes_sent = 0;
    video->frames++;
    return !is_wanted || video->frame != NULL;
}

static bool send_frame(VideoExport *video, Seconds deadline, Error *error) {
    const Image *frame = video->frame;
    const size_t size = (size_t)frame->width * (size_t)frame->height * sizeof(Colour);
    const bool going =
        ffmpeg_write(video->ffmpeg, frame->pixels, size, &video->bytes_sent, deadline, error);
    video->frame = video->bytes_sent < size ? frame : NULL;
    return going;
}

static bool finish_pass(VideoExport *video, Seconds deadline, Error *error) {
    const SubprocessStatus status = ffmpeg_finish(video->ffmpeg, deadline, error);
    return status == SUBPROCESS_RUNNING ||
           (status == SUBPROCESS_SUCCEEDED && start_pass(video, PASSES[video->pass].next, error));
}

bool video_export_step(VideoExport *video, const ModChoices *mods, Seconds deadline, Error *error) {
    DemoRenderer *renderer = video->renderer;
    if (video->frame != NULL) {
        return send_frame(video, deadline, error);
    }
    if (renderer != NULL && !demo_renderer_is_ready(renderer)) {
        clock_sleep_until(deadline);
        return true;
    }
    if (renderer == NULL || (video->frames > 0 && demo_renderer_has_ended(renderer))) {
        return finish_pass(video, deadline, error);
    }
    return (video->frames > 0 || demo_renderer_begin(renderer, mods, error)) &&
           make_frame(video, error) && demo_renderer_advance(renderer, mods, error);
}

bool video_export_is_done(const VideoExport *video) {
    return video->pass == PASS_DONE;
}

float video_export_progress(const VideoExport *video) {
    const float played = video->frames > 0 ? demo_renderer_progress(video->renderer) : 0;
    return PASSES[video->pass].start + PASSES[video->pass].share * played;
}
