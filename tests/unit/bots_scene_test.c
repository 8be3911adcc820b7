// One bot in small scenes: hard terrain, what it can see, and capture the flag.
#include "server/bots/ballistics.h"
#include "server/bots/bots.h"
#include "shared/base/memory.h"
#include "shared/sim/mode.h"
#include "shared/sim/projectile.h"
#include "shared/sim/view_range.h"
#include "tests/support/scene.h"

#include <math.h>

enum { SEED = 1, BOT = 0 };

typedef struct {
    Sandbox *scene;
    Tunings tunings;
    Bots *bots;
} Trial;

static Spot spot_on(int32_t column, int32_t row) {
    return (Spot){.x = column * TILE_SIZE + TILE_SIZE / 2, .y = row * TILE_SIZE + TILE_SIZE / 2};
}

// A solid map of one kind of tile. Carve it before trial_start.
static Trial trial_in_rock(int32_t width, int32_t height, Tile rock, const char *tuning) {
    Trial trial = {.tunings = fixture_tunings(tuning)};
    trial.scene = sandbox_create(map_create("rock", width, height), "dm", &trial.tunings, SEED);
    scene_fill(trial.scene, 0, 0, width - 1, height - 1, rock);
    return trial;
}

static void trial_start(Trial *trial, Skill skill, Spot spawn) {
    *LIST_ADD(trial->scene->map->spawns) = spawn;
    trial->bots = bots_create(trial->scene->map, &trial->tunings, SEED);
    bots_add(trial->bots, sandbox_join(trial->scene, true), skill);
    sandbox_step(trial->scene);
}

static void trial_end(Trial *trial) {
    bots_destroy(trial->bots);
    sandbox_destroy(trial->scene);
}

static void trial_step(Trial *trial) {
    bots_think(trial->bots, sandbox_state(trial->scene), trial->scene->inputs);
    sandbox_step(trial->scene);
}

// Returns how long it took for such an event to happen, or HUGE_VAL if it did not in time.
static Seconds time_until(Trial *trial, EventKind kind, Seconds timeout) {
    for (int32_t step = 1; step * STEP_SECONDS <= timeout; step++) {
        trial_step(trial);
        for (int32_t i = 0; i < trial->scene->events.count; i++) {
            if (trial->scene->events.items[i].kind == kind) {
                return step * STEP_SECONDS;
            }
        }
    }
    return HUGE_VAL;
}

// --- Terrain

// Ends the trial.
static void assert_fetches_laser(Trial *trial, Skill skill, Spot spawn, Spot laser,
                                 Seconds timeout) {
    laser.kind = PICKUP_WEAPON;
    laser.weapon = WEAPON_LASER;
    *LIST_ADD(trial->scene->map->pickups) = laser;
    trial_start(trial, skill, spawn);
    const uint8_t life = sandbox_tee(trial->scene, BOT)->life;
    assert_between(time_until(trial, EVENT_PICKUP, timeout), 0, timeout);
    assert_int_equal(sandbox_tee(trial->scene, BOT)->life, life);
    trial_end(trial);
}

// The widest gap that jumps alone can clear is 33 tiles.
TEST(a_bot_swings_across_a_pit_of_fifty_tiles) {
    for (Skill skill = 0; skill < SKILL_COUNT; skill++) {
        Trial trial = trial_in_rock(70, 20, TILE_SOLID, NULL);
        scene_fill(trial.scene, 1, 1, 68, 12, TILE_AIR);
        scene_fill(trial.scene, 10, 13, 59, 15, TILE_DEATH);
        assert_fetches_laser(&trial, skill, spot_on(4, 12), spot_on(65, 12), 15);
    }
}

static Trial shaft(const char *tuning) {
    Trial trial = trial_in_rock(30, 50, TILE_SOLID, tuning);
    scene_fill(trial.scene, 1, 44, 20, 47, TILE_AIR);
    scene_fill(trial.scene, 16, 2, 20, 47, TILE_AIR);
    scene_fill(trial.scene, 16, 2, 28, 5, TILE_AIR);
    return trial;
}

