#include "client/screens/match/local_player.h"

#include "client/view/entities/emote.h"
#include "client/view/hud/hud.h"
#include "client/view/hud/match_status.h"
#include "shared/net/protocol/game_command.h"

#define WHEEL_DEAD_ZONE 12.0F // points that the mouse must move before it chooses an emote

LocalPlayer local_player_make(Session *session, const PlayerViewSetup *setup, Device device) {
    return (LocalPlayer){.session = session,
                         .view = player_view_create(setup),
                         .seat = setup->seat,
                         .dummy = {.seat = NO_SEAT},
                         .input = input_state_make(device, &setup->prefs->keys),
                         .pad = NO_GAMEPAD,
                         .pad_state = device == DEVICE_PAD ? PAD_UNASSIGNED : PAD_OK};
}

static void release_seats(const LocalPlayer *player) {
    input_latch_release_all(session_input_latch(player->session, player->seat));
    if (player->dummy.seat != NO_SEAT) {
        input_latch_release_all(session_input_latch(player->session, player->dummy.seat));
    }
}

void local_player_release_keys(LocalPlayer *player) {
    input_state_release_all(&player->input);
    player->wheel.open = false;
    release_seats(player);
}

void local_player_swap_with_dummy(LocalPlayer *player) {
    release_seats(player);
    const int32_t seat = player->dummy.seat;
    player->dummy.seat = player->seat;
    player->seat = seat;
    player_view_set_seat(player->view, seat);
}

// A stick selects as soon as it tilts, and the selection stays when it is released.
static void choose_emote(LocalPlayer *player, float pixels_per_point) {
    const InputState *input = &player->input;
    const Vec2 tilt = vec2_add(stick_apply_dead_zone(input->left_stick),
                               stick_apply_dead_zone(input->right_stick));
    if (input->device == DEVICE_PAD && vec2_length(tilt) > 0) {
        player->wheel.chosen = emote_wheel_pick(tilt, vec2_length(tilt));
    } else if (vec2_length(vec2_sub(input->pointer, player->wheel_opened_at)) > WHEEL_DEAD_ZONE ||
               (input->device == DEVICE_KEYBOARD_MOUSE && player->wheel.chosen != NO_EMOTE)) {
        const UiPainter painter = player_view_painter(player->view);
        const Vec2 pointer =
            painter_from_pixel(&painter, vec2_scale(input->pointer, pixels_per_point));
        player->wheel.chosen =
            emote_wheel_pick(vec2_sub(pointer, rect_centre(painter.area)), EMOTE_WHEEL_RADIUS);
    }
}

void local_player_aim(LocalPlayer *player, float pixels_per_point) {
    if (player->wheel.open) {
        choose_emote(player, pixels_per_point);
        return;
    }
    InputState *input = &player->input;
    input_state_update_aim(input);
    if (player_view_spectate_target(player->view).kind != SPECTATE_OWN_TEE) {
        return;
    }
    // The camera is centred on the tee, so the aim is from the viewport's centre to the pointer.
    const Camera *camera = player_view_camera(player->view);
    const Vec2 direction =
        input->device == DEVICE_PAD
            ? input->stick_aim
            : vec2_sub(camera_mouse_to_world(camera, input->pointer, pixels_per_point),
                       camera->centre);
    player_controller_aim(player->session, player->seat, direction);
    dummy_copy_aim(&player->dummy, player->session, direction);
}

static void send_command(const LocalPlayer *player, GameCommand command) {
    session_send_command(player->session, player->seat, &command);
}

static void handle_emote_key(LocalPlayer *player, bool down, float pixels_per_point) {
    if (down) {
        player->wheel = (EmoteWheel){true, NO_EMOTE};
        player->wheel_opened_at = player->input.pointer;
    } else if (player->wheel.open) {
        choose_emote(player, pixels_per_point);
        player->wheel.open = false;
        if (player->wheel.chosen != NO_EMOTE) {
            send_command(player, (GameCommand){GAME_COMMAND_EMOTE, .emote = player->wheel.chosen});
        }
    }
}

