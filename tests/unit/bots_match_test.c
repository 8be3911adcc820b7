// Whole matches between bots, on every shipped map.
#include "server/bots/bots.h"
#include "server/bots/local_planner.h"
#include "shared/base/file.h"
#include "shared/base/folder.h"
#include "shared/base/memory.h"
#include "shared/base/system_paths.h"
#include "shared/base/text.h"
#include "shared/map/map_load.h"
#include "shared/sim/mode.h"
#include "shared/sim/player_stats.h"
#include "tests/support/scene.h"

#include <string.h>

enum {
    SEED = 1,
    MINUTE = 60 * STEPS_PER_SECOND,
    AIR_PER_BOT = 425,     // tiles
    LONG_MATCH_BOTS = 16,  // in a long match
    SHORT_MATCH_BOTS = 64, // in a short one, on a map that has room for more
    RUT_RADIUS = 3 * TILE_SIZE,
};

typedef struct {
    Vec2d place;
    int32_t steps;
} StuckTimer;

typedef struct {
    Sandbox *game;
    Bots *bots;
    PlayerStats player_stats[MAX_PLAYERS];
    StuckTimer stuck_timers[MAX_PLAYERS];
    int32_t best_scores[MAX_PLAYERS];
    int32_t longest_stuck, longest_death; // in steps
    int32_t events[EVENT_KIND_COUNT];
    int32_t map_deaths;
} Match;

static Map *shipped(const char *name) {
    Error error;
    Map *map = map_load_shipped(name, &error);
    require(map != NULL);
    return map;
}

static Match *match_create(Map *map, const char *mode) {
    const Tunings tunings = fixture_tunings("score_limit=1000000 time_limit=0");
    Match *match = NEW(Match);
    match->game = sandbox_create(map, mode, &tunings, SEED);
    match->bots = bots_create(map, &tunings, SEED);
    return match;
}

static void match_destroy(Match *match) {
    bots_destroy(match->bots);
    sandbox_destroy(match->game);
    free(match);
}

static PlayerId add_bot(Match *match, Skill skill) {
    const PlayerId id = sandbox_join(match->game, true);
    bots_add(match->bots, id, skill);
    return id;
}

// An even number.
static int32_t room_for_bots(const Map *map) {
    int32_t air = 0;
    for (int32_t i = 0; i < map->width * map->height; i++) {
        air += map->tiles[i] == TILE_AIR;
    }
    return 2 * MAX(air / AIR_PER_BOT / 2, 1);
}

static int32_t fill_with_bots(Match *match) {
    const int32_t count = MIN(room_for_bots(match->game->map), SHORT_MATCH_BOTS);
    for (int32_t i = 0; i < count; i++) {
        add_bot(match, (Skill)((SKILL_NORMAL + i / 2) % SKILL_COUNT));
    }
    return count;
}

static void watch_bot(Match *match, const State *state, PlayerId id) {
    const Tee *tee = &state->tees[id];
    StuckTimer *stuck = &match->stuck_timers[id];
    if (tee->state != TEE_ALIVE ||
        vec2d_distance(stuck->place, vec2d_from_position(tee->position)) > RUT_RADIUS) {
        *stuck = (StuckTimer){vec2d_from_position(tee->position), 0};
    }
    stuck->steps++;
    match->longest_stuck = MAX(match->longest_stuck, stuck->steps);
    match->longest_death = MAX(match->longest_death, tee->dead_for);
    match->best_scores[id] = MAX(match->best_scores[id], state->players[id].score);
}

static void play(Match *match, int32_t steps) {
    Sandbox *game = match->game;
    for (int32_t step = 0; step < steps; step++) {
        bots_think(match->bots, sandbox_state(game), game->inputs);
        sandbox_step(game);
        const State *state = sandbox_state(game);
        for (int32_t i = 0; i < game->events.count; i++) {
            const Event *event = &game->events.items[i];
            player_stats_add_event(match->player_stats, state, event);
            match->events[event->kind]++;
            match->map_deaths += event->kind == EVENT_KILL && event->weapon == WEAPON_NONE;
        }
        FOR_EACH_ID (id, state->player_ids) {
            if (state->players[id].bot) {
                watch_bot(match, state, id);
            }
        }
    }
}

static void visit_map(const char *file, void *context) {
    void (*const *check)(Map * map) = context;
    char name[MAP_NAME_SIZE];
    text_copy(name, sizeof name, file);
    char *dot = strrchr(name, '.');
    if (dot != NULL && text_equal(dot, ".tmj") && !text_equal(name, "tutorial.tmj")) {
        *dot = '\0';
        Map *map = shipped(name);
        if (marks_have(&map->marks, MARK_START)) {
            map_destroy(map);
            return;
        }
        print_message("%s\n", name);
        (*check)(map);
    }
}

// `check` takes ownership of each map but the tutorial and the race maps, which are not for fights.
static void on_every_map(void (*check)(Map *map)) {
    char folder[PATH_SIZE];
    path_of_shipped(folder, "maps");
    require(file_exists(folder));
    folder_visit(folder, visit_map, &check);
}

