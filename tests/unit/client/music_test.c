// The music player, the shipped pieces, and which of them plays.
#include "client/platform/audio/music.h"
#include "client/platform/audio/music_player.h"
#include "client/view/sound/game_audio.h"
#include "client/view/sound/game_music.h"
#include "shared/base/folder.h"
#include "shared/base/log.h"
#include "shared/base/system_paths.h"
#include "shared/base/text.h"
#include "tests/support/check.h"
#include "tests/support/process.h"

// A tone on one side only, at a low sample rate, with no gap between its repeats.
#define TONE(pan)                                                                                  \
    "{\"version\": 1, \"loops\": true, \"sample_rate\": 8000, \"beat\": 0.15, \"layers\": "        \
    "[{\"pitch\": 200, \"attack\": 0.05, \"decay\": 0, \"pan\": " #pan "}]}"

static const atomic_bool NOT_CANCELLED = false;

static void write_piece(const char *name, const char *patch) {
    require(folder_create(scratch_path(name), &(Error){""}));
    char file[PATH_SIZE] = "";
    text_append(file, sizeof file, "%s/part.json", name);
    scratch_file(file, patch);
}

static MusicCue cue_of(const char *name) {
    MusicCue cue = {.group = VOLUME_GROUP_MATCH_MUSIC, .fade = 1};
    text_copy(cue.name, sizeof cue.name, name);
    return cue;
}

// The peak of each side, over that many hundredths of a second.
static StereoSample play(MusicPlayer *player, const char *name, Volumes volumes, int32_t frames) {
    const MusicCue cue = cue_of(name != NULL ? name : "");
    StereoSample peak = {0};
    for (int32_t frame = 0; frame < frames; frame++) {
        StereoSample mix[SAMPLE_RATE / 100] = {0};
        music_player_update(player, name != NULL ? &cue : NULL, &volumes);
        music_player_mix(player, &volumes, mix, COUNT_OF(mix));
        for (int32_t i = 0; i < COUNT_OF(mix); i++) {
            peak.left = fmaxf(peak.left, fabsf(mix[i].left));
            peak.right = fmaxf(peak.right, fabsf(mix[i].right));
        }
    }
    return peak;
}

static const char *last_log_line(void) {
    static LogLine line;
    require(log_recent(&line, 1) == 1);
    return line.text;
}

TEST(music_fades_in_crossfades_and_fades_out) {
    write_piece("left", TONE(-1));
    write_piece("right", TONE(1));
    MusicPlayer *player = music_player_create(scratch_path("."), NULL);
    assert_between(play(player, "left", FULL_VOLUMES, 10).left, 0.0001, 0.005);
    const StereoSample full = play(player, "left", FULL_VOLUMES, 150);
    assert_true(full.left > 0.1F && full.right == 0);
    play(player, "right", FULL_VOLUMES, 48);
    const StereoSample halfway = play(player, "right", FULL_VOLUMES, 4);
    assert_between(halfway.left / full.left, 0.2, 0.3);
    assert_between(halfway.right / full.left, 0.2, 0.3);
    play(player, "right", FULL_VOLUMES, 50);
    assert_between(play(player, "right", FULL_VOLUMES, 10).left, 0, 0);
    assert_true(play(player, NULL, FULL_VOLUMES, 102).right > 0.1F);
    assert_between(play(player, NULL, FULL_VOLUMES, 10).right, 0, 0);
    music_player_destroy(player);
}

// Rewriting a piece shows when it is synthesised.
TEST(a_piece_is_held_only_while_it_is_heard) {
    Volumes muted = FULL_VOLUMES;
    muted.groups[VOLUME_GROUP_MATCH_MUSIC] = 0;
    MusicPlayer *player = music_player_create(scratch_path("."), NULL);
    write_piece("piece", TONE(-1));
    play(player, "piece", muted, 1);
    write_piece("piece", TONE(1));
    assert_true(play(player, "piece", FULL_VOLUMES, 100).right > 0.1F);
    write_piece("piece", TONE(-1));
    play(player, NULL, FULL_VOLUMES, 50);
    assert_true(play(player, "piece", FULL_VOLUMES, 100).right > 0.1F);
    play(player, "piece", muted, 110);
    assert_true(play(player, "piece", FULL_VOLUMES, 100).left > 0.1F);
    music_player_destroy(player);
}

TEST(pieces_may_change_while_the_thread_is_at_work) {
    write_piece("left", TONE(-1));
    write_piece("right", TONE(1));
    MusicPlayer *player = music_player_create(scratch_path("."), "music");
    for (int32_t i = 0; i < 20; i++) {
        play(player, i % 2 == 0 ? "left" : "right", FULL_VOLUMES, 1);
    }
    assert_between(play(player, NULL, FULL_VOLUMES, 1).left, 0, 0.01);
    music_player_destroy(player);
}

TEST(a_loop_of_a_low_sample_rate_is_smooth_across_its_seam) {
    write_piece("left", TONE(-1));
    const MusicCue cue = cue_of("left");
    Music music = music_synthesise(scratch_path("."), &cue, &NOT_CANCELLED);
    float older = music_next_sample(&music).left;
    float old = music_next_sample(&music).left;
    float peak = 0;
    float sharpest_bend = 0;
    for (int32_t i = 0; i < SAMPLE_RATE; i++) {
        const float sample = music_next_sample(&music).left;
        peak = fmaxf(peak, sample);
        sharpest_bend = fmaxf(sharpest_bend, fabsf(sample - 2 * old + older));
        older = old;
        old = sample;
    }
    // That of a sine is the square of its step in radians.
    assert_between(sharpest_bend / peak / powf(TWO_PI * 200 / SAMPLE_RATE, 2), 0.9, 1.5);
    music_release(&music);
}

