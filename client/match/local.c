#include "match/local.h"

#include "base/text.h"
#include "figures/emote.h"
#include "view/hud/hud.h"

#define WHEEL_SLACK 12.0F // points that the mouse must move before it chooses an emote

LocalPlayer local_start(Session *session, const ViewSetup *setup, Device device) {
    return (LocalPlayer){.session = session,
                         .view = view_create(setup),
                         .seat = setup->seat,
                         .dummy = {.seat = NO_SEAT},
                         .hands = hands_start(device, &setup->prefs->keys),
                         .pad = NO_PAD,
                         .need = device == DEVICE_PAD ? NEED_FIRST_PAD : NEED_NOTHING};
}

static void release_seats(const LocalPlayer *player) {
    controls_release(session_controls(player->session, player->seat));
    if (player->dummy.seat != NO_SEAT) {
        controls_release(session_controls(player->session, player->dummy.seat));
    }
}

void local_release(LocalPlayer *player) {
    hands_release(&player->hands);
    player->wheel.open = false;
    release_seats(player);
}

void local_swap(LocalPlayer *player) {
    release_seats(player);
    const int32_t seat = player->dummy.seat;
    player->dummy.seat = player->seat;
    player->seat = seat;
    view_set_seat(player->view, seat);
}

// A stick chooses as soon as it tilts, and the choice stays when it springs back.
static void choose_emote(LocalPlayer *player, float pixels_per_point) {
    const Hands *hands = &player->hands;
    const Vec2 tilt = vec2_add(stick_tilt(hands->left_stick), stick_tilt(hands->right_stick));
    if (hands->device == DEVICE_PAD && vec2_length(tilt) > 0) {
        player->wheel.chosen = emote_wheel_pick(tilt, vec2_length(tilt));
    } else if (vec2_length(vec2_sub(hands->pointer, player->wheel_opened_at)) > WHEEL_SLACK ||
               (hands->device == DEVICE_DESK && player->wheel.chosen != NO_EMOTE)) {
        const Pen pen = view_pen(player->view);
        const Vec2 pointer = pen_from_pixel(&pen, vec2_scale(hands->pointer, pixels_per_point));
        player->wheel.chosen =
            emote_wheel_pick(vec2_sub(pointer, rect_centre(pen.area)), EMOTE_WHEEL_RADIUS);
    }
}

void local_aim(LocalPlayer *player, float pixels_per_point) {
    if (player->wheel.open) {
        choose_emote(player, pixels_per_point);
        return;
    }
    Hands *hands = &player->hands;
    hands_settle(hands);
    if (view_gaze(player->view).kind != GAZE_OWN) {
        return;
    }
    // The camera is centred on the tee, so the aim is the pointer's way from the middle.
    const Camera *camera = view_camera(player->view);
    const Vec2 way = hands->device == DEVICE_PAD
                         ? hands->heading
                         : vec2_sub(camera_mouse_to_world(camera, hands->pointer, pixels_per_point),
                                    camera->centre);
    steer_aim(player->session, player->seat, way);
    dummy_copy_aim(&player->dummy, player->session, way);
}

static void say(const LocalPlayer *player, const char *command) {
    session_say(player->session, player->seat, CHANNEL_ALL, command);
}

static void turn_wheel(LocalPlayer *player, bool down, float pixels_per_point) {
    if (down) {
        player->wheel = (EmoteWheel){true, NO_EMOTE};
        player->wheel_opened_at = player->hands.pointer;
    } else if (player->wheel.open) {
        choose_emote(player, pixels_per_point);
        player->wheel.open = false;
        if (player->wheel.chosen != NO_EMOTE) {
            char command[32] = "";
            text_append(command, sizeof command, "/emote %d", player->wheel.chosen + 1);
            say(player, command);
        }
    }
}

static void press(LocalPlayer *player, Action action) {
    const Model *model = session_model(player->session);
    Outlook outlook;
    switch (action) {
    case ACTION_JUMP:
        // The menu is the first player's, and the others need a way back in too.
        if (outlook_take(model, player->seat, &outlook) && outlook_may_return(&outlook)) {
            say(player, "/play");
        }
        break;
    case ACTION_KILL:
        say(player, "/kill");
        break;
    case ACTION_RESTART:
        if (outlook_take(model, player->seat, &outlook) && outlook.mode->race) {
            say(player, "/kill");
        }
        break;
    case ACTION_PAUSE:
        say(player, "/pause");
        break;
    case ACTION_VOTE_YES:
    case ACTION_VOTE_NO:
        if (model->vote.open) {
            say(player, action == ACTION_VOTE_YES ? "/yes" : "/no");
        }
        break;
    case ACTION_DUMMY_SWAP:
        if (player->dummy.seat != NO_SEAT && model->seats[player->dummy.seat].player != NOBODY) {
            local_swap(player);
        }
        break;
    case ACTION_DUMMY_COPY:
        dummy_toggle(&player->dummy, player->session, DUMMY_COPYING);
        break;
    case ACTION_DUMMY_HAMMER:
        dummy_toggle(&player->dummy, player->session, DUMMY_HAMMERING);
        break;
    default:
        view_obey(player->view, action);
    }
}

void local_obey(LocalPlayer *player, Gesture gesture, float pixels_per_point) {
    const Action action = gesture.action;
    if (action == ACTION_EMOTE) {
        turn_wheel(player, gesture.down, pixels_per_point);
        return;
    }
    // The stick that chooses an emote must not also run.
    if (gesture.down && player->wheel.open && player->hands.device == DEVICE_PAD) {
        return;
    }
    // The aim goes first, so that a click fires where it was made.
    if (action == ACTION_FIRE || action == ACTION_HOOK) {
        local_aim(player, pixels_per_point);
    }
    steer(player->session, player->seat, gesture);
    dummy_copy(&player->dummy, player->session, gesture);
    if (gesture.down) {
        press(player, action);
    }
}
