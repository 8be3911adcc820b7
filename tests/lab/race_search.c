#include "tests/lab/race_search.h"

#include "shared/base/hash.h"
#include "shared/sim/terrain.h"

#include <string.h>

enum {
    WIDTH = 300,                     // scenes kept after each move
    TRIES = 16,                      // moves tried from each
    PER_PLACE = 6,                   // kept with their tees in one place, so that some hang back
    PLACE_SHIFT = TILE_SHIFT + 1,    // a place is two tiles wide
    ANCHOR_SHIFT = TILE_SHIFT + 3,   // and the hook's hold counts to eight
    PLACES = 1 << 16,                // they are told apart by a hash
    AIM_SPEED = TURN / 45,           // a step
    PATIENCE = 8 * STEPS_PER_SECOND, // without getting further, before it goes back to a foothold
    MOST_SETBACKS = 10,              // in a row
    CALM_SPEED = 560 * UNIT / STEPS_PER_SECOND, // sideways; it leaves people time to gain
    MAX_SHOTS = 4,
};

// A scene's cost is the tiles that it has to go, and these.
static const double KEY_COST = 1.5;     // for each press or turn so far
static const double RISK_COST = 0.25;   // for each step so far within a tile of ice
static const double HASTE_COST = 3;     // for each step so far on a hook and past CALM_SPEED
static const double LEG_COST = 4;       // for each leg left
static const double NO_JUMP_COST = 1.5; // while the air jump is spent
static const double STALE_COST = 0.05;  // for each scene kept in that place before

// All that differs between two tries.
typedef struct {
    uint32_t step;
    Tee tees[MAX_RUNNERS];
    int32_t aim_slack[MAX_RUNNERS]; // steps since the aim was last needed
    int32_t shot_count;
    Projectile shots[MAX_SHOTS];
    int32_t leg;
    int32_t trail; // its last move's index in Search.trail, or -1
    double effort, to_go, cost;
    Switch switches[MARK_NUMBERS];
} Scene;

typedef struct {
    RaceMove move;
    int32_t before;
} Footprint;

typedef struct {
    const Scene *scene;
} Rank;

typedef struct {
    const RaceHeuristic *heuristic;
    int32_t hold;
    Random random;
    Sandbox *game;
    StageId stage;
    LIST(Footprint) trail;
    Scene best, foothold; // the furthest so far, and the furthest with everyone standing
    int32_t beam_count, try_count;
    Scene beam[WIDTH], tries[WIDTH * TRIES];
    Rank ranking[WIDTH * TRIES];
    int32_t visits[PLACES];
} Search;

static size_t switches_size(const Search *search) {
    return (size_t)search->heuristic->map->marks.switch_count * sizeof(Switch);
}

static void restore(Search *search, const Scene *scene) {
    State *state = world_edit(&search->game->world);
    state->step = scene->step;
    for (PlayerId id = 0; id < search->heuristic->runners; id++) {
        state->tees[id] = scene->tees[id];
        state->players[id].idle = 0;
    }
    state->projectile_count = scene->shot_count;
    memcpy(state->projectiles, scene->shots, sizeof scene->shots);
    memcpy(state->switches[search->stage], scene->switches, switches_size(search));
}

static bool capture(const Search *search, Scene *scene) {
    const State *state = sandbox_state(search->game);
    scene->step = state->step;
    memcpy(scene->tees, state->tees, sizeof scene->tees);
    scene->shot_count = state->projectile_count;
    memcpy(scene->shots, state->projectiles, sizeof scene->shots);
    memcpy(scene->switches, state->switches[search->stage], switches_size(search));
    return scene->shot_count <= MAX_SHOTS;
}

static bool chance(Search *search, int32_t percent) {
    return random_int(&search->random, 1, 100) <= percent;
}

// Anywhere that the hand has had time to reach, and often toward the mate.
static Angle pick_aim(Search *search, const Scene *scene, PlayerId id) {
    const Tee *tee = &scene->tees[id];
    const int32_t reach = MIN(scene->aim_slack[id] * AIM_SPEED, TURN / 2);
    Angle turn = random_int(&search->random, -reach, reach);
    if (search->heuristic->runners > 1 && chance(search, 30)) {
        const Angle mate = vec_angle(vec_sub(scene->tees[1 - id].position, tee->position));
        turn = angle_wrap(mate - tee->input.aim + TURN / 2) - TURN / 2;
    }
    return angle_wrap(tee->input.aim + CLAMP(turn, -reach, reach));
}

