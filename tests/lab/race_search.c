#include "tests/lab/race_search.h"

#include "shared/base/hash.h"
#include "shared/sim/terrain.h"

#include <string.h>

enum {
    BEAM_WIDTH = 300,                   // nodes kept after each move
    TRIES = 16,                         // moves tried from each
    PER_CELL = 6,                       // nodes kept in one cell, for variety
    CELL_SHIFT = TILE_SHIFT + 1,        // a cell is two tiles wide
    ANCHOR_SHIFT = TILE_SHIFT + 3,      // and eight for the hook's position
    CELLS = 1 << 16,                    // cells are hashed
    AIM_SPEED = TURN / 45,              // a step
    STUCK_STEPS = 8 * STEPS_PER_SECOND, // without progress, before it backtracks to the checkpoint
    MAX_FAILURES = 10,                  // in a row
    MAX_SWING_SPEED =
        560 * UNIT / STEPS_PER_SECOND, // sideways; low enough that people can beat the run
    MAX_SHOTS = 4,
    MAX_INCOMING = 16, // turret shots
};

// A node's cost is the tiles that it has to go, plus these.
static const double KEY_COST = 1.5;      // for each press or turn so far
static const double RISK_COST = 0.25;    // for each step so far within a tile of a freeze tile
static const double SPEEDING_COST = 3;   // for each step so far on a hook and past MAX_SWING_SPEED
static const double LEG_COST = 4;        // for each leg left
static const double NO_JUMP_COST = 1.5;  // while the air jump is spent
static const double REVISIT_COST = 0.05; // for each node kept in that cell before

// A search node: the part of the state that differs between two tries.
typedef struct {
    uint32_t step;
    Tee tees[MAX_RUNNERS];
    int32_t aim_slack[MAX_RUNNERS]; // steps since the aim was last needed
    int32_t shot_count;
    Projectile shots[MAX_SHOTS];
    int32_t turret_shot_count;
    TurretShot turret_shots[MAX_INCOMING];
    int32_t leg;
    int32_t path; // its last move's index in Search.trail, or -1
    double effort, to_go, cost;
    Switch switches[MARK_NUMBERS];
} Node;

typedef struct {
    RaceMove move;
    int32_t before;
} PathEntry;

typedef struct {
    const Node *node;
} Rank;

typedef struct {
    const RaceHeuristic *heuristic;
    int32_t hold;
    Random random;
    Sandbox *game;
    StageId stage;
    LIST(PathEntry) path;
    Node best, checkpoint; // the furthest so far, and the furthest with everyone standing
    int32_t beam_count, try_count;
    Node beam[BEAM_WIDTH], tries[BEAM_WIDTH * TRIES];
    Rank ranking[BEAM_WIDTH * TRIES];
    int32_t visits[CELLS];
} Search;

static size_t switches_size(const Search *search) {
    return (size_t)search->heuristic->map->marks.switch_count * sizeof(Switch);
}

static void restore(Search *search, const Node *node) {
    State *state = world_edit(&search->game->world);
    state->step = node->step;
    for (PlayerId id = 0; id < search->heuristic->runners; id++) {
        state->tees[id] = node->tees[id];
        state->players[id].idle = 0;
    }
    state->projectile_count = node->shot_count;
    memcpy(state->projectiles, node->shots, sizeof node->shots);
    state->turret_shot_count = node->turret_shot_count;
    memcpy(state->turret_shots, node->turret_shots, sizeof node->turret_shots);
    memcpy(state->switches[search->stage], node->switches, switches_size(search));
}

static bool capture(const Search *search, Node *node) {
    const State *state = sandbox_state(search->game);
    node->step = state->step;
    memcpy(node->tees, state->tees, sizeof node->tees);
    node->shot_count = state->projectile_count;
    memcpy(node->shots, state->projectiles, sizeof node->shots);
    node->turret_shot_count = state->turret_shot_count;
    memcpy(node->turret_shots, state->turret_shots, sizeof node->turret_shots);
    memcpy(node->switches, state->switches[search->stage], switches_size(search));
    return node->shot_count <= MAX_SHOTS && node->turret_shot_count <= MAX_INCOMING;
}

static bool chance(Search *search, int32_t percent) {
    return random_int(&search->random, 1, 100) <= percent;
}

// Any angle that the aim has had time to reach, and often toward the teammate.
static Angle pick_aim(Search *search, const Node *node, PlayerId id) {
    const Tee *tee = &node->tees[id];
    const int32_t reach = MIN(node->aim_slack[id] * AIM_SPEED, TURN / 2);
    Angle turn = random_int(&search->random, -reach, reach);
    if (search->heuristic->runners > 1 && chance(search, 30)) {
        const Angle teammate = vec_angle(vec_sub(node->tees[1 - id].position, tee->position));
        turn = angle_wrap(teammate - tee->input.aim + TURN / 2) - TURN / 2;
    }
    return angle_wrap(tee->input.aim + CLAMP(turn, -reach, reach));
}