TEST(a_bot_climbs_a_shaft_of_forty_tiles) {
    for (Skill skill = 0; skill < SKILL_COUNT; skill++) {
        Trial trial = shaft(NULL);
        assert_fetches_laser(&trial, skill, spot_on(3, 47), spot_on(27, 5), 20);
    }
}

TEST(a_bot_climbs_under_other_tunings) {
    Trial heavy = shaft("gravity=2200 hook_reach=260 ground_speed=300");
    assert_fetches_laser(&heavy, SKILL_NORMAL, spot_on(3, 47), spot_on(27, 5), 20);
    Trial light = shaft("gravity=400 hook_pull=2500");
    assert_fetches_laser(&light, SKILL_NORMAL, spot_on(3, 47), spot_on(27, 5), 20);
}

TEST(a_bot_double_jumps_up_unhookable_ledges) {
    for (Skill skill = 0; skill < SKILL_COUNT; skill++) {
        Trial trial = trial_in_rock(22, 40, TILE_UNHOOKABLE, NULL);
        scene_fill(trial.scene, 1, 1, 20, 37, TILE_AIR);
        scene_fill(trial.scene, 1, 30, 8, 30, TILE_UNHOOKABLE);
        scene_fill(trial.scene, 13, 22, 20, 22, TILE_UNHOOKABLE);
        scene_fill(trial.scene, 1, 14, 8, 14, TILE_UNHOOKABLE);
        assert_fetches_laser(&trial, skill, spot_on(3, 37), spot_on(2, 13), 25);
    }
}

TEST(a_bot_takes_the_stairs_round_a_cliff_that_it_cannot_climb) {
    Trial trial = trial_in_rock(60, 32, TILE_UNHOOKABLE, NULL);
    scene_fill(trial.scene, 1, 1, 58, 29, TILE_AIR);
    scene_fill(trial.scene, 6, 14, 45, 14, TILE_UNHOOKABLE);
    scene_fill(trial.scene, 52, 22, 58, 29, TILE_UNHOOKABLE);
    assert_fetches_laser(&trial, SKILL_NORMAL, spot_on(3, 29), spot_on(8, 13), 20);
}

// The spring is behind the bot, and nothing else gets it up the cliff.
TEST(a_bot_goes_back_to_a_spring_to_reach_a_cliff) {
    for (uint16_t degrees = 270; degrees <= 290; degrees += 20) {
        Trial trial = trial_in_rock(60, 40, TILE_UNHOOKABLE, NULL);
        scene_fill(trial.scene, 1, 1, 29, 37, TILE_AIR);
        scene_fill(trial.scene, 1, 1, 58, 17, TILE_AIR);
        const int32_t column = degrees == 270 ? 22 : 14;
        fixture_add_mark(trial.scene->map, column, 37, column + 1, 37,
                         (Mark){.kind = MARK_SPRING, .degrees = degrees, .speed = 1400});
        assert_fetches_laser(&trial, SKILL_NORMAL, spot_on(29, 37), spot_on(34, 17), 7);
    }
}

// The portal lies away from the laser, whose room has no other way in.
TEST(a_bot_goes_through_a_portal_to_a_closed_room) {
    Trial trial = trial_in_rock(60, 12, TILE_SOLID, NULL);
    scene_fill(trial.scene, 1, 1, 28, 9, TILE_AIR);
    scene_fill(trial.scene, 31, 1, 58, 9, TILE_AIR);
    Map *map = trial.scene->map;
    fixture_add_mark(map, 1, 3, 1, 5, (Mark){.kind = MARK_PORTAL, .number = 1});
    fixture_add_mark(map, 58, 3, 58, 5, (Mark){.kind = MARK_PORTAL, .number = 1});
    Spot *laser = LIST_ADD(map->pickups);
    *laser = spot_on(33, 9);
    laser->kind = PICKUP_WEAPON;
    laser->weapon = WEAPON_LASER;
    trial_start(&trial, SKILL_NORMAL, spot_on(26, 9));
    assert_between(time_until(&trial, EVENT_PICKUP, 7), 0, 7);
    trial_end(&trial);
}