static void rejoin_or_watch_next(LocalPlayer *player, const SeatContext *seat_context) {
    const StageId next = seat_context_next_tournament_stage(seat_context);
    if (!seat_context_waits_in_tournament(seat_context)) {
        send_command(player, (GameCommand){.kind = GAME_COMMAND_PLAY});
    } else if (next != seat_context->stage_id) {
        send_command(player, (GameCommand){GAME_COMMAND_STAGE, .number = next});
    }
}

// In the lobby, and with no vote to answer, yes is for ready and no for the other team.
static void handle_vote_key(const LocalPlayer *player, bool yes) {
    const Model *model = session_model(player->session);
    SeatContext seat_context;
    const bool is_in_lobby = seat_context_get(model, player->seat, &seat_context) &&
                             seat_context.stage->phase == PHASE_LOBBY &&
                             seat_context.player->team != TEAM_SPECTATORS &&
                             !vote_awaits_answer(model);
    if (is_in_lobby && yes) {
        send_command(player,
                     (GameCommand){.kind = seat_context.player->ready ? GAME_COMMAND_UNREADY
                                                                      : GAME_COMMAND_READY});
    } else if (is_in_lobby && seat_context.mode->teams) {
        const Team other = seat_context.player->team == TEAM_RED ? TEAM_BLUE : TEAM_RED;
        send_command(player, (GameCommand){GAME_COMMAND_TEAM, .team = other});
    } else if (model->vote.open) {
        send_command(player, (GameCommand){.kind = yes ? GAME_COMMAND_YES : GAME_COMMAND_NO});
    }
}

static void handle_press(LocalPlayer *player, Action action) {
    const Model *model = session_model(player->session);
    SeatContext seat_context;
    switch (action) {
    case ACTION_JUMP:
        // Only the first player has the menu, so jumping rejoins the match too.
        if (seat_context_get(model, player->seat, &seat_context) &&
            seat_context_can_rejoin(&seat_context)) {
            rejoin_or_watch_next(player, &seat_context);
        }
        break;
    case ACTION_KILL:
        send_command(player, (GameCommand){.kind = GAME_COMMAND_KILL});
        break;
    case ACTION_RESTART:
        if (seat_context_get(model, player->seat, &seat_context) && seat_context.mode->race) {
            send_command(player, (GameCommand){.kind = GAME_COMMAND_KILL});
        }
        break;
    case ACTION_PAUSE:
        send_command(player, (GameCommand){.kind = GAME_COMMAND_PAUSE});
        break;
    case ACTION_VOTE_YES:
    case ACTION_VOTE_NO:
        handle_vote_key(player, action == ACTION_VOTE_YES);
        break;
    case ACTION_DUMMY_SWAP:
        if (player->dummy.seat != NO_SEAT && model->seats[player->dummy.seat].player != NOBODY) {
            local_player_swap_with_dummy(player);
        }
        break;
    case ACTION_DUMMY_COPY:
        dummy_toggle(&player->dummy, player->session, DUMMY_COPYING);
        break;
    case ACTION_DUMMY_HAMMER:
        dummy_toggle(&player->dummy, player->session, DUMMY_HAMMERING);
        break;
    default:
        player_view_handle_action(player->view, action);
    }
}

void local_player_handle_action(LocalPlayer *player, ActionEvent action_event,
                                float pixels_per_point) {
    const Action action = action_event.action;
    if (action == ACTION_EMOTE) {
        handle_emote_key(player, action_event.down, pixels_per_point);
        return;
    }
    // The stick that selects an emote must not also move the tee.
    if (action_event.down && player->wheel.open && player->input.device == DEVICE_PAD) {
        return;
    }
    // Aim first, so that a click fires toward where it was made.
    if (action == ACTION_FIRE || action == ACTION_HOOK) {
        local_player_aim(player, pixels_per_point);
    }
    player_controller_apply(player->session, player->seat, action_event);
    dummy_copy(&player->dummy, player->session, action_event);
    if (action_event.down) {
        handle_press(player, action);
    }
}