static Input pick_input(Search *search, Node *node, PlayerId id) {
    const Tee *tee = &node->tees[id];
    const Input *before = &tee->input;
    const Weapon weapon = search->heuristic->legs.items[node->leg].weapon;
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
    input.aim = aims ? pick_aim(search, node, id) : input.aim;
    node->aim_slack[id] = aims ? 0 : node->aim_slack[id] + search->hold;
    node->effort += KEY_COST * ((input.move != before->move) + input.jump.held + aims);
    return input;
}

static bool is_near_freeze(const Map *map, Vec position) {
    static const Vec SIDES[] = {{-TILE, 0}, {TILE, 0}, {0, -TILE}, {0, TILE}};
    for (int32_t i = 0; i < COUNT_OF(SIDES); i++) {
        if (terrain_at(map, vec_add(position, SIDES[i])) == TILE_FREEZE) {
            return true;
        }
    }
    return false;
}

// Scores the step just taken. Returns false if it ends the try.
static bool score_step(const Search *search, Node *node) {
    const RaceHeuristic *heuristic = search->heuristic;
    const RaceLeg *leg = &heuristic->legs.items[node->leg];
    bool arrived = node->leg + 1 < heuristic->legs.count;
    for (PlayerId id = 0; id < heuristic->runners; id++) {
        const Tee *tee = &sandbox_state(search->game)->tees[id];
        if (tee->state != TEE_ALIVE || (tee->frozen > 0 && !leg->icy)) {
            return false;
        }
        node->effort += !leg->icy && is_near_freeze(heuristic->map, tee->position) ? RISK_COST : 0;
        const bool speeding =
            tee->hook.state == HOOK_ON_WALL && int_abs(tee->velocity.x) > MAX_SWING_SPEED;
        node->effort += speeding ? SPEEDING_COST : 0;
        arrived = arrived && (tee->frozen == 0 || leg[1].icy) &&
                  race_heuristic_distance(heuristic, node->leg, id, tee->position) <= leg->within;
    }
    node->leg += arrived;
    return true;
}

static int32_t cell_of_node(const Search *search, const Node *node) {
    uint64_t hash = (uint64_t)node->leg;
    for (PlayerId id = 0; id < search->heuristic->runners; id++) {
        const Tee *tee = &node->tees[id];
        hash = hash_add(hash_add(hash, tee->frozen > 0), (uint32_t)(tee->position.x >> CELL_SHIFT));
        hash = hash_add(hash, (uint32_t)(tee->position.y >> CELL_SHIFT));
        if (tee->hook.state == HOOK_ON_WALL) { // a hook may pay off only much later
            hash = hash_add(hash, (uint32_t)(tee->hook.tip.x >> ANCHOR_SHIFT));
        }
    }
    return (int32_t)(hash % CELLS);
}

// The progress of the last move counts twice, as an estimate of the next.
static void evaluate(const Search *search, Node *node) {
    const RaceHeuristic *heuristic = search->heuristic;
    const double before = node->to_go;
    node->to_go =
        heuristic->legs.items[node->leg].beyond + LEG_COST * (heuristic->legs.count - node->leg);
    node->cost = node->effort + REVISIT_COST * search->visits[cell_of_node(search, node)];
    for (PlayerId id = 0; id < heuristic->runners; id++) {
        const Tee *tee = &node->tees[id];
        if (tee->lap.state < LAP_ARRIVED) {
            node->to_go += race_heuristic_distance(heuristic, node->leg, id, tee->position);
        }
        node->cost += tee->air_jump_spent ? NO_JUMP_COST : 0;
    }
    node->cost += node->to_go + CLAMP(node->to_go - before, -LEG_COST, LEG_COST);
}

static void try_move(Search *search, const Node *from) {
    Sandbox *game = search->game;
    Node *node = &search->tries[search->try_count];
    memcpy(node, from, offsetof(Node, switches));
    restore(search, from);
    for (PlayerId id = 0; id < search->heuristic->runners; id++) {
        game->inputs[id] = pick_input(search, node, id);
    }
    for (int32_t step = 0; step < search->hold; step++) {
        game->events.count = 0;
        world_step(&game->world, &(StepParams){game->inputs, .history = &game->history},
                   &game->events);
        if (!score_step(search, node)) {
            return;
        }
    }
    if (capture(search, node)) {
        evaluate(search, node);
        search->ranking[search->try_count++].node = node;
    }
}