TEST(a_missing_piece_has_a_fallback_and_a_broken_part_is_named) {
    write_piece("left", TONE(-1));
    scratch_file("left/short.json", "{\"version\": 1, \"layers\": [{}]}");
    MusicCue cue = cue_of("unknown");
    assert_int_equal(music_synthesise(scratch_path("."), &cue, &NOT_CANCELLED).count, 0);
    assert_contains(last_log_line(), "/unknown");
    cue.fallback = "LEFT";
    Music music = music_synthesise(scratch_path("."), &cue, &NOT_CANCELLED);
    assert_int_equal(music.count, 1);
    assert_contains(last_log_line(), "short.json: \"loops\" must be true");
    music_release(&music);
}

TEST(a_map_without_a_theme_has_the_music_of_the_default_one) {
    assert_string_equal(game_music_of_theme("", 0).name, "themes/meadow");
    assert_string_equal(game_music_of_theme("tundra", 0).name, "themes/tundra");
    assert_string_equal(game_music_of_theme("unknown", 0).fallback, "themes/meadow");
}

TEST(the_menus_tune_is_audible_and_meets_itself) {
    const MusicCue cue = game_music_of_menu();
    Music music = music_synthesise(game_sound_list().music_folder, &cue, &NOT_CANCELLED);
    require(music.count == 1);
    const Pcm *pcm = &music.items[0].pcm;
    int32_t peak = 0;
    for (int32_t i = 0; i < pcm->count; i++) {
        peak = MAX(peak, pcm->frames[i].left);
    }
    assert_between((double)peak / INT16_MAX, 0.2, 0.99);
    assert_near((double)pcm->frames[0].left / INT16_MAX, 0, 0.02);
    assert_near((double)pcm->frames[pcm->count - 1].left / INT16_MAX, 0, 0.02);
    music_release(&music);
}

// --- The themes' patches

typedef struct {
    char folder[PATH_SIZE];
    LIST(float) durations;
    LIST(int32_t) notes; // in semitones above A4
    double bytes;
} PieceSummary;

static void add_part(const char *name, void *context) {
    enum { C5 = 3 };
    PieceSummary *piece = context;
    char path[PATH_SIZE] = "";
    text_append(path, sizeof path, "%s/%s", piece->folder, name);
    SynthPatch patch;
    require(synth_patch_load(&patch, path, &(Error){""}) && patch.loops);
    *LIST_ADD(piece->durations) = synth_patch_duration(&patch);
    piece->bytes += (double)synth_patch_duration(&patch) * patch.sample_rate * sizeof(PcmFrame);
    for (const SoundLayer *layer = patch.layers; layer < patch.layers + patch.layer_count;
         layer++) {
        assert_true(layer->attack >= 0.03F);
        for (int32_t i = 0; !text_equal(name, "ambience.json") && i < layer->note_count; i++) {
            assert_true(layer->notes[i].semitones <= C5);
            *LIST_ADD(piece->notes) = layer->notes[i].semitones;
        }
    }
}

// Since the loops drift apart, any two notes may sound together.
static void check_piece(const char *theme, void *count) {
    enum { MINOR_SECOND = 1, TRITONE = 6 };
    PieceSummary piece = {0};
    path_of_shipped(piece.folder, "assets/music/%s", game_music_of_theme(theme, 0).name);
    folder_visit(piece.folder, add_part, &piece);
    assert_true(piece.durations.count >= 3);
    assert_true(piece.bytes < 8e6);
    for (int32_t i = 0; i < piece.durations.count; i++) {
        for (int32_t j = 0; j < i; j++) {
            assert_true(fabsf(piece.durations.items[i] - piece.durations.items[j]) > 2);
        }
    }
    for (int32_t i = 0; i < piece.notes.count; i++) {
        for (int32_t j = 0; j < i; j++) {
            const int32_t interval = abs(piece.notes.items[i] - piece.notes.items[j]) % 12;
            assert_true(interval != MINOR_SECOND && interval != TRITONE);
        }
    }
    free(piece.durations.items);
    free(piece.notes.items);
    ++*(int32_t *)count;
}

TEST(every_theme_has_soft_low_consonant_loops_of_different_lengths) {
    char themes[PATH_SIZE];
    path_of_shipped(themes, "assets/themes");
    int32_t count = 0;
    folder_visit(themes, check_piece, &count);
    assert_true(count >= 5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(music_fades_in_crossfades_and_fades_out),
        cmocka_unit_test(a_piece_is_held_only_while_it_is_heard),
        cmocka_unit_test(pieces_may_change_while_the_thread_is_at_work),
        cmocka_unit_test(a_loop_of_a_low_sample_rate_is_smooth_across_its_seam),
        cmocka_unit_test(a_missing_piece_has_a_fallback_and_a_broken_part_is_named),
        cmocka_unit_test(a_map_without_a_theme_has_the_music_of_the_default_one),
        cmocka_unit_test(the_menus_tune_is_audible_and_meets_itself),
        cmocka_unit_test(every_theme_has_soft_low_consonant_loops_of_different_lengths),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
