#include "client/screens/match/medal_ghost_key.h"

#include "shared/net/protocol/game_command.h"

void medal_ghost_key_press(RaceSession *race, Session *session, int32_t seat, Action action) {
    const Racer *racer = race_session_racer(race, seat);
    if (racer == NULL || !medals_exist(&racer->medals.course)) {
        return;
    }
    // A pad has no button to spare, so its yes takes the offer on the lap's result.
    const bool has_result = racer_has_medal_result(racer);
    const bool says_yes =
        action == ACTION_VOTE_YES && has_result && !session_model(session)->vote.open;
    if (action != ACTION_MEDAL_GHOST && !says_yes) {
        return;
    }
    race_session_choose_medal_ghost(race, medal_after(racer->medals.held));
    if (has_result) {
        session_send_command(session, seat, &(GameCommand){.kind = GAME_COMMAND_KILL});
    }
}
