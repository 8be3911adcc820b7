// A server with the tutorial, and a client that does what the tutorial shows: the demonstration's
// moves, and the drawn aim.
#pragma once

#include "client/model/tutorial/lesson_aim.h"
#include "client/model/tutorial/lesson_moves.h"
#include "client/model/tutorial/lesson_task.h"
#include "shared/base/log.h"
#include "shared/base/text.h"
#include "shared/map/map_load.h"
#include "shared/sim/inventory.h"
#include "shared/sim/mod_command.h"
#include "shared/sim/terrain.h"
#include "tests/lab/fixtures.h"
#include "tests/support/check.h"

enum { TUTORIAL_CONFIG_BOTS = 5 };

typedef struct {
    TestClient *client;
    bool plays;
    Input input;
} TutorialPlayer;

static inline Map *tutorial_map(void) {
    Error error;
    Map *map = map_load(TUTORIAL_MAP, &error);
    require(map != NULL);
    return map;
}

// As `--play --map tutorial` hosts it.
static inline TestNetwork *tutorial_network(void) {
    ServerConfig config = config_default();
    config.start.seed = 1;
    config.start.is_private = true;
    config.bots = TUTORIAL_CONFIG_BOTS;
    log_set_level(LOG_ERROR);
    return test_network_create(&config, &(Rotation){.maps = {tutorial_map()}, .count = 1},
                               (ServerServices){0});
}

// Opens that lesson on the server, with everyone at its start.
static inline void tutorial_go_to(TestClient *client, LessonId lesson) {
    World *world = server_world(client->network->server);
    Events *events = NEW(Events);
    world_edit(world)->stages[MAIN_STAGE].lesson = (LessonState){.id = lesson};
    FOR_EACH_ID (id, world_state(world)->player_ids) {
        world_apply_mod_command(world, &(ModCommand){MOD_COMMAND_RESPAWN, .player = id}, events);
        world_edit(world)->players[id].lesson_try = TRY_NONE;
    }
    free(events);
    test_network_run(client->network, 0.3);
}

static inline void tutorial_player_attack(TutorialPlayer *player, LessonId lesson, const Tee *tee,
                                          Vec target) {
    const Model *model = player->client->model;
    Input *input = &player->input;
    const LessonAim aim = lesson_aim(model->map, model->rules, lesson, tee->position, target);
    const bool is_near = int_abs(target.x - tee->position.x) < 14 * TILE;
    if (aim.count == 0 || !is_near ||
        !terrain_is_on_ground(model->map, model->rules, tee->position)) {
        button_set(&input->fire, false);
        button_set(&input->hook, input->hook.held && tee->hook.state == HOOK_ON_TEE);
        lesson_moves_run_to(model->map, model->rules, tee, target.x, input);
        return;
    }
    const bool is_still = int_abs(tee->velocity.x) < UNIT / 8;
    input->move = 0;
    input->aim = aim.angle;
    button_set(&input->jump, false);
    if (lesson == LESSON_HOOK_FOE) {
        button_set(&input->hook, input->hook.held
                                     ? tee->hook.state != HOOK_IDLE || !tee->input.hook.held
                                     : is_still);
    } else {
        button_set(&input->fire, is_still && !input->fire.held && tee->arms.reload == 0);
    }
}

static inline void tutorial_player_play(TestClient *client) {
    TutorialPlayer *player = client->context;
    if (!player->plays) {
        return;
    }
    const Model *model = client->model;
    const PlayerId id = test_client_player(client);
    const LessonId lesson = model->now->stages[MAIN_STAGE].lesson.id;
    const LessonTask task = lesson_task(model, id);
    InputLatch *latch = test_client_controls(client);
    Input *input = &player->input;
    if (task.kind == TASK_SELECT) {
        input_latch_choose_weapon(latch, lesson_info(lesson)->weapon);
    } else if (task.kind == TASK_PERFORM && lesson_has_target(lesson)) {
        tutorial_player_attack(player, lesson, &model->now->tees[id], task.place);
    } else {
        lesson_moves_perform(model->map, model->rules, model->now, id, input);
    }
    input_latch_aim(latch, input->aim);
    input_latch_set(latch, CONTROL_LEFT, input->move < 0);
    input_latch_set(latch, CONTROL_RIGHT, input->move > 0);
    input_latch_set(latch, CONTROL_JUMP, input->jump.held);
    input_latch_set(latch, CONTROL_HOOK, input->hook.held);
    input_latch_set(latch, CONTROL_FIRE, input->fire.held);
}

// It does nothing until `plays` is set.
static inline void tutorial_player_attach(TutorialPlayer *player, TestClient *client) {
    *player = (TutorialPlayer){.client = client};
    client->context = player;
    client->before_frame = tutorial_player_play;
}
