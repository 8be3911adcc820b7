#include "client/screens/match/ending_overlay.h"

#include "client/view/world/seat_context.h"

extern const Page ENDING_PAGE;

void ending_overlay_release(EndingOverlay *overlay) {
    for (int32_t i = 0; i < MAX_SEATS; i++) {
        ui_input_release(&overlay->players[i].input);
    }
}

static bool sees_ending(const Model *model, int32_t seat) {
    SeatContext seat_context;
    return seat != NO_SEAT && seat_context_get(model, seat, &seat_context) &&
           seat_context_has_ending(&seat_context);
}

bool ending_overlay_shows(const LocalMatch *match) {
    bool shows = false;
    for (int32_t i = 0; i < match->players.count; i++) {
        const LocalPlayer *player = &match->players.items[i];
        if (sees_ending(match->model, player->seat)) {
            if (player_view_shows_scoreboard(player->view)) {
                return false;
            }
            shows = true;
        }
    }
    return shows && !match->router.console.input.open;
}

void ending_overlay_load(EndingOverlay *overlay, const EventsPipe *pipe, const MatchInfo *info) {
    page_runner_load(pipe, &ENDING_PAGE, (PageOwner){.screen = overlay, .match = info});
}

// The whole window, unless someone at it is still playing on another stage.
static Rect area_of(const LocalMatch *match) {
    int32_t first = -1;
    bool all = true;
    for (int32_t i = match->players.count - 1; i >= 0; i--) {
        const int32_t seat = match->players.items[i].seat;
        if (sees_ending(match->model, seat)) {
            first = i;
        } else {
            all &= seat == NO_SEAT || match->model->seats[seat].player == NOBODY;
        }
    }
    return all || first < 0 ? match->area : match->split.viewports[first];
}

static UiPainter fitted_painter(UiPainter painter, Rect area) {
    return painter_with_unit(painter.list, painter.font, area,
                             fminf(area.width / ENDING_WIDTH, area.height / ENDING_HEIGHT));
}

static bool is_from_mouse(const SDL_Event *event) {
    return event->type == SDL_MOUSEMOTION || event->type == SDL_MOUSEBUTTONDOWN ||
           event->type == SDL_MOUSEBUTTONUP;
}

static void read_player(EndingPlayer *player, const LocalPlayer *local, bool has_keyboard,
                        const Model *model, const InputPipe *pipe) {
    player->takes_part = sees_ending(model, local->seat);
    player->seat = local->seat;
    player->has_pad = local->input.device == DEVICE_PAD;
    player->shows_cursor |= player->has_pad;
    player->choice = CHOICE_NONE;
    // The Enter that sends a line of chat also gives control back, and must not vote.
    const bool listens = player->takes_part && player->had_control && local->has_control;
    player->had_control = local->has_control;
    if (!listens) {
        ui_input_clear(&player->input);
        return;
    }
    for (int32_t i = 0; i < pipe->events->count; i++) {
        const SDL_Event *event = &pipe->events->items[i];
        const SDL_JoystickID pad = gamepad_of_event(event);
        if (pad != NO_GAMEPAD ? pad == local->pad : has_keyboard && event->type == SDL_KEYDOWN) {
            ui_input_add(&player->input, event);
        }
    }
    ui_input_advance(&player->input, false, pipe->now);
}

static void follow_model(EndingOverlay *overlay, const EndingModel *ending, Seconds now) {
    if (overlay->serial != ending->serial) {
        ending_overlay_release(overlay);
        *overlay = (EndingOverlay){.serial = ending->serial};
    }
    if (ending->replay.state == REPLAY_PLAYING && overlay->replay_since == 0) {
        overlay->replay_since = now;
    } else if (ending->replay.state == REPLAY_OFF && overlay->podium_since == 0) {
        overlay->podium_since = now;
    }
}

static void send_choice(Session *session, int32_t seat, int32_t choice) {
    session_send_command(session, seat, &(GameCommand){GAME_COMMAND_NEXT, .number = choice});
}

// A dummy is no person, so it has no voice and nobody waits for it.
static void send_requests(EndingOverlay *overlay, LocalMatch *match) {
    Session *session = match->setup.session;
    if (overlay->skips_replay) {
        session_skip_replay(session);
    }
    for (int32_t i = 0; i < overlay->count; i++) {
        if (overlay->players[i].choice != CHOICE_NONE) {
            send_choice(session, overlay->players[i].seat, overlay->players[i].choice);
        }
    }
    const int32_t dummy = match->players.items[0].dummy.seat;
    const NextMatchMessage *vote = &match->model->ending.vote;
    if (!overlay->dummy_abstains && vote->open && vote->winner == CHOICE_NONE &&
        sees_ending(match->model, dummy)) {
        overlay->dummy_abstains = true;
        send_choice(session, dummy, CHOICE_ABSTAIN);
    }
}

void ending_overlay_run(EndingOverlay *overlay, const InputPipe *pipe, LocalMatch *match,
                        const MatchInfo *info) {
    follow_model(overlay, &match->model->ending, pipe->now);
    overlay->count = match->players.count;
    for (int32_t i = 0; i < overlay->count; i++) {
        read_player(&overlay->players[i], &match->players.items[i], i == 0, match->model, pipe);
    }
    for (int32_t i = 0; i < pipe->events->count; i++) {
        if (is_from_mouse(&pipe->events->items[i])) {
            ui_input_add(&pipe->ui->input, &pipe->events->items[i]);
        }
    }
    InputPipe fitted = *pipe;
    fitted.painter = fitted_painter(pipe->painter, area_of(match));
    page_runner_run(&fitted, &ENDING_PAGE, (PageOwner){.screen = overlay, .match = info});
    send_requests(overlay, match);
}