static int by_cost(const void *left, const void *right) {
    const Node *a = ((const Rank *)left)->node;
    const Node *b = ((const Rank *)right)->node;
    return a->cost != b->cost ? (a->cost > b->cost) - (a->cost < b->cost) : (a > b) - (a < b);
}

// Whether two nodes in one cell will continue almost the same.
static bool are_alike(const Search *search, const Node *a, const Node *b) {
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

static bool adds_variety(const Search *search, const int32_t *cells, const Node *node) {
    const int32_t cell = cell_of_node(search, node);
    int32_t in_cell = 0;
    for (int32_t i = 0; i < search->beam_count; i++) {
        if (cells[i] == cell &&
            (++in_cell == PER_CELL || are_alike(search, node, &search->beam[i]))) {
            return false;
        }
    }
    return true;
}

static void keep(Search *search, const Node *node) {
    PathEntry *entry = LIST_ADD(search->path);
    entry->before = node->path;
    for (PlayerId id = 0; id < MAX_RUNNERS; id++) {
        entry->move.inputs[id] = node->tees[id].input;
    }
    Node *kept = &search->beam[search->beam_count++];
    *kept = *node;
    kept->path = search->path.count - 1;
    search->visits[cell_of_node(search, node)]++;
}

static void advance(Search *search) {
    search->try_count = 0;
    for (int32_t i = 0; i < search->beam_count * TRIES; i++) {
        try_move(search, &search->beam[i / TRIES]);
    }
    qsort(search->ranking, (size_t)search->try_count, sizeof(Rank), by_cost);
    int32_t cells[BEAM_WIDTH] = {0};
    search->beam_count = 0;
    for (int32_t i = 0; i < search->try_count && search->beam_count < BEAM_WIDTH; i++) {
        if (adds_variety(search, cells, search->ranking[i].node)) {
            cells[search->beam_count] = cell_of_node(search, search->ranking[i].node);
            keep(search, search->ranking[i].node);
        }
    }
}

static bool is_done(const Node *node) {
    return node->tees[0].lap.state == LAP_DONE;
}

static bool is_standing(const Search *search, const Node *node) {
    bool standing = true;
    for (PlayerId id = 0; id < search->heuristic->runners; id++) {
        standing = standing && node->tees[id].frozen == 0 &&
                   terrain_is_on_ground(search->heuristic->map, &search->game->world.rules,
                                        node->tees[id].position);
    }
    return standing;
}

// Searches from the checkpoint until it is done or stuck. Returns whether it got any further.
static bool search_from_checkpoint(Search *search) {
    const double before = search->best.to_go;
    Node *best = &search->best;
    search->beam[0] = search->checkpoint;
    search->beam_count = 1;
    for (int32_t waited = 0; waited < STUCK_STEPS && !is_done(best); waited += search->hold) {
        advance(search);
        for (int32_t i = 0; i < search->beam_count && !is_done(best); i++) {
            const Node *node = &search->beam[i];
            if (is_done(node) || node->to_go < best->to_go - 1) {
                *best = *node;
                waited = 0;
            }
            if (node->to_go < search->checkpoint.to_go - 1 && is_standing(search, node)) {
                search->checkpoint = *node;
            }
        }
    }
    return best->to_go < before;
}

static void retrace(const Search *search, int32_t last, RaceMoves *moves) {
    int32_t count = 0;
    for (int32_t i = last; i >= 0; i = search->path.items[i].before) {
        count++;
    }
    LIST_RESERVE(moves->list, count);
    moves->list.count = count;
    for (int32_t i = last; i >= 0; i = search->path.items[i].before) {
        moves->list.items[--count] = search->path.items[i].move;
    }
}

bool race_search(const RaceHeuristic *heuristic, uint32_t seed, RaceMoves *moves, Error *error) {
    Search *search = NEW(Search);
    search->heuristic = heuristic;
    search->hold = moves->hold;
    search->random.seed = seed;
    search->game = race_moves_set_up(heuristic->map, heuristic->runners);
    search->stage = sandbox_state(search->game)->players[0].stage;
    search->best.path = -1;
    capture(search, &search->best);
    evaluate(search, &search->best);
    search->checkpoint = search->best;
    for (int32_t failures = 0; failures < MAX_FAILURES && !is_done(&search->best);) {
        failures = search_from_checkpoint(search) ? 0 : failures + 1;
    }
    const Node best = search->best;
    retrace(search, best.path, moves);
    sandbox_destroy(search->game);
    free(search->path.items);
    free(search);
    const Vec stuck = best.tees[0].position;
    return is_done(&best) || FAIL(error, "the search stuck in leg %d, at tile %d, %d", best.leg + 1,
                                  stuck.x >> TILE_SHIFT, stuck.y >> TILE_SHIFT);
}