static bool has_flags(const Map *map) {
    return mode_fits(mode_named("ctf"), map);
}

static void assert_none_stuck_or_suicidal(const Match *match) {
    assert_between(match->longest_stuck * STEP_SECONDS, 0, 10 - STEP_SECONDS);
    assert_between(match->longest_death * STEP_SECONDS, 0.5, 1.1);
    assert_between(match->map_deaths, 0, 0.05 * match->events[EVENT_KILL]);
    assert_true(match->events[EVENT_HOOK_TEE] > 0);
}

static void assert_hits_with_every_weapon(const Match *match, int32_t count) {
    for (Weapon weapon = WEAPON_HAMMER; weapon < WEAPON_COUNT; weapon++) {
        int64_t hits = 0;
        for (PlayerId id = 0; id < count; id++) {
            hits += match->player_stats[id].hits[weapon];
        }
        assert_true(hits > 0);
    }
}

static void check_five_minutes(Map *map) {
    Match *match = match_create(map, has_flags(map) ? "ctf" : "dm");
    const int32_t count = fill_with_bots(match);
    play(match, 5 * MINUTE);
    for (PlayerId id = 0; id < count; id++) {
        assert_true(match->best_scores[id] > 0);
        assert_true(match->player_stats[id].kills > 0);
    }
    assert_none_stuck_or_suicidal(match);
    if (has_flags(map)) {
        assert_true(match->events[EVENT_FLAG_RETURNED] > 0);
    }
    if (text_equal(map->name, "quarry")) { // which has them all
        assert_hits_with_every_weapon(match, count);
    }
    assert_int_equal(match->events[EVENT_SPRING] > 0, marks_have(&map->marks, MARK_SPRING));
    assert_int_equal(match->events[EVENT_TELEPORT] > 0, marks_have(&map->marks, MARK_PORTAL));
    match_destroy(match);
}

// Five minutes of a crowd cost too much, and one is too short for each bot to score.
static void check_crowded_minute(Map *map) {
    Match *match = match_create(map, "dm");
    const int32_t count = fill_with_bots(match);
    play(match, MINUTE);
    assert_true(match->events[EVENT_KILL] >= count);
    assert_none_stuck_or_suicidal(match);
    match_destroy(match);
}

static void check_match(Map *map) {
    (room_for_bots(map) <= LONG_MATCH_BOTS ? check_five_minutes : check_crowded_minute)(map);
}

TEST(bots_score_and_none_is_stuck_or_suicidal) {
    on_every_map(check_match);
}

// The defender stands on its flag.
static void check_capture_by(Map *map, Team team) {
    Match *match = match_create(map, "ctf");
    const PlayerId bot = add_bot(match, SKILL_NORMAL);
    const PlayerId idle = sandbox_join(match->game, false);
    scene_player(match->game, bot)->team = team;
    scene_player(match->game, idle)->team = team == TEAM_RED ? TEAM_BLUE : TEAM_RED;
    play(match, 2);
    for (int32_t i = 0; i < map->flags.count; i++) {
        if (map->flags.items[i].team == scene_player(match->game, idle)->team) {
            scene_move(match->game, idle, map->flags.items[i].x, map->flags.items[i].y);
        }
    }
    for (int32_t steps = 0; match->player_stats[bot].captures == 0; steps++) {
        require(steps < 2 * MINUTE);
        play(match, 1);
    }
    match_destroy(match);
}

static void check_captures(Map *map) {
    if (has_flags(map)) {
        check_capture_by(shipped(map->name), TEAM_RED);
        check_capture_by(shipped(map->name), TEAM_BLUE);
    }
    map_destroy(map);
}

TEST(each_team_captures_against_an_idle_defence) {
    on_every_map(check_captures);
}

static void assert_outkills(Skill better, Skill worse, double ratio) {
    Match *match = match_create(shipped("quarry"), "tdm");
    int64_t kills[2] = {0};
    for (int32_t i = 0; i < 4; i++) {
        const PlayerId id = add_bot(match, i % 2 == 0 ? better : worse);
        scene_player(match->game, id)->team = i % 2 == 0 ? TEAM_RED : TEAM_BLUE;
    }
    play(match, 2 * MINUTE);
    for (PlayerId id = 0; id < 4; id++) {
        kills[id % 2] += match->player_stats[id].kills;
    }
    print_message("%s %d, %s %d\n", skill_name(better), (int)kills[0], skill_name(worse),
                  (int)kills[1]);
    assert_true((double)kills[0] >= ratio * (double)MAX(kills[1], 1));
    match_destroy(match);
}

TEST(hard_bots_beat_easy_ones_three_to_one) {
    assert_outkills(SKILL_HARD, SKILL_EASY, 3);
}

TEST(normal_bots_lie_between) {
    assert_outkills(SKILL_HARD, SKILL_NORMAL, 1.2);
    assert_outkills(SKILL_NORMAL, SKILL_EASY, 1.2);
}