static Input pick_input(Search *search, Scene *scene, PlayerId id) {
    const Tee *tee = &scene->tees[id];
    const Input *before = &tee->input;
    const Weapon weapon = search->heuristic->legs.items[scene->leg].weapon;
    Input input = *before;
    input.move = chance(search, 30) ? random_int(&search->random, -1, 1) : input.move;
    button_set(&input.jump, !before->jump.held && chance(search, 20));
    button_set(&input.hook, before->hook.held ? tee->hook.state != HOOK_IDLE && chance(search, 60)
                                              : chance(search, 35));
    if (weapon != WEAPON_NONE && inventory_has(&tee->arms, weapon) && input.weapon != weapon) {
        input_request_weapon(&input, weapon);
    }
    button_set(&input.fire, tee->arms.in_hand == weapon && tee->arms.reload == 0 &&
                                !before->fire.held && chance(search, 25));
    const bool aims = race_move_needs_aim(before, &input);
    input.aim = aims ? pick_aim(search, scene, id) : input.aim;
    scene->aim_slack[id] = aims ? 0 : scene->aim_slack[id] + search->hold;
    scene->effort += KEY_COST * ((input.move != before->move) + input.jump.held + aims);
    return input;
}

static bool is_near_ice(const Map *map, Vec position) {
    static const Vec SIDES[] = {{-TILE, 0}, {TILE, 0}, {0, -TILE}, {0, TILE}};
    for (int32_t i = 0; i < COUNT_OF(SIDES); i++) {
        if (terrain_at(map, vec_add(position, SIDES[i])) == TILE_FREEZE) {
            return true;
        }
    }
    return false;
}

// Judges the step just taken. Returns false if it ends the try.
static bool follow(const Search *search, Scene *scene) {
    const RaceHeuristic *heuristic = search->heuristic;
    const RaceLeg *leg = &heuristic->legs.items[scene->leg];
    bool arrived = scene->leg + 1 < heuristic->legs.count;
    for (PlayerId id = 0; id < heuristic->runners; id++) {
        const Tee *tee = &sandbox_state(search->game)->tees[id];
        if (tee->state != TEE_ALIVE || (tee->frozen > 0 && !leg->icy)) {
            return false;
        }
        scene->effort += !leg->icy && is_near_ice(heuristic->map, tee->position) ? RISK_COST : 0;
        const bool hasty = tee->hook.state == HOOK_ON_WALL && int_abs(tee->velocity.x) > CALM_SPEED;
        scene->effort += hasty ? HASTE_COST : 0;
        arrived = arrived && (tee->frozen == 0 || leg[1].icy) &&
                  race_heuristic_distance(heuristic, scene->leg, id, tee->position) <= leg->within;
    }
    scene->leg += arrived;
    return true;
}

static int32_t place_of_scene(const Search *search, const Scene *scene) {
    uint64_t hash = (uint64_t)scene->leg;
    for (PlayerId id = 0; id < search->heuristic->runners; id++) {
        const Tee *tee = &scene->tees[id];
        hash =
            hash_add(hash_add(hash, tee->frozen > 0), (uint32_t)(tee->position.x >> PLACE_SHIFT));
        hash = hash_add(hash, (uint32_t)(tee->position.y >> PLACE_SHIFT));
        if (tee->hook.state == HOOK_ON_WALL) { // a hook may pay off only much later
            hash = hash_add(hash, (uint32_t)(tee->hook.tip.x >> ANCHOR_SHIFT));
        }
    }
    return (int32_t)(hash % PLACES);
}

// The ground gained in the last move counts again, as a guess at the next.
static void appraise(const Search *search, Scene *scene) {
    const RaceHeuristic *heuristic = search->heuristic;
    const double before = scene->to_go;
    scene->to_go =
        heuristic->legs.items[scene->leg].beyond + LEG_COST * (heuristic->legs.count - scene->leg);
    scene->cost = scene->effort + STALE_COST * search->visits[place_of_scene(search, scene)];
    for (PlayerId id = 0; id < heuristic->runners; id++) {
        const Tee *tee = &scene->tees[id];
        if (tee->lap.state < LAP_ARRIVED) {
            scene->to_go += race_heuristic_distance(heuristic, scene->leg, id, tee->position);
        }
        scene->cost += tee->air_jump_spent ? NO_JUMP_COST : 0;
    }
    scene->cost += scene->to_go + CLAMP(scene->to_go - before, -LEG_COST, LEG_COST);
}

static void try_move(Search *search, const Scene *from) {
    Sandbox *game = search->game;
    Scene *scene = &search->tries[search->try_count];
    memcpy(scene, from, offsetof(Scene, switches));
    restore(search, from);
    for (PlayerId id = 0; id < search->heuristic->runners; id++) {
        game->inputs[id] = pick_input(search, scene, id);
    }
    for (int32_t step = 0; step < search->hold; step++) {
        game->events.count = 0;
        world_step(&game->world, &(StepParams){game->inputs, .history = &game->history},
                   &game->events);
        if (!follow(search, scene)) {
            return;
        }
    }
    if (capture(search, scene)) {
        appraise(search, scene);
        search->ranking[search->try_count++].scene = scene;
    }
}

static int by_cost(const void *left, const void *right) {
    const Scene *a = ((const Rank *)left)->scene;
    const Scene *b = ((const Rank *)right)->scene;
    return a->cost != b->cost ? (a->cost > b->cost) - (a->cost < b->cost) : (a > b) - (a < b);
}

