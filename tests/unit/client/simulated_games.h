// Games without a screen, each with its own data folder, on one TestCommunity in simulated time.
#pragma once

#include "client/app/community_client.h"
#include "client/controls/bindings.h"
#include "shared/base/log.h"
#include "tests/support/process.h"
#include "tests/unit/client/alerts.h"
#include "tests/unit/client/simulated_link.h"

#define COMMUNITY_ADDRESS "community.example"
#define GAMES_TEST(name) cmocka_unit_test_setup_teardown(name, games_setup, games_teardown)

typedef struct {
    char folder[PATH_SIZE];
    UserData user_data;
    PrefsFile file;
    Prefs prefs;
    SimulatedLink link;
    CommunityClient *client; // NULL while the game is not running
    ActiveSession active;
    OnlineInfo online;
    char toasts[4096]; // all so far
} Game;

static struct {
    TestCommunity *community;
    Game *games[4];
    int32_t count, folders;
} world;

static inline void game_launch(Game *game) {
    user_data_open(&game->user_data, game->folder);
    prefs_file_open(&game->file, game->folder, &game->prefs);
    game->file.save.default_keys = bindings_default();
    game->client = community_client_create(&(CommunityClientSetup){simulated_link_type(&game->link),
                                                                   &game->user_data, &game->prefs,
                                                                   .prefs_file = &game->file});
}

static inline void game_quit(Game *game) {
    if (game->client != NULL) {
        prefs_file_close(&game->file, &game->prefs);
        community_client_destroy(game->client);
        user_data_close(&game->user_data);
    }
    game->client = NULL;
}

static inline void game_run_frame(Game *game) {
    const Seconds now = world.community->now;
    Toasts toasts = {0};
    game->online = community_client_update(game->client, &game->active, &toasts, now);
    for (int32_t i = 0; i < toasts.count; i++) {
        text_append(game->toasts, sizeof game->toasts, "%s\n", toasts.items[i].text);
    }
    prefs_file_update(&game->file, &game->prefs, now);
    if (game->file.saving) {
        worker_finish(game->file.worker);
    }
}

static inline void run_for(Seconds time) {
    for (const Seconds end = world.community->now + time; world.community->now < end;) {
        world.community->now += 0.25;
        for (int32_t i = 0; i < world.count; i++) {
            if (world.games[i]->client != NULL) {
                game_run_frame(world.games[i]);
            }
        }
    }
}

// Long enough for any exchange, with one retry.
static inline void settle(void) {
    run_for(20);
}

// It is not running yet.
static inline Game *add_computer(void) {
    require(world.count < COUNT_OF(world.games));
    Game *game = world.games[world.count++] = NEW(Game);
    char name[32];
    snprintf(name, sizeof name, "computer-%d", ++world.folders);
    snprintf(game->folder, PATH_SIZE, "%s", scratch_path(name));
    game->link.community = world.community;
    return game;
}

static inline void choose_community(Game *game) {
    text_copy(game->prefs.community.address, SERVER_ADDRESS_SIZE, COMMUNITY_ADDRESS);
    settle();
}

static inline Game *add_game(void) {
    Game *game = add_computer();
    game_launch(game);
    choose_community(game);
    return game;
}

static inline const CommunityModel *model_of(const Game *game) {
    return game->online.community;
}

static inline void act(Game *game, const AppAction *action) {
    community_client_apply(game->client, action, world.community->now);
    settle();
}

static inline Progress ask(Game *game, CommunityMessage request) {
    act(game, &(AppAction){APP_ASK_COMMUNITY, .community_request = request});
    return model_of(game)->request.progress;
}

static inline Game *add_game_with_account(const char *name) {
    Game *game = add_game();
    CommunityMessage request = EMPTY_REQUEST(REGISTER);
    text_copy(request.name, NAME_SIZE, name);
    assert_int_equal(ask(game, request).state, PROGRESS_DONE);
    return game;
}

static inline SignInCode make_code(Game *game) {
    assert_int_equal(ask(game, EMPTY_REQUEST(STORE_CODE)).state, PROGRESS_DONE);
    return model_of(game)->request.code;
}

static inline void sign_in(Game *game, SignInCode code) {
    AppAction action = {.kind = APP_SIGN_IN};
    text_copy(action.text, sizeof action.text, code.text);
    act(game, &action);
}

static inline const char *path_in(const Game *game, const char *name) {
    static char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s", game->folder, name);
    return path;
}

static inline bool file_holds(const Game *game, const char *name, const char *text) {
    Bytes bytes = {0};
    Error error;
    require(file_read(path_in(game, name), 1 << 20, &bytes, &error));
    const bool holds = strstr((const char *)bytes.data, text) != NULL;
    free(bytes.data);
    return holds;
}

static inline int games_setup(void **unused __attribute__((unused))) {
    log_set_level(LOG_ERROR);
    take_alerts("");
    world.community = community_fixture(":memory:");
    world.count = 0;
    return 0;
}

static inline int games_teardown(void **unused __attribute__((unused))) {
    for (int32_t i = 0; i < world.count; i++) {
        game_quit(world.games[i]);
        free(world.games[i]->link.sent.items);
        free(world.games[i]);
    }
    test_community_destroy(world.community);
    return 0;
}
