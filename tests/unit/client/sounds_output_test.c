// What reaches the device in a real session, as SDL's disk driver records it.
#include "audio/limiter.h"
#include "base/clock.h"
#include "base/file.h"
#include "lab/busy.h"
#include "lab/grounds.h"
#include "sounds/sounds.h"
#include "support/check.h"
#include "support/process.h"

#include <sys/stat.h>

#define TEST_ON_TAPE(name) static void name(void **tape)

typedef struct {
    const char *path;
    Audio *audio;
    Guest *guest;
    Sounds *sounds;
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
static void record_frame(Guest *guest) {
    const Tape *tape = guest->context;
    await_frame(tape, tape->start + frames_in((float)(guest->party->now - tape->started_at)));
    const SeenTee *tee = model_tee(guest->model, guest_player(guest));
    const Ears ears = {{tee != NULL ? tee->position : (Place){0, 0}}, 1};
    sounds_update(tape->sounds, &ears, guest->party->now);
}

static void start_recording(Tape *tape, Guest *guest) {
    tape->guest = guest;
    tape->sounds =
        sounds_create(guest->model, session_bus(guest->session), speaker_of_audio(tape->audio));
    tape->start = frames_on(tape);
    tape->started_at = guest->party->now;
    guest->context = tape;
    guest->after_frame = record_frame;
}

typedef struct {
    double left, right; // energy: seconds at full scale
    double peak;
} Levels;

// Lets the last sounds die away first.
static Levels finish_recording(Tape *tape) {
    tape->guest->after_frame = NULL;
    sounds_destroy(tape->sounds);
    await_frame(tape, frames_on(tape) + frames_in(1.5F));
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

static Levels record_shot(Tape *tape, Guest *hearer, Guest *shooter, Seconds duration) {
    start_recording(tape, hearer);
    controls_set(guest_controls(shooter), CONTROL_FIRE, true);
    controls_set(guest_controls(shooter), CONTROL_FIRE, false);
    party_run(hearer->party, duration);
    return finish_recording(tape);
}

TEST_ON_TAPE(a_shot_on_the_left_is_louder_on_the_left) {
    Party *party = ground_party(ground_hall(200), "dm", 0, NULL);
    Guest *hearer = ground_guest(party, "hearer", CLEAN_LINK);
    Guest *shooter = ground_guest(party, "shooter", CLEAN_LINK);
    party_run(party, 3);
    for (int32_t side = -1; side <= 1; side += 2) {
        ground_place(hearer, 3000, HALL_STAND);
        ground_place(shooter, 3000 + side * 500, HALL_STAND);
        controls_aim(guest_controls(shooter), angle_toward(side, -0.2));
        party_run(party, 2);
        const Levels levels = record_shot(*tape, hearer, shooter, 0.25);
        assert_true(levels.peak > 0.1);
        assert_between(10 * log10(levels.right / levels.left) * side, 4, 12);
    }
    party_destroy(party);
}

TEST_ON_TAPE(a_predicted_shot_sounds_at_once_and_not_again) {
    Party *party = ground_party(ground_hall(200), "dm", 0, NULL);
    Guest *guest = ground_guest(party, "shooter", (LinkQuality){0.15, 0.02, 0.05});
    party_run(party, 1);
    const Levels before_any_answer = record_shot(*tape, guest, guest, 0.04);
    party_run(party, 2);
    const Levels long_after = record_shot(*tape, guest, guest, 1);
    assert_true(before_any_answer.peak > 0.2);
    assert_within_percent(long_after.left, before_any_answer.left, 30);
    party_destroy(party);
}

static void play_busily(Guest *guest) {
    busy_play(guest->context, guest_controls(guest), guest->party->now);
}

TEST_ON_TAPE(a_fight_of_sixteen_does_not_clip) {
    Party *party = ground_party(ground_hall(24), "dm", 0, "pistol_damage=3");
    Busy players[15];
    for (int32_t i = 0; i < COUNT_OF(players); i++) {
        players[i] = (Busy){.random.seed = (uint64_t)i};
        Guest *guest = party_invite(party, "player", "", CLEAN_LINK);
        guest->context = &players[i];
        guest->before_frame = play_busily;
    }
    Guest *hearer = ground_guest(party, "hearer", CLEAN_LINK);
    party_run(party, 3);
    assert_int_equal(party_state(party)->player_ids.count, 16);
    start_recording(*tape, hearer);
    party_run(party, 6);
    // It is loud enough to need the limiter, which holds.
    assert_near(finish_recording(*tape).peak, (double)LIMITER_CEILING, 0.001);
    party_destroy(party);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shot_on_the_left_is_louder_on_the_left),
        cmocka_unit_test(a_predicted_shot_sounds_at_once_and_not_again),
        cmocka_unit_test(a_fight_of_sixteen_does_not_clip),
    };
    return cmocka_run_group_tests(tests, open_tape, close_tape);
}
