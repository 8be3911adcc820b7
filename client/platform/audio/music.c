#include "client/platform/audio/music.h"

#include "shared/base/folder.h"
#include "shared/base/log.h"
#include "shared/base/text.h"

typedef struct {
    char folder[PATH_SIZE];
    Seconds start;
    const atomic_bool *cancelled;
    Music music;
} Synthesis;

static bool load_looping_patch(SynthPatch *patch, const char *path, Error *error) {
    return synth_patch_load(patch, path, error) &&
           (patch->loops || FAIL(error, "%s: \"loops\" must be true in music", path));
}

static void add_loop(const char *name, void *context) {
    Synthesis *synthesis = context;
    if (*synthesis->cancelled || !path_has_extension(name, ".json")) {
        return;
    }
    char path[PATH_SIZE] = "";
    text_append(path, sizeof path, "%s/%s", synthesis->folder, name);
    SynthPatch patch;
    Error error;
    if (!load_looping_patch(&patch, path, &error)) {
        log_alert("skipping a part of the music: %s", error.text);
        return;
    }
    const Pcm pcm = synth_render(&patch, 0);
    *LIST_ADD(synthesis->music) =
        (MusicLoop){.pcm = pcm,
                    .sample_rate = patch.sample_rate,
                    .index = (int32_t)fmod(synthesis->start * patch.sample_rate, pcm.count)};
}

static bool find_piece(const char *folder, const char *name, char path[PATH_SIZE]) {
    path[0] = '\0';
    text_append(path, PATH_SIZE, "%s/%s", folder, name);
    return path_match_case(path, path, &(Error){""}) && folder_exists(path);
}

Music music_synthesise(const char *folder, const MusicCue *cue, const atomic_bool *cancelled) {
    Synthesis synthesis = {.start = cue->start, .cancelled = cancelled};
    if (find_piece(folder, cue->name, synthesis.folder) ||
        (cue->fallback != NULL && find_piece(folder, cue->fallback, synthesis.folder))) {
        folder_visit(synthesis.folder, add_loop, &synthesis);
    } else {
        log_alert("playing without music: there is no folder %s", synthesis.folder);
    }
    return synthesis.music;
}

void music_release(Music *music) {
    for (int32_t i = 0; i < music->count; i++) {
        free(music->items[i].pcm.frames);
    }
    free(music->items);
    *music = (Music){0};
}

static int32_t next_index(const MusicLoop *loop, int32_t index) {
    return index + 1 < loop->pcm.count ? index + 1 : 0;
}

// Catmull-Rom interpolation. Linear interpolation would add audible images to a loop of a low rate.
static StereoSample interpolate(const MusicLoop *loop) {
    const float t = (float)loop->fraction / SAMPLE_RATE;
    const float weights[] = {t * (t * (2 - t) - 1) / 2, t * t * (3 * t - 5) / 2 + 1,
                             t * (t * (4 - 3 * t) + 1) / 2, t * t * (t - 1) / 2};
    StereoSample sum = {0};
    int32_t index = (loop->index > 0 ? loop->index : loop->pcm.count) - 1;
    for (int32_t i = 0; i < COUNT_OF(weights); i++) {
        sum.left += weights[i] * (float)loop->pcm.frames[index].left;
        sum.right += weights[i] * (float)loop->pcm.frames[index].right;
        index = next_index(loop, index);
    }
    return sum;
}

StereoSample music_next_sample(Music *music) {
    StereoSample sum = {0};
    for (int32_t i = 0; i < music->count; i++) {
        MusicLoop *loop = &music->items[i];
        const StereoSample sample = interpolate(loop);
        sum.left += sample.left;
        sum.right += sample.right;
        loop->fraction += loop->sample_rate;
        if (loop->fraction >= SAMPLE_RATE) {
            loop->fraction -= SAMPLE_RATE;
            loop->index = next_index(loop, loop->index);
        }
    }
    return sum;
}
