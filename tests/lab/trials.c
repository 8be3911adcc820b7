#include "lab/trials.h"

#include "lab/busy.h"
#include "lab/grounds.h"
#include "sim/arms.h"

#include <math.h>

typedef LIST(double) Samples;

static int by_size(const void *a, const void *b) {
    const double difference = *(const double *)a - *(const double *)b;
    return (difference > 0) - (difference < 0);
}

static double quantile(Samples *samples, double share) {
    if (samples->count == 0) {
        return 0;
    }
    qsort(samples->items, (size_t)samples->count, sizeof(double), by_size);
    return samples->items[(int32_t)(share * (samples->count - 1))];
}

static Party *party_for(Trial trial, Map *map, const char *tuning) {
    Party *party = ground_party(map, "dm", 0, tuning);
    party->random.seed = trial.seed;
    return party;
}

static Guest *invite(Party *party, Trial trial, void *context) {
    Guest *guest = party_invite(party, "trial", "", trial.quality);
    guest->frames_per_second = trial.frames_per_second;
    guest->context = context;
    return guest;
}

static void play_busily(Guest *guest) {
    busy_play(guest->context, guest_controls(guest), guest->party->now);
}

// --- Corrections

typedef struct {
    Busy hands; // first, for play_busily
    Listener listener;
    CorrectionFigures figures;
    Samples sizes;
} Acrobat;

// Every shot goes at its own feet.
static void perform(Guest *guest) {
    Acrobat *acrobat = guest->context;
    Controls *controls = guest_controls(guest);
    busy_play(&acrobat->hands, controls, guest->party->now);
    if (controls->input.fire.held) {
        controls->input.aim = controls->latched_aim = TURN / 4;
    }
    controls->input.weapon = WEAPON_GRENADE;
}

static void note_correction(Guest *guest) {
    Acrobat *acrobat = guest->context;
    if (guest->model->link.corrections > acrobat->sizes.count) {
        *LIST_ADD(acrobat->sizes) = guest->model->link.last_correction;
    }
}

static void note_deed(void *context, const Notice *notice) {
    CorrectionFigures *figures = context;
    figures->jumps += notice->name == EVENT_JUMP;
    figures->hooks += notice->name == EVENT_HOOK_WALL;
    figures->rocket_jumps += notice->name == EVENT_HIT && notice->event.other == notice->event.tee;
}

CorrectionFigures trial_corrections(Trial trial, int32_t others) {
    Party *party =
        party_for(trial, ground_arena(),
                  others > 0 ? "score_limit=9999" : "grenade_at_spawn=1 max_ammo=99 max_health=99");
    Acrobat acrobat = {.hands.random.seed = trial.seed};
    acrobat.listener.context = &acrobat.figures;
    Guest *guest = invite(party, trial, &acrobat);
    guest->before_frame = others > 0 ? play_busily : perform;
    guest->after_frame = note_correction;
    const EventKind deeds[] = {EVENT_JUMP, EVENT_HOOK_WALL, EVENT_HIT};
    for (int32_t i = 0; i < COUNT_OF(deeds); i++) {
        bus_subscribe(session_bus(guest->session), &acrobat.listener, 0, (int32_t)deeds[i],
                      note_deed);
    }
    party_run(party, 1);
    Busy *crowd = NEW_ARRAY(Busy, others + 1);
    for (int32_t i = 0; i < others; i++) {
        crowd[i].random.seed = hash_add(trial.seed, (uint64_t)i);
        invite(party, trial, &crowd[i])->before_frame = play_busily;
    }
    party_run(party, 59);
    CorrectionFigures figures = acrobat.figures;
    figures.snapshots = guest->model->link.snapshots;
    figures.corrections = guest->model->link.corrections;
    figures.median = quantile(&acrobat.sizes, 0.5);
    figures.worst_tenth = quantile(&acrobat.sizes, 0.9);
    party_destroy(party);
    free(acrobat.sizes.items);
    free(crowd);
    return figures;
}

// --- A remote tee, as drawn

typedef struct {
    PlayerId subject;
    bool has_last;
    Place last;
    int64_t frames, uneven;
    LIST(Tee) truth; // the subject at each tick
    Samples errors;
} Watch;

// The watcher spectates, and its camera follows the subject, who has a perfect link.
static Guest *watch_subject(Party *party, Trial trial, Watch *watch, Guest **subject) {
    *subject = party_invite(party, "subject", "", (LinkQuality){0});
    Guest *watcher = invite(party, trial, watch);
    party_run(party, 2);
    watch->subject = guest_player(*subject);
    session_say(watcher->session, 0, CHANNEL_ALL, "/spectate");
    session_set_gaze(watcher->session, 0, (Gaze){.kind = GAZE_AT_PLAYER, .player = watch->subject});
    party_run(party, 1);
    return watcher;
}

static void judge_speed(Guest *guest) {
    Watch *watch = guest->context;
    const SeenTee *tee = model_tee(guest->model, watch->subject);
    const double speed =
        tee != NULL ? (tee->position.x - watch->last.x) * guest->frames_per_second : 0;
    watch->frames += watch->has_last;
    watch->uneven += watch->has_last && fabs(speed - 500) > 50;
    watch->last = tee != NULL ? tee->position : watch->last;
    watch->has_last = true;
}

