#include "match/core.h"

#include "base/text.h"
#include "view/hud/hud.h"

Match *match_create(const MatchSetup *setup) {
    Match *match = NEW(Match);
    match->setup = *setup;
    match->model = session_model(setup->session);
    match->capture = capture_start(setup->window);
    match->focused = true; // without a window manager, nothing ever says so
    Bus *bus = session_bus(setup->session);
    match->racing = racing_create(
        &(RacingSetup){setup->session, setup->logbook, &setup->prefs->ghosts, .threaded = true});
    terminal_init(&match->terminal, bus);
    crew_init(
        &match->crew, setup->session,
        &(ViewSetup){setup->art, match->model, bus, .prefs = setup->prefs, .racing = match->racing},
        setup->local_players);

    // Until the first update the screen is a unit square, from which the pointer is carried along.
    match->area = match->split.viewports[0] = (Rect){0, 0, 1, 1};
    match->pixels_per_point = 1;
    match->crew.players[0].hands.pointer = (Vec2){0.6F, 0.5F};
    SDL_AddEventWatch(match_watch_event, match);
    return match;
}

void match_destroy(Match *match) {
    if (match == NULL) {
        return;
    }
    SDL_DelEventWatch(match_watch_event, match);
    capture_update(&match->capture, &(Grip){0});
    crew_release(&match->crew);
    racing_destroy(match->racing);
    bus_detach(session_bus(match->setup.session), &match->terminal.listener);
    free(match);
}

Pen match_pen(const Match *match) {
    return pen_for(&match->setup.art, match->area, match->setup.prefs->video.ui_scale);
}

// The crosshair keeps its place in the viewport as that moves or changes size.
static void reshape(Match *match, Rect area, float pixels_per_point) {
    Vec2 *pointer = &match->crew.players[0].hands.pointer;
    const Vec2 pixel = vec2_scale(*pointer, match->pixels_per_point);
    const Rect old = match->split.viewports[0];
    match->area = area;
    match->pixels_per_point = pixels_per_point;
    match->split = split_screen(area, match->crew.count, match->setup.prefs->video.narrow_view);
    const Rect next = match->split.viewports[0];
    const Vec2 share = {saturate((pixel.x - old.x) / old.width),
                        saturate((pixel.y - old.y) / old.height)};
    *pointer = vec2_scale((Vec2){next.x + share.x * next.width, next.y + share.y * next.height},
                          1 / pixels_per_point);
}

static Surroundings surroundings_of(const Match *match, int32_t index) {
    static const char *const PLEAS[] = {[NEED_NOTHING] = "",
                                        [NEED_FIRST_PAD] = "Press A on a pad",
                                        [NEED_LOST_PAD] = "Reconnect your pad"};
    const LocalPlayer *player = &match->crew.players[index];
    Surroundings surroundings = {.viewport = match->split.viewports[index],
                                 .pixels_per_point = match->pixels_per_point,
                                 .prefs = match->setup.prefs,
                                 .hands = &player->hands,
                                 .live = player->live,
                                 .wheel = player->wheel,
                                 .plea = PLEAS[player->need],
                                 .chat = index == 0 ? &match->chat : NULL,
                                 .editor =
                                     index == 0 && match->editor.open ? &match->editor : NULL};
    char *status = surroundings.status;
    text_copy(status, sizeof surroundings.status, dummy_status(&player->dummy));
    if (status[0] == '\0' && match->crew.count > 1) {
        text_append(status, sizeof surroundings.status, "%d · %s", index + 1,
                    model_name(match->model, match->model->seats[player->seat].player));
    }
    return surroundings;
}

void match_update(Match *match, Rect area, float pixels_per_point, Seconds now) {
    terminal_update(&match->terminal, (float)(now - match->now));
    match->now = now;
    reshape(match, area, pixels_per_point);
    racing_update(match->racing, now);
    bool wants_statistics = false;
    for (int32_t i = 0; i < match->crew.count; i++) {
        const LocalPlayer *player = &match->crew.players[i];
        const Surroundings surroundings = surroundings_of(match, i);
        racing_move_ghosts(match->racing, player->seat);
        view_update(player->view, &surroundings, now);
        session_set_gaze(match->setup.session, player->seat, view_gaze(player->view));
        wants_statistics |= view_shows_scoreboard(player->view);
    }
    session_want_statistics(match->setup.session, wants_statistics || match->covered);
}

bool match_prepare(Match *match, Error *error) {
    // The views share their sprites, and shrinking one looks better than enlarging it.
    float scaling = 0;
    for (int32_t i = 0; i < match->crew.count; i++) {
        scaling = fmaxf(scaling, camera_scaling_factor(view_camera(match->crew.players[i].view)));
    }
    figures_prepare(match->setup.art.figures, scaling);
    for (int32_t i = 0; i < match->crew.count; i++) {
        if (!view_prepare(match->crew.players[i].view, error)) {
            return false;
        }
    }
    return true;
}

void match_draw(const Match *match) {
    if (match->model->state != CONNECTION_PLAYING) {
        return;
    }
    for (int32_t i = 0; i < match->crew.count; i++) {
        view_draw(match->crew.players[i].view);
    }
    if (match->split.spare.width > 0) {
        const Pen pen =
            pen_for(&match->setup.art, match->split.spare, match->setup.prefs->video.ui_scale);
        hud_draw_vacancy(&pen, match_has_dummy(match) ? "" : "Press Start on a pad to join");
    }
    const Pen pen = match_pen(match);
    terminal_draw(&match->terminal, &pen, match->now);
}

const Camera *match_camera(const Match *match) {
    return view_camera(match->crew.players[0].view);
}

int32_t match_listeners(const Match *match, Vec2 positions[MAX_SEATS]) {
    for (int32_t i = 0; i < match->crew.count; i++) {
        positions[i] = view_camera(match->crew.players[i].view)->centre;
    }
    return match->crew.count;
}

int32_t match_seat(const Match *match) {
    return match->crew.players[0].seat;
}

Racing *match_racing(Match *match) {
    return match->racing;
}

bool match_has_dummy(const Match *match) {
    return match->crew.players[0].dummy.seat != NO_SEAT;
}

void match_set_dummy(Match *match, bool present) {
    crew_set_dummy(&match->crew, present);
}

int32_t match_player_count(const Match *match) {
    return match->crew.count;
}

void match_drop_last_player(Match *match) {
    crew_drop_last(&match->crew);
}

void match_edit_hud(Match *match) {
    match->chat.open = match->terminal.composer.open = false;
    const LocalPlayer *first = &match->crew.players[0];
    const bool race = view_shows_race(first->view);
    match->editor = (HudEditor){.open = true,
                                .race = race,
                                .chosen = race ? SPOT_SPLITS : SPOT_VITALS,
                                .device = first->hands.device};
}

void match_whisper_to(Match *match, PlayerId to) {
    match->editor.open = match->terminal.composer.open = false;
    composer_open_whisper(&match->chat, match->model, to);
}
