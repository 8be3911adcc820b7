// What reaches the device in a real session, as SDL's disk driver records it.
#include "client/platform/audio/limiter.h"
#include "client/view/sound/sound_view.h"
#include "shared/base/clock.h"
#include "shared/base/file.h"
#include "tests/lab/fixtures.h"
#include "tests/lab/random_input.h"
#include "tests/support/check.h"
#include "tests/support/process.h"

#include <sys/stat.h>

#define TEST_WITH_RECORDING(name) static void name(void **recording)

typedef struct {
    const char *path;
    Audio *audio;
    TestClient *client;
    SoundView *sound_view;
    int32_t start; // the frame at which the client began to listen
    Seconds started_at;
} AudioRecording;

static void pause_briefly(void) {
    clock_sleep_until(clock_now() + 0.001);
}

static int32_t frames_recorded(const AudioRecording *recording) {
    struct stat status;
    require(stat(recording->path, &status) == 0);
    return (int32_t)((size_t)status.st_size / sizeof(PcmFrame));
}

static void await_frame(const AudioRecording *recording, int32_t frame) {
    while (frames_recorded(recording) < frame) {
        pause_briefly();
    }
}

static int open_recording(void **state) {
    AudioRecording *recording = *state = NEW(AudioRecording);
    recording->path = scratch_path("sound.raw");
    setenv("SDL_AUDIODRIVER", "disk", 1);
    setenv("SDL_DISKAUDIOFILE", recording->path, 1);
    setenv("SDL_DISKAUDIODELAY", "1", 1); // milliseconds a buffer: about ten times real time
    recording->audio = game_audio_create();
    audio_start(recording->audio);
    while (!audio_ready(recording->audio)) {
        pause_briefly();
    }
    return 0;
}

static int close_recording(void **state) {
    audio_destroy(((AudioRecording *)*state)->audio);
    free(*state);
    return 0;
}

// The match waits for the recording, so sounds are never closer together in it than they were in
// play.
static void record_frame(TestClient *client) {
    const AudioRecording *recording = client->context;
    await_frame(recording, recording->start + seconds_to_frames((float)(client->network->now -
                                                                        recording->started_at)));
    const VisibleTee *tee = model_tee(client->model, test_client_player(client));
    const ListenerPositions listeners = {{tee != NULL ? tee->position : (Vec2d){0, 0}}, 1};
    sound_view_update(recording->sound_view, &listeners, client->network->now);
}

static void start_recording(AudioRecording *recording, TestClient *client) {
    recording->client = client;
    recording->sound_view = sound_view_create(client->model, session_bus(client->session),
                                              cue_sink_of_audio(recording->audio));
    recording->start = frames_recorded(recording);
    recording->started_at = client->network->now;
    client->context = recording;
    client->after_frame = record_frame;
}

typedef struct {
    double left, right; // energy: seconds at full scale
    double peak;
} Levels;

// Lets the last sounds die away first.
static Levels finish_recording(AudioRecording *recording) {
    recording->client->after_frame = NULL;
    sound_view_destroy(recording->sound_view);
    await_frame(recording, frames_recorded(recording) + seconds_to_frames(1.5F));
    Bytes bytes;
    Error error;
    require(file_read(recording->path, 1 << 30, &bytes, &error));
    const PcmFrame *frames = (const PcmFrame *)bytes.data;
    Levels levels = {0};
    for (size_t i = (size_t)recording->start; i < bytes.size / sizeof(PcmFrame); i++) {
        const double left = (double)frames[i].left / INT16_MAX;
        const double right = (double)frames[i].right / INT16_MAX;
        levels.left += left * left / SAMPLE_RATE;
        levels.right += right * right / SAMPLE_RATE;
        levels.peak = fmax(levels.peak, fmax(fabs(left), fabs(right)));
    }
    free(bytes.data);
    return levels;
}

static Levels record_shot(AudioRecording *recording, TestClient *listener, TestClient *shooter,
                          Seconds duration) {
    start_recording(recording, listener);
    input_latch_set(test_client_controls(shooter), CONTROL_FIRE, true);
    input_latch_set(test_client_controls(shooter), CONTROL_FIRE, false);
    test_network_run(listener->network, duration);
    return finish_recording(recording);
}

TEST_WITH_RECORDING(a_shot_on_the_left_is_louder_on_the_left) {
    TestNetwork *network = fixture_network(fixture_hall_map(200), "dm", 0, NULL);
    TestClient *listener = fixture_client(network, "hearer", CLEAN_LINK);
    TestClient *shooter = fixture_client(network, "shooter", CLEAN_LINK);
    test_network_run(network, 3);
    for (int32_t side = -1; side <= 1; side += 2) {
        fixture_place_tee(listener, 3000, HALL_STAND);
        fixture_place_tee(shooter, 3000 + side * 500, HALL_STAND);
        input_latch_aim(test_client_controls(shooter), angle_from_direction(side, -0.2));
        test_network_run(network, 2);
        const Levels levels = record_shot(*recording, listener, shooter, 0.25);
        assert_true(levels.peak > 0.1);
        assert_between(10 * log10(levels.right / levels.left) * side, 4, 12);
    }
    test_network_destroy(network);
}

TEST_WITH_RECORDING(a_predicted_shot_sounds_at_once_and_not_again) {
    TestNetwork *network = fixture_network(fixture_hall_map(200), "dm", 0, NULL);
    TestClient *client = fixture_client(network, "shooter", (LinkQuality){0.15, 0.02, 0.05});
    test_network_run(network, 1);
    const Levels before_any_answer = record_shot(*recording, client, client, 0.04);
    test_network_run(network, 2);
    const Levels long_after = record_shot(*recording, client, client, 1);
    assert_true(before_any_answer.peak > 0.2);
    assert_within_percent(long_after.left, before_any_answer.left, 30);
    test_network_destroy(network);
}

static void play_randomly(TestClient *client) {
    random_input_play(client->context, test_client_controls(client), client->network->now);
}

TEST_WITH_RECORDING(a_fight_of_sixteen_does_not_clip) {
    TestNetwork *network = fixture_network(fixture_hall_map(24), "dm", 0, "pistol_damage=3");
    RandomInput players[15];
    for (int32_t i = 0; i < COUNT_OF(players); i++) {
        players[i] = (RandomInput){.random.seed = (uint64_t)i};
        TestClient *client = test_network_add_client(network, "player", "", CLEAN_LINK);
        client->context = &players[i];
        client->before_frame = play_randomly;
    }
    TestClient *listener = fixture_client(network, "hearer", CLEAN_LINK);
    test_network_run(network, 3);
    assert_int_equal(test_network_state(network)->player_ids.count, 16);
    start_recording(*recording, listener);
    test_network_run(network, 6);
    // It is loud enough to need the limiter, which holds.
    assert_near(finish_recording(*recording).peak, (double)LIMITER_CEILING, 0.001);
    test_network_destroy(network);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shot_on_the_left_is_louder_on_the_left),
        cmocka_unit_test(a_predicted_shot_sounds_at_once_and_not_again),
        cmocka_unit_test(a_fight_of_sixteen_does_not_clip),
    };
    return cmocka_run_group_tests(tests, open_recording, close_recording);
}