TEST(the_last_two_standing_seek_each_other) {
    Match *match = match_create(shipped("ravine"), "lms");
    add_bot(match, SKILL_NORMAL);
    add_bot(match, SKILL_NORMAL);
    play(match, 3 * MINUTE);
    assert_between(scene_stage(match->game, MAIN_STAGE)->round, 5, 60);
    match_destroy(match);
}

TEST(a_seed_gives_the_same_match_again) {
    Match *matches[2];
    for (int32_t i = 0; i < 2; i++) {
        matches[i] = match_create(shipped("ravine"), "ctf");
        fill_with_bots(matches[i]);
        play(matches[i], MINUTE / 3);
    }
    assert_memory_equal(matches[0]->events, matches[1]->events, sizeof matches[0]->events);
    FOR_EACH_ID (id, sandbox_state(matches[0]->game)->player_ids) {
        assert_true(vec_equal(sandbox_tee(matches[0]->game, id)->position,
                              sandbox_tee(matches[1]->game, id)->position));
    }
    match_destroy(matches[0]);
    match_destroy(matches[1]);
}

// --- Reaching everything

typedef struct {
    Vec2d place;
    bool is_spawn;
} Stop;

typedef LIST(Stop) Stops;

static void add_stops(Stops *stops, const Spots *spots, bool is_spawn) {
    for (int32_t i = 0; i < spots->count; i++) {
        *LIST_ADD(*stops) = (Stop){vec2d_from_position(spot_position(&spots->items[i])), is_spawn};
    }
}

static Stop take_nearest(Stops *stops, Vec2d place) {
    Stop *nearest = &stops->items[0];
    for (int32_t i = 1; i < stops->count; i++) {
        if (vec2d_distance(stops->items[i].place, place) < vec2d_distance(nearest->place, place)) {
            nearest = &stops->items[i];
        }
    }
    const Stop target = *nearest;
    *nearest = stops->items[--stops->count];
    return target;
}

static void travel(BotContext *bot, LocalPlanner *planner, Tee *tee, Stop target) {
    const MoveTarget move_target = {.goal = target.place, .radius = TILE_SIZE};
    local_planner_reset(planner);
    for (int32_t steps = 0;
         vec2d_distance(vec2d_from_position(tee->position), target.place) >= move_target.radius;
         steps++) {
        *bot->budget = bot_budget_for(1);
        bot->is_decision_step = ++bot->now % DECISION_PERIOD == 0;
        bot->place = vec2d_from_position(tee->position);
        Input input = tee->input;
        local_planner_update(planner, bot, &move_target, &input);
        if (!single_tee_step(bot->tee_world, tee, &input) || steps == MINUTE) {
            fail_msg("(%.0f, %.0f) was not reached", target.place.x, target.place.y);
        }
    }
    if (target.is_spawn) {
        *tee =
            (Tee){.state = TEE_ALIVE, .position = vec_from_units(target.place.x, target.place.y)};
    }
}

// One life from the first spawn through all the stops, nearest first, and then to `end`. It starts
// from rest at each spawn, and takes ownership of the stops.
static void tour(const Map *map, Stops stops, Stop end) {
    const Tunings tunings = tunings_default();
    const Rules rules = rules_from_tunings(&tunings);
    NavGrid grid = nav_grid_make(map, &rules);
    SingleTeeWorld *tee_world = NEW(SingleTeeWorld);
    tee_world->map = map;
    tee_world->rules = &rules;
    Tee tee = {.state = TEE_ALIVE, .position = spot_position(&map->spawns.items[0])};
    BotContext bot = {.rules = &rules,
                      .grid = &grid,
                      .tee_world = tee_world,
                      .budget = &(BotBudget){0},
                      .skill = skill_level_of(SKILL_NORMAL),
                      .random = &(Random){.seed = SEED},
                      .tee = &tee};
    LocalPlanner planner = {0};
    while (stops.count > 0) {
        travel(&bot, &planner, &tee, take_nearest(&stops, vec2d_from_position(tee.position)));
    }
    travel(&bot, &planner, &tee, end);
    free(stops.items);
    local_planner_release(&planner);
    free(tee_world);
    nav_grid_release(&grid);
}

// The trip is a loop, so each of its stops can be reached from any spawn.
static void check_round_trip(Map *map) {
    Stops stops = {0};
    add_stops(&stops, &map->spawns, true);
    add_stops(&stops, &map->pickups, false);
    add_stops(&stops, &map->flags, false);
    tour(map, stops, (Stop){vec2d_from_position(spot_position(&map->spawns.items[0])), true});
    map_destroy(map);
}

TEST(every_pickup_and_flag_is_reached_from_every_spawn) {
    on_every_map(check_round_trip);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bots_score_and_none_is_stuck_or_suicidal),
        cmocka_unit_test(each_team_captures_against_an_idle_defence),
        cmocka_unit_test(hard_bots_beat_easy_ones_three_to_one),
        cmocka_unit_test(normal_bots_lie_between),
        cmocka_unit_test(the_last_two_standing_seek_each_other),
        cmocka_unit_test(a_seed_gives_the_same_match_again),
        cmocka_unit_test(every_pickup_and_flag_is_reached_from_every_spawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
