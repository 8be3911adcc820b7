#include "client/screens/match/local_player.h"

#include "client/view/hud/match_status.h"
#include "client/view/hud/selection_wheel.h"
#include "shared/net/protocol/game_command.h"
#include "shared/sim/lesson.h"

#define WHEEL_DEAD_ZONE 12.0F // points that the mouse must move before it chooses on a wheel

LocalPlayer local_player_make(Session *session, const PlayerViewSetup *setup, Device device) {
    return (LocalPlayer){.session = session,
                         .view = player_view_create(setup),
                         .seat = setup->seat,
                         .dummy = {.seat = NO_SEAT},
                         .input = input_state_make(device, setup->prefs),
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
// The left one keeps running while the right one chooses a weapon.
static void choose_on_wheel(LocalPlayer *player, float pixels_per_point) {
    const InputState *input = &player->input;
    Wheel *wheel = &player->wheel;
    const Vec2 right = input_state_right_stick(input);
    const Vec2 tilt =
        wheel->kind == WHEEL_WEAPONS ? right : vec2_add(input_state_left_stick(input), right);
    if (input->device == DEVICE_PAD && vec2_length(tilt) > 0) {
        wheel->chosen = selection_wheel_pick(wheel->kind, tilt, vec2_length(tilt));
    } else if (vec2_length(vec2_sub(input->pointer, player->wheel_opened_at)) > WHEEL_DEAD_ZONE ||
               (input->device == DEVICE_KEYBOARD_MOUSE && wheel->chosen != NO_CHOICE)) {
        const UiPainter painter = player_view_painter(player->view);
        const Vec2 pointer =
            painter_from_pixel(&painter, vec2_scale(input->pointer, pixels_per_point));
        wheel->chosen = selection_wheel_pick(
            wheel->kind, vec2_sub(pointer, rect_centre(painter.area)), WHEEL_RADIUS);
    }
}

void local_player_aim(LocalPlayer *player, float pixels_per_point) {
    if (player->wheel.open && !wheel_is_tapped(&player->wheel)) {
        choose_on_wheel(player, pixels_per_point);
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

static void control_tees(const LocalPlayer *player, ActionEvent action_event) {
    player_controller_apply(player->session, player->seat, action_event);
    dummy_copy(&player->dummy, player->session, action_event);
}

static void send_quick_chat(const LocalPlayer *player, const QuickChatLine *line) {
    SeatContext seat_context;
    const bool to_team =
        line->is_for_team &&
        seat_context_get(session_model(player->session), player->seat, &seat_context) &&
        seat_context.mode->teams;
    session_say(player->session, player->seat, to_team ? CHANNEL_TEAM : CHANNEL_ALL, line->text);
}

static void use_choice(const LocalPlayer *player, WheelKind kind, int32_t chosen) {
    if (kind == WHEEL_WEAPONS) {
        const Action action =
            chosen != NO_CHOICE ? (Action)(ACTION_HAMMER + chosen) : ACTION_NEXT_WEAPON;
        control_tees(player, (ActionEvent){action, true});
    } else if (chosen != NO_CHOICE && kind == WHEEL_EMOTES) {
        send_command(player, (GameCommand){GAME_COMMAND_EMOTE, .emote = chosen});
    } else if (chosen != NO_CHOICE) {
        send_quick_chat(player, quick_chat_line(chosen));
    }
}

static void handle_wheel_key(LocalPlayer *player, WheelKind kind, bool down,
                             float pixels_per_point) {
    Wheel *wheel = &player->wheel;
    if (down) {
        *wheel = (Wheel){true, kind, .chosen = NO_CHOICE};
        player->wheel_opened_at = player->input.pointer;
    } else if (wheel->open && wheel->kind == kind) {
        if (!wheel_is_tapped(wheel)) {
            choose_on_wheel(player, pixels_per_point);
        }
        wheel->open = false;
        use_choice(player, kind, wheel->chosen);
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

// In the lobby, and with no vote to answer, yes is for ready and no for the other team. In the
// tutorial yes skips a step.
static void handle_vote_key(const LocalPlayer *player, bool yes) {
    const Model *model = session_model(player->session);
    SeatContext seat_context;
    const bool is_in_match = seat_context_get(model, player->seat, &seat_context);
    const bool is_in_lobby = is_in_match && seat_context.stage->phase == PHASE_LOBBY &&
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
    } else if (yes && is_in_match && lesson_help(&seat_context.stage->lesson) >= HELP_SKIP) {
        send_command(player, (GameCommand){.kind = GAME_COMMAND_SKIP});
    }
}

// Only in a race, so that elsewhere a slip of the finger does nothing.
static void handle_race_key(const LocalPlayer *player, Action action) {
    static const struct {
        Action action;
        GameCommandKind command;
        int32_t number;
    } KEYS[] = {{ACTION_RESTART, GAME_COMMAND_KILL, 0},
                {ACTION_PRACTICE, GAME_COMMAND_PRACTICE, 0},
                {ACTION_SAVE_SPOT, GAME_COMMAND_SAVE_SPOT, 0},
                {ACTION_RETURN_TO_SPOT, GAME_COMMAND_RETURN_TO_SPOT, 0},
                {ACTION_RESCUE, GAME_COMMAND_RESCUE, 0},
                {ACTION_ZOOM_IN, GAME_COMMAND_ZOOM, 1},
                {ACTION_ZOOM_OUT, GAME_COMMAND_ZOOM, -1},
                {ACTION_ZOOM_RESET, GAME_COMMAND_ZOOM, 0}};
    for (int32_t i = 0; i < COUNT_OF(KEYS); i++) {
        SeatContext seat_context;
        if (KEYS[i].action == action &&
            seat_context_get(session_model(player->session), player->seat, &seat_context) &&
            seat_context.mode->race) {
            send_command(player, (GameCommand){KEYS[i].command, .number = KEYS[i].number});
        }
    }
}

static void handle_press(LocalPlayer *player, Action action) {
    const Model *model = session_model(player->session);
    SeatContext seat_context;
    switch (action) {
    case ACTION_JUMP:
        if (seat_context_get(model, player->seat, &seat_context) &&
            seat_context_can_rejoin(&seat_context)) {
            rejoin_or_watch_next(player, &seat_context);
        }
        break;
    case ACTION_KILL:
        send_command(player, (GameCommand){.kind = GAME_COMMAND_KILL});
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
        handle_race_key(player, action);
        player_view_handle_action(player->view, action);
    }
}

void local_player_handle_action(LocalPlayer *player, ActionEvent action_event,
                                float pixels_per_point) {
    const Action action = action_event.action;
    static const Action WHEEL_ACTIONS[] = {[WHEEL_EMOTES] = ACTION_EMOTE,
                                           [WHEEL_WEAPONS] = ACTION_WEAPON_WHEEL,
                                           [WHEEL_QUICK_CHAT] = ACTION_QUICK_CHAT};
    for (int32_t kind = 0; kind < COUNT_OF(WHEEL_ACTIONS); kind++) {
        if (action == WHEEL_ACTIONS[kind]) {
            handle_wheel_key(player, (WheelKind)kind, action_event.down, pixels_per_point);
            return;
        }
    }
    // The stick that selects an emote or a line must not also move the tee.
    if (action_event.down && player->wheel.open && player->wheel.kind != WHEEL_WEAPONS &&
        player->input.device == DEVICE_PAD) {
        return;
    }
    // Aim first, so that a click fires toward where it was made.
    if (action == ACTION_FIRE || action == ACTION_HOOK) {
        local_player_aim(player, pixels_per_point);
    }
    control_tees(player, action_event);
    if (action_event.down) {
        handle_press(player, action);
    }
}