double trial_uneven_frames(Trial trial) {
    Party *party = party_for(trial, ground_hall(1100), "bench_time=0");
    Watch watch = {0};
    Guest *runner = NULL;
    Guest *watcher = watch_subject(party, trial, &watch, &runner);
    ground_place(runner, 100, HALL_STAND);
    controls_set(guest_controls(runner), CONTROL_RIGHT, true);
    party_run(party, 1);
    watcher->after_frame = judge_speed;
    party_run(party, 60);
    party_destroy(party);
    return (double)watch.uneven / (double)watch.frames;
}

static void record_truth(Party *party) {
    Watch *watch = party->context;
    const State *state = party_state(party);
    const World *world = server_world(party->server);
    LIST_RESERVE(watch->truth, (int32_t)state->step + 1);
    watch->truth.count = (int32_t)state->step + 1;
    watch->truth.items[state->step - 1] = world_previous(world)->tees[watch->subject];
    watch->truth.items[state->step] = state->tees[watch->subject];
}

static void judge_path(Guest *guest) {
    Watch *watch = guest->context;
    const SeenTee *tee = model_tee(guest->model, watch->subject);
    const double moment = guest_controls(guest)->seen_step;
    if (tee == NULL || tee->core.state != TEE_ALIVE || moment + 1 >= watch->truth.count) {
        return;
    }
    const Tee *before = &watch->truth.items[(int32_t)moment];
    if (before[0].life == before[1].life) {
        const Place real = place_between(place_of(before[0].position), place_of(before[1].position),
                                         moment - floor(moment));
        *LIST_ADD(watch->errors) = place_distance(real, tee->position);
    }
}

double trial_path_error(Trial trial) {
    Party *party = party_for(trial, ground_arena(), "grenade_at_spawn=1 score_limit=9999");
    Watch watch = {0};
    Guest *fighter = NULL;
    Guest *watcher = watch_subject(party, trial, &watch, &fighter);
    Busy crowd[8] = {0};
    for (int32_t i = 0; i < COUNT_OF(crowd); i++) {
        Guest *guest = i == 0 ? fighter : party_invite(party, "foe", "", (LinkQuality){0});
        crowd[i].random.seed = hash_add(trial.seed, (uint64_t)i);
        guest->context = &crowd[i];
        guest->before_frame = play_busily;
    }
    party->context = &watch;
    party->after_tick = record_truth;
    party_run(party, 1);
    watcher->after_frame = judge_path;
    party_run(party, 60);
    party_destroy(party);
    const double error = quantile(&watch.errors, 0.95);
    free(watch.errors.items);
    free(watch.truth.items);
    return error;
}

// --- Lag compensation

static void count_hit(void *context, const Notice *notice) {
    *(int32_t *)context += notice->event.weapon == WEAPON_LASER;
}

// The shooter hangs from a block, and the other runs to and fro below.
int32_t trial_laser_hits(Trial trial, bool compensated) {
    Map *map = ground_hall(40);
    map->tiles[9 * map->width + 20] = TILE_SOLID;
    Party *party =
        party_for(trial, map,
                  compensated ? "laser_damage=0 laser_at_spawn=1 beam_bounces=0"
                              : "laser_damage=0 laser_at_spawn=1 beam_bounces=0 lag_limit=0");
    Guest *runner = invite(party, trial, NULL);
    Guest *shooter = invite(party, trial, NULL);
    party_run(party, 3);
    int32_t hits = 0;
    const Listener listener = {.context = &hits};
    bus_subscribe(session_bus(shooter->session), &listener, SCOPE_ANY, EVENT_HIT, count_hit);
    ground_place(shooter, 20 * TILE_SIZE + 16, 10 * TILE_SIZE + 40);
    controls_aim(guest_controls(shooter), angle_toward(0, -1));
    party_run(party, 0.1);
    controls_set(guest_controls(shooter), CONTROL_HOOK, true);
    Random random = {.seed = trial.seed};
    for (int32_t shot = 0; shot < 100; shot++) {
        const bool rightward = shot % 2 == 0;
        ground_place(runner, rightward ? 200 : 1080, HALL_STAND);
        controls_set(guest_controls(runner), CONTROL_RIGHT, rightward);
        controls_set(guest_controls(runner), CONTROL_LEFT, !rightward);
        arms_give(&party_state(party)->tees[guest_player(shooter)].arms, shooter->model->rules,
                  WEAPON_LASER);
        party_run(party, random_real(&random, 0.8, 1.5));

        const SeenTee *target = model_tee(shooter->model, guest_player(runner));
        const SeenTee *own = model_tee(shooter->model, guest_player(shooter));
        assert(target != NULL && own != NULL);
        const Place aim = place_sub(target->position, own->position);
        controls_aim(guest_controls(shooter), angle_toward(aim.x, aim.y));
        controls_set(guest_controls(shooter), CONTROL_FIRE, true);
        controls_set(guest_controls(shooter), CONTROL_FIRE, false);
        party_run(party, 0.5);
    }
    party_destroy(party);
    return hits;
}
