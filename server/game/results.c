#include "server/game/results.h"

void results_set_managed(Game *game, bool managed) {
    if (game->results_are_managed && !managed) {
        const Stage *stage = &game_state(game)->stages[MAIN_STAGE];
        game->matches_to_stay = stage->matches;
    }
    game->results_are_managed = managed;
}

void results_set_time_left(Game *game, StageId stage, int32_t steps) {
    world_set_results_timer(game->world, stage, steps);
}

void results_stay_on_map(Game *game) {
    game->matches_to_stay = game_state(game)->stages[MAIN_STAGE].matches + 1;
}
