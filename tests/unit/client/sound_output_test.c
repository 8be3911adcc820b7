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

#define TEST_ON_TAPE(name) static void name(void **tape)

typedef struct {
    const char *path;
    Audio *audio;
    TestClient *client;
    SoundView *sound_view;
    int32_t start; // the frame at which the guest began to listen
    Seconds started_at;
} Tape;

static void pause_briefly(void) {
    clock_sleep_until(clock_now() + 0.001);
}

static int32_t frames_on(const Tape *tape) {
    struct stat status;
    require(stat(tape->path, &status) == 0);
    return (int32_t)((size_t)status.st_size / sizeof(PcmFrame));
}

static void await_frame(const Tape *tape, int32_t frame) {
    while (frames_on(tape) < frame) {
        pause_briefly();
    }
}

static int open_tape(void **state) {
    Tape *tape = *state = NEW(Tape);
    tape->path = scratch_path("sound.raw");
    setenv("SDL_AUDIODRIVER", "disk", 1);
    setenv("SDL_DISKAUDIOFILE", tape->path, 1);
    setenv("SDL_DISKAUDIODELAY", "1", 1); // milliseconds a buffer: about ten times real time
    tape->audio = audio_create();
    audio_start(tape->audio);
    while (!audio_ready(tape->audio)) {
        pause_briefly();
    }
    return 0;
}

static int close_tape(void **state) {
    audio_destroy(((Tape *)*state)->audio);
    free(*state);
    return 0;
}

// The match waits for the tape, so sounds are never closer together on it than they were in play.
static void record_frame(TestClient *client) {
    const Tape *tape = client->context;
    await_frame(tape,
                tape->start + seconds_to_frames((float)(client->network->now - tape->started_at)));
    const VisibleTee *tee = model_tee(client->model, test_client_player(client));
    const ListenerPositions listeners = {{tee != NULL ? tee->position : (Vec2d){0, 0}}, 1};
    sound_view_update(tape->sound_view, &listeners, client->network->now);
}

static void start_recording(Tape *tape, TestClient *client) {
    tape->client = client;
    tape->sound_view = sound_view_create(client->model, session_bus(client->session),
                                         cue_sink_of_audio(tape->audio));
    tape->start = frames_on(tape);
    tape->started_at = client->network->now;
    client->context = tape;
    client->after_frame = record_frame;
}

typedef struct {
    double left, right; // energy: seconds at full scale
    double peak;
} Levels;

// Lets the last sounds die away first.
static Levels finish_recording(Tape *tape) {
    tape->client->after_frame = NULL;
    sound_view_destroy(tape->sound_view);
    await_frame(tape, frames_on(tape) + seconds_to_frames(1.5F));
    Bytes bytes;
    Error error;
    require(file_read(tape->path, 1 << 30, &bytes, &error));
    const PcmFrame *frames = (const PcmFrame *)bytes.data;
    Levels levels = {0};
    for (size_t i = (size_t)tape->start; i < bytes.size / sizeof(PcmFrame); i++) {
        const double left = (double)frames[i].left / INT16_MAX;
        const double right = (double)frames[i].right / INT16_MAX;
        levels.left += left * left / SAMPLE_RATE;
        levels.right += right * right / SAMPLE_RATE;
        levels.peak = fmax(levels.peak, fmax(fabs(left), fabs(right)));
    }
    free(bytes.data);
    return levels;
}

static Levels record_shot(Tape *tape, TestClient *hearer, TestClient *shooter, Seconds duration) {
    start_recording(tape, hearer);
    input_latch_set(test_client_controls(shooter), CONTROL_FIRE, true);
    input_latch_set(test_client_controls(shooter), CONTROL_FIRE, false);
    test_network_run(hearer->network, duration);
    return finish_recording(tape);
}

TEST_ON_TAPE(a_shot_on_the_left_is_louder_on_the_left) {
    TestNetwork *network = fixture_network(fixture_hall_map(200), "dm", 0, NULL);
    TestClient *hearer = fixture_client(network, "hearer", CLEAN_LINK);
    TestClient *shooter = fixture_client(network, "shooter", CLEAN_LINK);
    test_network_run(network, 3);
    for (int32_t side = -1; side <= 1; side += 2) {
        fixture_place_tee(hearer, 3000, HALL_STAND);
        fixture_place_tee(shooter, 3000 + side * 500, HALL_STAND);
        input_latch_aim(test_client_controls(shooter), angle_from_direction(side, -0.2));
        test_network_run(network, 2);
        const Levels levels = record_shot(*tape, hearer, shooter, 0.25);
        assert_true(levels.peak > 0.1);
        assert_between(10 * log10(levels.right / levels.left) * side, 4, 12);
    }
    test_network_destroy(network);
}

TEST_ON_TAPE(a_predicted_shot_sounds_at_once_and_not_again) {
    TestNetwork *network = fixture_network(fixture_hall_map(200), "dm", 0, NULL);
    TestClient *client = fixture_client(network, "shooter", (LinkQuality){0.15, 0.02, 0.05});
    test_network_run(network, 1);
    const Levels before_any_answer = record_shot(*tape, client, client, 0.04);
    test_network_run(network, 2);
    const Levels long_after = record_shot(*tape, client, client, 1);
    assert_true(before_any_answer.peak > 0.2);
    assert_within_percent(long_after.left, before_any_answer.left, 30);
    test_network_destroy(network);
}

static void play_busily(TestClient *client) {
    random_input_play(client->context, test_client_controls(client), client->network->now);
}

TEST_ON_TAPE(a_fight_of_sixteen_does_not_clip) {
    TestNetwork *network = fixture_network(fixture_hall_map(24), "dm", 0, "pistol_damage=3");
    RandomInput players[15];
    for (int32_t i = 0; i < COUNT_OF(players); i++) {
        players[i] = (RandomInput){.random.seed = (uint64_t)i};
        TestClient *client = test_network_add_client(network, "player", "", CLEAN_LINK);
        client->context = &players[i];
        client->before_frame = play_busily;
    }
    TestClient *hearer = fixture_client(network, "hearer", CLEAN_LINK);
    test_network_run(network, 3);
    assert_int_equal(test_network_state(network)->player_ids.count, 16);
    start_recording(*tape, hearer);
    test_network_run(network, 6);
    // It is loud enough to need the limiter, which holds.
    assert_near(finish_recording(*tape).peak, (double)LIMITER_CEILING, 0.001);
    test_network_destroy(network);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shot_on_the_left_is_louder_on_the_left),
        cmocka_unit_test(a_predicted_shot_sounds_at_once_and_not_again),
        cmocka_unit_test(a_fight_of_sixteen_does_not_clip),
    };
    return cmocka_run_group_tests(tests, open_tape, close_tape);
}