// Whether the tees of two scenes in one place will go on much alike.
static bool are_alike(const Search *search, const Scene *a, const Scene *b) {
    bool alike = a->shot_count == b->shot_count;
    for (PlayerId id = 0; alike && id < search->heuristic->runners; id++) {
        const Tee *one = &a->tees[id];
        const Tee *other = &b->tees[id];
        alike = vec_shorter_than(vec_sub(one->position, other->position), TILE / 2) &&
                vec_shorter_than(vec_sub(one->velocity, other->velocity), 2 * UNIT) &&
                one->hook.state == other->hook.state &&
                one->air_jump_spent == other->air_jump_spent;
    }
    return alike;
}

static bool adds_variety(const Search *search, const int32_t *places, const Scene *scene) {
    const int32_t place = place_of_scene(search, scene);
    int32_t crowd = 0;
    for (int32_t i = 0; i < search->beam_count; i++) {
        if (places[i] == place &&
            (++crowd == PER_PLACE || are_alike(search, scene, &search->beam[i]))) {
            return false;
        }
    }
    return true;
}

static void keep(Search *search, const Scene *scene) {
    Footprint *print = LIST_ADD(search->trail);
    print->before = scene->trail;
    for (PlayerId id = 0; id < MAX_RUNNERS; id++) {
        print->move.inputs[id] = scene->tees[id].input;
    }
    Scene *kept = &search->beam[search->beam_count++];
    *kept = *scene;
    kept->trail = search->trail.count - 1;
    search->visits[place_of_scene(search, scene)]++;
}

static void advance(Search *search) {
    search->try_count = 0;
    for (int32_t i = 0; i < search->beam_count * TRIES; i++) {
        try_move(search, &search->beam[i / TRIES]);
    }
    qsort(search->ranking, (size_t)search->try_count, sizeof(Rank), by_cost);
    int32_t places[WIDTH] = {0};
    search->beam_count = 0;
    for (int32_t i = 0; i < search->try_count && search->beam_count < WIDTH; i++) {
        if (adds_variety(search, places, search->ranking[i].scene)) {
            places[search->beam_count] = place_of_scene(search, search->ranking[i].scene);
            keep(search, search->ranking[i].scene);
        }
    }
}

static bool is_done(const Scene *scene) {
    return scene->tees[0].lap.state == LAP_DONE;
}

static bool is_standing(const Search *search, const Scene *scene) {
    bool standing = true;
    for (PlayerId id = 0; id < search->heuristic->runners; id++) {
        standing = standing && scene->tees[id].frozen == 0 &&
                   terrain_is_on_ground(search->heuristic->map, &search->game->world.rules,
                                        scene->tees[id].position);
    }
    return standing;
}

// Goes on from the foothold until it is done or stuck. Returns whether it got any further.
static bool push_on(Search *search) {
    const double before = search->best.to_go;
    Scene *best = &search->best;
    search->beam[0] = search->foothold;
    search->beam_count = 1;
    for (int32_t waited = 0; waited < PATIENCE && !is_done(best); waited += search->hold) {
        advance(search);
        for (int32_t i = 0; i < search->beam_count && !is_done(best); i++) {
            const Scene *scene = &search->beam[i];
            if (is_done(scene) || scene->to_go < best->to_go - 1) {
                *best = *scene;
                waited = 0;
            }
            if (scene->to_go < search->foothold.to_go - 1 && is_standing(search, scene)) {
                search->foothold = *scene;
            }
        }
    }
    return best->to_go < before;
}

static void retrace(const Search *search, int32_t last, RaceMoves *moves) {
    int32_t count = 0;
    for (int32_t i = last; i >= 0; i = search->trail.items[i].before) {
        count++;
    }
    LIST_RESERVE(moves->list, count);
    moves->list.count = count;
    for (int32_t i = last; i >= 0; i = search->trail.items[i].before) {
        moves->list.items[--count] = search->trail.items[i].move;
    }
}

bool race_search(const RaceHeuristic *heuristic, uint32_t seed, RaceMoves *moves, Error *error) {
    Search *search = NEW(Search);
    search->heuristic = heuristic;
    search->hold = moves->hold;
    search->random.seed = seed;
    search->game = race_moves_set_up(heuristic->map, heuristic->runners);
    search->stage = sandbox_state(search->game)->players[0].stage;
    search->best.trail = -1;
    capture(search, &search->best);
    appraise(search, &search->best);
    search->foothold = search->best;
    for (int32_t setbacks = 0; setbacks < MOST_SETBACKS && !is_done(&search->best);) {
        setbacks = push_on(search) ? 0 : setbacks + 1;
    }
    const Scene best = search->best;
    retrace(search, best.trail, moves);
    sandbox_destroy(search->game);
    free(search->trail.items);
    free(search);
    const Vec stuck = best.tees[0].position;
    return is_done(&best) || FAIL(error, "the search stuck in leg %d, at tile %d, %d", best.leg + 1,
                                  stuck.x >> TILE_SHIFT, stuck.y >> TILE_SHIFT);
}