TEST(a_bot_knocked_over_a_pit_saves_itself) {
    Trial trial = trial_in_rock(70, 24, TILE_SOLID, NULL);
    scene_fill(trial.scene, 1, 1, 68, 16, TILE_AIR);
    scene_fill(trial.scene, 10, 17, 59, 19, TILE_DEATH);
    trial_start(&trial, SKILL_NORMAL, spot_on(4, 16));
    trial_step(&trial);
    scene_move(trial.scene, BOT, 35 * TILE_SIZE, 6 * TILE_SIZE);
    sandbox_tee(trial.scene, BOT)->air_jump_spent = true;
    assert_true(isinf(time_until(&trial, EVENT_DEATH, 6)));
    trial_end(&trial);
}

TEST(a_bot_finds_its_way_on_the_largest_map) {
    Trial trial = trial_in_rock(MAP_MAX_SIDE, MAP_MAX_AREA / MAP_MAX_SIDE, TILE_AIR, NULL);
    scene_fill(trial.scene, 0, 4000, MAP_MAX_SIDE - 1, 4000, TILE_SOLID);
    scene_fill(trial.scene, 8120, 3985, 8122, 3999, TILE_SOLID);
    assert_fetches_laser(&trial, SKILL_NORMAL, spot_on(8100, 3999), spot_on(8150, 3999), 15);
}

// --- Sight

// The bot is shut in a cell with room to move. An idle tee stands `distance` to the right of it.
static Trial cell_with_neighbour(Skill skill, double distance) {
    Trial trial = trial_in_rock(90, 12, TILE_UNHOOKABLE, NULL);
    scene_fill(trial.scene, 1, 1, 88, 9, TILE_AIR);
    scene_fill(trial.scene, 6, 1, 6, 9, TILE_UNHOOKABLE);
    trial_start(&trial, skill, spot_on(3, 9));
    sandbox_place(trial.scene, 6 * TILE_SIZE + distance, spot_on(3, 9).y);
    return trial;
}

static bool same_controls(const Input *a, const Input *b) {
    return input_same_keys(a, b) && a->aim == b->aim;
}

// Whether the bot does anything else than with its neighbour very far off.
static bool notices_neighbour_at(double distance) {
    Trial near = cell_with_neighbour(SKILL_HARD, distance);
    Trial far = cell_with_neighbour(SKILL_HARD, 2400);
    bool differs = false;
    for (int32_t step = 0; step < 10 * STEPS_PER_SECOND && !differs; step++) {
        trial_step(&near);
        trial_step(&far);
        differs = !same_controls(&near.scene->inputs[BOT], &far.scene->inputs[BOT]);
    }
    trial_end(&near);
    trial_end(&far);
    return differs;
}

TEST(a_bot_does_not_react_to_an_enemy_outside_its_view) {
    const Tunings tunings = tunings_default();
    const double edge =
        fixed_to_units(view_range_box((Vec){0, 0}, rules_from_tunings(&tunings).fov_base).high.x);
    assert_false(notices_neighbour_at(edge));
    assert_true(notices_neighbour_at(edge - 6 * TILE_SIZE));
}

static Trial hall(Skill skill, const char *tuning) {
    Trial trial = trial_in_rock(100, 16, TILE_UNHOOKABLE, tuning);
    scene_fill(trial.scene, 1, 1, 98, 13, TILE_AIR);
    trial_start(&trial, skill, spot_on(50, 13));
    return trial;
}

