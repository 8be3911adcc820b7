#include "client/platform/audio/music_player.h"

#include "client/platform/audio/music.h"
#include "shared/base/path.h"
#include "shared/base/text.h"
#include "shared/base/worker.h"

typedef struct {
    MusicCue cue;
    Music music; // the worker's, until `is_ready`
    atomic_bool is_cancelled;
    bool is_ready, is_wanted;
    float level; // of its fade, from 0 to 1
} Track;

struct MusicPlayer {
    char folder[PATH_SIZE];
    Worker *worker;
    LIST(Track *) tracks;
};

// The worker's job.
static void synthesise(void *job, void *context) {
    const char *folder = context;
    Track *track = job;
    track->music = music_synthesise(folder, &track->cue, &track->is_cancelled);
}

MusicPlayer *music_player_create(const char *folder, const char *thread_name) {
    MusicPlayer *player = NEW(MusicPlayer);
    text_copy(player->folder, sizeof player->folder, folder);
    player->worker = worker_create(thread_name, synthesise, player->folder);
    return player;
}

static void take_finished_tracks(MusicPlayer *player) {
    for (Track *track; (track = worker_take(player->worker)) != NULL;) {
        track->is_ready = true;
    }
}

static void remove_track(MusicPlayer *player, int32_t index) {
    music_release(&player->tracks.items[index]->music);
    free(player->tracks.items[index]);
    player->tracks.items[index] = player->tracks.items[--player->tracks.count];
}

void music_player_destroy(MusicPlayer *player) {
    for (int32_t i = 0; i < player->tracks.count; i++) {
        player->tracks.items[i]->is_cancelled = true;
    }
    worker_cancel(player->worker);
    take_finished_tracks(player);
    worker_destroy(player->worker);
    while (player->tracks.count > 0) {
        remove_track(player, 0);
    }
    free(player->tracks.items);
    free(player);
}

static void add_track(MusicPlayer *player, const MusicCue *cue) {
    Track *track = NEW(Track);
    track->cue = *cue;
    track->is_wanted = true;
    *LIST_ADD(player->tracks) = track;
    worker_post(player->worker, track);
}

void music_player_update(MusicPlayer *player, const MusicCue *cue, const Volumes *volumes) {
    const bool is_audible = cue != NULL && volumes_gain(volumes, cue->group) > 0;
    bool has_track = false;
    for (int32_t i = player->tracks.count - 1; i >= 0; i--) {
        Track *track = player->tracks.items[i];
        track->is_wanted =
            is_audible && !track->is_cancelled && text_equal(track->cue.name, cue->name);
        if (track->is_wanted) {
            has_track = true;
        } else if (!track->is_ready) {
            track->is_cancelled = true;
        } else if (track->level == 0) {
            remove_track(player, i);
        }
    }
    if (is_audible && !has_track) {
        add_track(player, cue);
    }
    take_finished_tracks(player);
}

// The level is squared, as a slider is.
static void mix_track(Track *track, float volume, StereoSample *mix, int32_t count) {
    const float change = (track->is_wanted ? 1.0F : -1.0F) / (track->cue.fade * SAMPLE_RATE);
    for (int32_t i = 0; i < count; i++) {
        track->level = CLAMP(track->level + change, 0.0F, 1.0F);
        const float gain = volume * track->level * track->level / INT16_MAX;
        const StereoSample sample = music_next_sample(&track->music);
        mix[i].left += gain * sample.left;
        mix[i].right += gain * sample.right;
    }
}

void music_player_mix(MusicPlayer *player, const Volumes *volumes, StereoSample *mix,
                      int32_t count) {
    for (int32_t i = 0; i < player->tracks.count; i++) {
        Track *track = player->tracks.items[i];
        if (track->is_ready) {
            mix_track(track, volumes_gain(volumes, track->cue.group), mix, count);
        }
    }
}
