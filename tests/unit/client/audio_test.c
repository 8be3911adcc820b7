// Patches, synthesis and mixing, with no device.
#include "client/platform/audio/limiter.h"
#include "client/platform/audio/mixer.h"
#include "client/platform/audio/synth.h"
#include "client/view/sound/game_audio.h"
#include "shared/base/clock.h"
#include "shared/base/folder.h"
#include "shared/base/memory.h"
#include "shared/base/text.h"
#include "tests/support/check.h"
#include "tests/support/process.h"

#define TEST_WITH_BANK(name) static void name(void **bank)

static SoundBank *finished_bank(SoundList list) {
    SoundBank *bank = sound_bank_create(&list);
    while (!sound_bank_finished(bank)) {
        clock_sleep_until(clock_now() + 0.005);
    }
    return bank;
}

static int load_shipped(void **bank) {
    *bank = finished_bank(game_sound_list());
    return 0;
}

static int unload(void **bank) {
    sound_bank_destroy(*bank);
    return 0;
}

// Of the left channel, as a share of full scale.
static double peak_of(const PcmFrame *frames, int32_t count) {
    int32_t peak = 0;
    for (int32_t i = 0; i < count; i++) {
        peak = MAX(peak, abs(frames[i].left));
    }
    return (double)peak / INT16_MAX;
}

static double offset_of(const Pcm *pcm) {
    double sum = 0;
    for (int32_t i = 0; i < pcm->count; i++) {
        sum += pcm->frames[i].left;
    }
    return sum / pcm->count / INT16_MAX;
}

// Of the first half second, in hertz.
static int32_t pitch_of(const PcmFrame *frames) {
    int32_t cycles = 0;
    for (int32_t i = 1; i < SAMPLE_RATE / 2; i++) {
        cycles += frames[i - 1].left < 0 && frames[i].left >= 0;
    }
    return 2 * cycles;
}

static double peak_over(Mixer *mixer, float seconds) {
    const int32_t count = seconds_to_frames(seconds);
    PcmFrame *frames = NEW_ARRAY(PcmFrame, count);
    mixer_render(mixer, frames, count);
    const double peak = peak_of(frames, count);
    free(frames);
    return peak;
}

TEST_WITH_BANK(every_sound_is_audible_and_has_no_offset_or_click_at_its_ends) {
    for (int32_t sound = 0; sound < SOUND_COUNT; sound++) {
        const SoundVariants *variants = sound_bank_find(*bank, sound);
        require(variants != NULL);
        for (const Pcm *pcm = variants->items; pcm < variants->items + variants->count; pcm++) {
            assert_between(peak_of(pcm->frames, pcm->count), 0.04, 0.99);
            assert_near(offset_of(pcm), 0, 0.001);
            assert_between(peak_of(pcm->frames, 1), 0, 0.001);
            assert_between(peak_of(pcm->frames + pcm->count - 1, 1), 0, 0.001);
        }
    }
}

TEST_WITH_BANK(frequent_sounds_have_three_different_variants) {
    for (int32_t sound = SOUND_CHAT; sound <= SOUND_PICKUP_WEAPON; sound++) {
        const SoundVariants *variants = sound_bank_find(*bank, sound);
        require(variants != NULL && variants->count >= 3);
        for (int32_t i = 1; i < variants->count; i++) {
            assert_memory_not_equal(variants->items[i].frames, variants->items[i - 1].frames,
                                    1000 * sizeof(PcmFrame));
        }
    }
}

TEST_WITH_BANK(each_volume_silences_only_its_own_sounds) {
    require(folder_create(scratch_path("piece"), &(Error){""}));
    scratch_file("piece/tone.json", "{\"version\": 1, \"loops\": true, \"layers\": [{}]}");
    for (VolumeGroup muted = 0; muted <= VOLUME_GROUP_COUNT; muted++) {
        Volumes volumes = FULL_VOLUMES;
        *(muted < VOLUME_GROUP_COUNT ? &volumes.groups[muted] : &volumes.master) = 0;
        for (VolumeGroup group = 0; group < VOLUME_GROUP_COUNT; group++) {
            MusicPlayer *music = music_player_create(scratch_path("."), NULL);
            Mixer *mixer = mixer_create(*bank, music);
            mixer_set_volumes(mixer, volumes);
            if (group == VOLUME_GROUP_EFFECTS || group == VOLUME_GROUP_INTERFACE) {
                mixer_play(mixer, (SoundCue){.sound = SOUND_JUMP, .group = group, .gain = 1});
            } else {
                mixer_set_music(mixer, &(MusicCue){"piece", .group = group, .fade = 0.05F});
            }
            assert_int_equal(peak_over(mixer, 0.1F) > 0, group != muted && volumes.master > 0);
            mixer_destroy(mixer);
            music_player_destroy(music);
        }
    }
}

TEST_WITH_BANK(a_sound_with_a_low_sample_rate_keeps_its_pitch) {
    SynthPatch patch;
    require(synth_patch_load(
        &patch,
        scratch_file("low.json",
                     "{\"version\": 1, \"sample_rate\": 8000, \"layers\": [{\"length\": 1}]}"),
        &(Error){""}));
    SoundVariants samples = synth_render_variants(&patch);
    assert_between(samples.items[0].count, 7900, 8400);
    Mixer *mixer = mixer_create(*bank, NULL);
    mixer_play(mixer, (SoundCue){.samples = &samples, .gain = 1});
    static PcmFrame frames[SAMPLE_RATE / 2];
    mixer_render(mixer, frames, COUNT_OF(frames));
    assert_near(pitch_of(frames), 440, 3);
    mixer_destroy(mixer);
    sound_variants_release(&samples);
}