TEST(a_bot_takes_a_human_time_to_react) {
    for (Skill skill = 0; skill < SKILL_COUNT; skill++) {
        Trial trial = hall(skill, "ground_speed=0 air_speed=0");
        sandbox_place(trial.scene, spot_on(60, 13).x, spot_on(60, 13).y);
        assert_between(time_until(&trial, EVENT_FIRE, 2), 0.2, 2);
        trial_end(&trial);
    }
}

// How close a hard bot's shot comes to an enemy that was seen 300 units away, in mid-jump.
static double miss_distance(Weapon weapon) {
    Trial trial = trial_in_rock(100, 100, TILE_AIR, NULL);
    const Rules *rules = &trial.scene->world.rules;
    NavGrid grid = nav_grid_make(trial.scene->map, rules);
    const BotContext bot = {
        .rules = rules, .grid = &grid, .skill = skill_level_of(SKILL_HARD), .place = {1000, 1000}};
    const Sighting enemy = {true, true, {1300, 1000}, {-2, -9}};
    const FiringSolution solution = ballistics_solve(&bot, weapon, &enemy);
    assert_true(solution.in_range);

    Projectile shot = {.weapon = weapon,
                       .angle = angle_from_direction(cos(solution.angle), sin(solution.angle))};
    shot.origin = vec_add(vec_from_units(1000, 1000), vec_from_angle(shot.angle, rules->muzzle));
    double least = HUGE_VAL;
    for (int32_t flown = 0; flown < STEPS_PER_SECOND; flown++) {
        const Vec2d target =
            ballistic_position(enemy.place, enemy.velocity, fixed_to_units(rules->gravity),
                               bot.skill->reaction + flown);
        least = fmin(least, vec2d_distance(target, vec2d_from_position(projectile_position(
                                                       rules, &shot, 0, flown + 1))));
    }
    nav_grid_release(&grid);
    trial_end(&trial);
    return least;
}

// A shot hits within 34 units.
TEST(shots_are_led_along_their_parabolas) {
    assert_between(miss_distance(WEAPON_PISTOL), 0, 25);
    assert_between(miss_distance(WEAPON_SHOTGUN), 0, 25);
    assert_between(miss_distance(WEAPON_GRENADE), 0, 12);
}

TEST(a_bot_leaves_other_players_inputs_alone) {
    Trial trial = hall(SKILL_NORMAL, NULL);
    const PlayerId person = sandbox_join(trial.scene, false);
    const Input own = {.move = 1, .aim = 77};
    trial.scene->inputs[person] = own;
    trial_step(&trial);
    assert_true(same_controls(&trial.scene->inputs[person], &own));
    trial_end(&trial);
}

TEST(a_bot_ignores_other_stages) {
    Trial trial = hall(SKILL_HARD, NULL);
    const PlayerId person = sandbox_join(trial.scene, false);
    assert_int_equal(scene_command(trial.scene, COMMAND_OPEN_STAGE, person, mode_named("dm")->id),
                     COMMAND_DONE);
    assert_true(isinf(time_until(&trial, EVENT_FIRE, 5)));
    assert_int_equal(scene_command(trial.scene, COMMAND_ENTER_STAGE, BOT,
                                   scene_player(trial.scene, person)->stage),
                     COMMAND_DONE);
    assert_between(time_until(&trial, EVENT_HIT, 20), 0, 20);
    trial_end(&trial);
}

// --- Flags

enum { RED_FLAG, BLUE_FLAG };

// The bot is red, and starts halfway between the stands.
static Trial flag_hall(void) {
    Trial trial = {.tunings = fixture_tunings("team_balance=0")};
    Map *map = map_create("hall", 160, 16);
    Spot *red = LIST_ADD(map->flags);
    *red = spot_on(5, 13);
    red->team = TEAM_RED;
    Spot *blue = LIST_ADD(map->flags);
    *blue = spot_on(154, 13);
    blue->team = TEAM_BLUE;
    trial.scene = sandbox_create(map, "ctf", &trial.tunings, SEED);
    scene_fill(trial.scene, 0, 0, 159, 15, TILE_SOLID);
    scene_fill(trial.scene, 1, 1, 158, 13, TILE_AIR);
    trial_start(&trial, SKILL_NORMAL, spot_on(80, 13));
    scene_player(trial.scene, BOT)->team = TEAM_RED;
    return trial;
}

// Places an idle tee, out of the bot's view, and hands it the other team's flag.
static PlayerId add_carrier(Trial *trial, Team team) {
    const PlayerId id = sandbox_place(trial->scene, spot_on(40, 13).x, spot_on(40, 13).y);
    scene_player(trial->scene, id)->team = team;
    world_edit(&trial->scene->world)->flags[MAIN_STAGE][team == TEAM_RED ? BLUE_FLAG : RED_FLAG] =
        (Flag){.state = FLAG_CARRIED,
               .carrier = id,
               .position = sandbox_tee(trial->scene, id)->position};
    return id;
}

TEST(a_bot_hunts_the_thief_and_returns_the_flag) {
    Trial trial = flag_hall();
    add_carrier(&trial, TEAM_BLUE);
    // Left lying, the flag would go home by itself only after thirty seconds.
    assert_between(time_until(&trial, EVENT_FLAG_RETURNED, 15), 0, 15);
    trial_end(&trial);
}

TEST(a_bot_escorts_the_carrier) {
    Trial trial = flag_hall();
    const PlayerId mate = add_carrier(&trial, TEAM_RED);
    for (int32_t step = 0; step < 15 * STEPS_PER_SECOND; step++) {
        trial_step(&trial);
        if (step > 6 * STEPS_PER_SECOND) {
            assert_near(scene_place(trial.scene, BOT).x, scene_place(trial.scene, mate).x, 600);
        }
    }
    trial_end(&trial);
}

TEST(one_of_three_stays_to_defend) {
    Trial trial = flag_hall();
    for (int32_t i = 0; i < 2; i++) {
        const PlayerId id = sandbox_join(trial.scene, true);
        bots_add(trial.bots, id, SKILL_NORMAL);
        scene_player(trial.scene, id)->team = TEAM_RED;
    }
    assert_between(time_until(&trial, EVENT_FLAG_TAKEN, 15), 0, 15);
    assert_true(isinf(time_until(&trial, EVENT_FLAG_CAPTURED, 2)));
    int32_t at_home = 0;
    for (PlayerId id = 0; id < 3; id++) {
        at_home += scene_place(trial.scene, id).x < 30 * TILE_SIZE;
    }
    assert_int_equal(at_home, 1);
    trial_end(&trial);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bot_swings_across_a_pit_of_fifty_tiles),
        cmocka_unit_test(a_bot_climbs_a_shaft_of_forty_tiles),
        cmocka_unit_test(a_bot_climbs_under_other_tunings),
        cmocka_unit_test(a_bot_double_jumps_up_unhookable_ledges),
        cmocka_unit_test(a_bot_takes_the_stairs_round_a_cliff_that_it_cannot_climb),
        cmocka_unit_test(a_bot_goes_back_to_a_spring_to_reach_a_cliff),
        cmocka_unit_test(a_bot_goes_through_a_portal_to_a_closed_room),
        cmocka_unit_test(a_bot_knocked_over_a_pit_saves_itself),
        cmocka_unit_test(a_bot_finds_its_way_on_the_largest_map),
        cmocka_unit_test(a_bot_does_not_react_to_an_enemy_outside_its_view),
        cmocka_unit_test(a_bot_takes_a_human_time_to_react),
        cmocka_unit_test(shots_are_led_along_their_parabolas),
        cmocka_unit_test(a_bot_leaves_other_players_inputs_alone),
        cmocka_unit_test(a_bot_ignores_other_stages),
        cmocka_unit_test(a_bot_hunts_the_thief_and_returns_the_flag),
        cmocka_unit_test(a_bot_escorts_the_carrier),
        cmocka_unit_test(one_of_three_stays_to_defend),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