TEST_WITH_BANK(a_loud_sound_takes_the_voice_of_a_faint_one) {
    Mixer *mixer = mixer_create(*bank, NULL);
    for (int32_t i = 0; i < 1000; i++) {
        mixer_play(mixer, (SoundCue){.sound = SOUND_STEP, .gain = 0.001F});
    }
    mixer_play(mixer, (SoundCue){.sound = SOUND_SHOTGUN_FIRE, .gain = 1});
    assert_true(peak_over(mixer, 0.1F) > 0.3);
    mixer_destroy(mixer);
}

// Runs blocks of a steady level through it, and returns the last of what comes out.
static double limit(Limiter *limiter, float level, int32_t blocks) {
    StereoSample in[LIMITER_FRAMES];
    PcmFrame out[LIMITER_FRAMES] = {0};
    for (int32_t i = 0; i < LIMITER_FRAMES; i++) {
        in[i] = (StereoSample){level, -level};
    }
    for (int32_t i = 0; i < blocks; i++) {
        limiter_run(limiter, in, out);
        assert_between(peak_of(out, LIMITER_FRAMES), 0, (double)LIMITER_CEILING + 0.001);
    }
    return (double)out[LIMITER_FRAMES - 1].left / INT16_MAX;
}

TEST(the_limiter_reduces_a_sudden_peak_and_then_recovers) {
    Limiter limiter = {0};
    assert_near(limit(&limiter, 0.5F, 2), 0.5, 0.001);
    assert_near(limit(&limiter, 30, 3), (double)LIMITER_CEILING, 0.001);
    assert_between(limit(&limiter, 0.5F, 2), 0, 0.05);
    assert_near(limit(&limiter, 0.5F, 1500), 0.5, 0.001);
}

static bool load_layer(SynthPatch *patch, const char *layer, Error *error) {
    char text[512] = "";
    text_append(text, sizeof text, "{\"version\": 1, \"layers\": [{%s}]}", layer);
    return synth_patch_load(patch, scratch_file("trial.json", text), error);
}

TEST(a_note_has_its_pitch_and_the_loudness_of_its_patch) {
    SynthPatch patch;
    Error error;
    require(load_layer(&patch, "\"length\": 0.8, \"decay\": 0, \"notes\": \"C6 - -\"", &error));
    const Pcm pcm = synth_render(&patch, 0);
    require(pcm.count >= seconds_to_frames(0.99F));
    assert_near(pitch_of(pcm.frames), 1046.5, 3);
    assert_near(20 * log10(peak_of(pcm.frames, pcm.count) / sqrt(2)), -20, 0.3);
    free(pcm.frames);
}

TEST(a_broken_patch_is_rejected_naming_file_and_field) {
    static const char *const CASES[][2] = {
        {"\"wave\": \"kazoo\"", "layers[0]: \"wave\" must be one of"},
        {"\"pitch\": [440, \"high\"]", "\"pitch\" must be a number"},
        {"\"lowpass\": []", "\"lowpass\" must be a number"},
        {"\"length\": 1e9", "\"length\" is 1e+09"},
        {"\"vibrato\": {\"rate\": -1}", "\"vibrato\": \"rate\""},
        {"\"vibrato\": 5", "\"vibrato\" must be an object"},
        {"\"notes\": \"C4 H4\"", "\"notes\": \"H4\" is not a note"},
        {"\"notes\": \"- C4\"", "\"notes\": \"-\" is not a note"},
        {"\"notes\": 7", "\"notes\": there must be a note"},
        {"\"words\": \"ouch\"", "\"words\": \"ouch\""},
        {"\"start\": 4, \"length\": 4", "\"layers\" last 8 seconds"},
    };
    for (int32_t i = 0; i < COUNT_OF(CASES); i++) {
        SynthPatch patch;
        Error error;
        assert_false(load_layer(&patch, CASES[i][0], &error));
        assert_contains(error.text, "trial.json");
        assert_contains(error.text, CASES[i][1]);
    }
}

TEST(broken_and_missing_patches_are_skipped_and_the_rest_play) {
    scratch_file("click.json", "{\"version\": 2, \"layers\": [{}]}");
    scratch_file("jump.json", "{\"version\": 1, \"layers\": [{}]}");
    SoundList list = game_sound_list();
    text_copy(list.folder, sizeof list.folder, scratch_path("."));
    SoundBank *bank = finished_bank(list);
    Mixer *mixer = mixer_create(bank, NULL);
    mixer_play(mixer, (SoundCue){.sound = SOUND_CLICK, .gain = 1});
    assert_between(peak_over(mixer, 0.1F), 0, 0);
    mixer_play(mixer, (SoundCue){.sound = SOUND_JUMP, .gain = 1});
    assert_true(peak_over(mixer, 0.1F) > 0.1);
    mixer_destroy(mixer);
    sound_bank_destroy(bank);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_sound_is_audible_and_has_no_offset_or_click_at_its_ends),
        cmocka_unit_test(frequent_sounds_have_three_different_variants),
        cmocka_unit_test(each_volume_silences_only_its_own_sounds),
        cmocka_unit_test(a_sound_with_a_low_sample_rate_keeps_its_pitch),
        cmocka_unit_test(a_loud_sound_takes_the_voice_of_a_faint_one),
        cmocka_unit_test(the_limiter_reduces_a_sudden_peak_and_then_recovers),
        cmocka_unit_test(a_note_has_its_pitch_and_the_loudness_of_its_patch),
        cmocka_unit_test(a_broken_patch_is_rejected_naming_file_and_field),
        cmocka_unit_test(broken_and_missing_patches_are_skipped_and_the_rest_play),
    };
    return cmocka_run_group_tests(tests, load_shipped, unload);
}
