#include "client/screens/match/local_match.h"

#include "client/view/hud/hud.h"
#include "shared/base/text.h"

static void send_to_mod(void *session, const ModData *data) {
    session_send_to_mod(session, data);
}

LocalMatch *local_match_create(const LocalMatchSetup *setup) {
    LocalMatch *match = NEW(LocalMatch);
    match->setup = *setup;
    match->model = session_model(setup->session);
    EventBus *bus = session_bus(setup->session);
    match->race_session = race_session_create(
        &(RaceSessionSetup){setup->session, setup->library, &setup->prefs->ghosts, .threaded = true,
                            .hosted_map = setup->hosted_map, .data_folder = setup->data_folder});
    const Party alone = party_make();
    local_players_init(&match->players, setup->session,
                       &(PlayerViewSetup){setup->art, match->model, bus, .prefs = setup->prefs,
                                          .race_session = match->race_session},
                       setup->party != NULL ? setup->party : &alone, setup->local_players);
    input_router_init(&match->router,
                      &(InputRouterSetup){setup->session, match->race_session, &match->players,
                                          setup->prefs, setup->window, setup->online});

    match->mods = mod_runner_create(&(ModRunnerSetup){
        setup->art, match->model, bus, setup->sounds, {send_to_mod, setup->session}});
    // Until the first update the viewport is a unit square. The pointer then scales with it.
    match->area = match->split.viewports[0] = (Rect){0, 0, 1, 1};
    match->players.items[0].input.pointer = (Vec2){0.6F, 0.5F};
    return match;
}

void local_match_destroy(LocalMatch *match) {
    if (match == NULL) {
        return;
    }
    mod_runner_destroy(match->mods);
    input_router_release(&match->router);
    local_players_release(&match->players);
    race_session_destroy(match->race_session);
    draw_list_release(&match->overlay_list);
    free(match);
}

static UiPainter overlay_painter(LocalMatch *match, Rect area) {
    return painter_make(&match->overlay_list, match->setup.art.font, area,
                        match->setup.prefs->video.ui_scale);
}

bool local_match_load(LocalMatch *match, const ModChoices *mods, Error *error) {
    mod_runner_load(match->mods, mods);
    for (int32_t i = 0; i < match->players.count; i++) {
        if (!player_view_load(match->players.items[i].view, error)) {
            return false;
        }
    }
    return true;
}

void local_match_wait_for_map(LocalMatch *match) {
    mod_runner_wait(match->mods);
    for (int32_t i = 0; i < match->players.count; i++) {
        player_view_wait_for_map(match->players.items[i].view);
    }
}

// In pixels: the chat's if that is open, and otherwise the console's.
static Rect text_line_area(LocalMatch *match) {
    if (match->router.chat.open) {
        return player_view_chat_field(match->players.items[0].view);
    }
    const UiPainter painter = overlay_painter(match, match->area);
    return painter_to_pixels(&painter, console_overlay_field(&painter));
}

MatchRequests local_match_input(LocalMatch *match, const SDL_Event *events, int32_t count,
                                bool covered) {
    const MatchRequests requests = input_router_read(&match->router, events, count, covered);
    for (int32_t i = 0; i < match->players.count; i++) {
        LocalPlayer *player = &match->players.items[i];
        if (player->has_control) {
            local_player_aim(player, match->router.pixels_per_point);
        }
        dummy_hammer(&player->dummy, match->setup.session, player->seat, match->now);
    }
    local_players_send_seats(&match->players);
    if (match->setup.party != NULL) {
        *match->setup.party = local_players_party(&match->players);
    }
    input_router_update_capture(&match->router, match->split.viewports[0], text_line_area(match));
    return requests;
}

// Whether several players share one clock, score and kill feed: all are on one stage, and fight.
static bool needs_split_bar(const LocalMatch *match) {
    const Stage *stage = NULL;
    for (int32_t i = 0; i < match->players.count; i++) {
        SeatContext seat_context;
        if (!seat_context_get(match->model, match->players.items[i].seat, &seat_context)) {
            continue;
        }
        if (seat_context.mode->race || seat_context.mode->tutorial ||
            (stage != NULL && stage != seat_context.stage)) {
            return false;
        }
        stage = seat_context.stage;
    }
    return stage != NULL && match->players.count > 1;
}

static Rect area_below_split_bar(LocalMatch *match) {
    const Rect area = match->area;
    const UiPainter painter = overlay_painter(match, area);
    const Rect bar = hud_layout_split_bar(painter.area, match->setup.prefs).split_bar;
    const float height = roundf(bar.height * painter.unit);
    return (Rect){area.x, area.y + height, area.width, area.height - height};
}

// Lays out the viewports. The pointer keeps its relative position in the first.
static void resize_viewports(LocalMatch *match, Rect area, float pixels_per_point) {
    Vec2 *pointer = &match->players.items[0].input.pointer;
    const Vec2 pixel = vec2_scale(*pointer, match->router.pixels_per_point);
    const Rect old = match->split.viewports[0];
    match->area = area;
    match->router.pixels_per_point = pixels_per_point;
    match->has_split_bar = needs_split_bar(match);
    match->split = split_screen_layout(match->has_split_bar ? area_below_split_bar(match) : area,
                                       match->players.count, match->setup.prefs->video.narrow_view);
    const Rect next = match->split.viewports[0];
    const Vec2 share = {saturate((pixel.x - old.x) / old.width),
                        saturate((pixel.y - old.y) / old.height)};
    *pointer = vec2_scale((Vec2){next.x + share.x * next.width, next.y + share.y * next.height},
                          1 / pixels_per_point);
}

static FrameContext frame_context_for(const LocalMatch *match, int32_t index) {
    static const char *const PAD_PROMPTS[] = {
        [PAD_OK] = "", [PAD_UNASSIGNED] = "Press A on a pad", [PAD_LOST] = "Reconnect your pad"};
    const LocalPlayer *player = &match->players.items[index];
    FrameContext frame = {.viewport = match->split.viewports[index],
                          .pixels_per_point = match->router.pixels_per_point,
                          .prefs = match->setup.prefs,
                          .input = &player->input,
                          .has_control = player->has_control,
                          .wheel = player->wheel,
                          .join_address = match->setup.join_address,
                          .pad_prompt = PAD_PROMPTS[player->pad_state],
                          .is_choosing = player->is_choosing,
                          .has_split_bar = match->has_split_bar,
                          .chat = index == 0 ? &match->router.chat : NULL};
    char *status = frame.status;
    text_copy(status, sizeof frame.status, dummy_status(&player->dummy));
    if (status[0] == '\0' && match->players.count > 1) {
        text_append(status, sizeof frame.status, "%d · %s", index > 0 ? player->seat + 1 : 1,
                    model_name(match->model, match->model->seats[player->seat].player));
    }
    return frame;
}

// The views share one sprite atlas. It follows the largest, since shrinking a sprite looks better
// than enlarging it.
static void update_sprites(const LocalMatch *match) {
    float scaling = 0;
    for (int32_t i = 0; i < match->players.count; i++) {
        scaling =
            fmaxf(scaling, camera_scaling_factor(player_view_camera(match->players.items[i].view)));
    }
    entity_art_update(match->setup.art.entity_art, scaling);
}

static void update_mods(LocalMatch *match) {
    ModView views[MAX_SEATS];
    int32_t count = 0;
    for (int32_t i = 0; i < match->players.count; i++) {
        count += player_view_for_mods(match->players.items[i].view, &views[count]);
    }
    mod_runner_update(match->mods, views, count, match->now);
}

static bool shows_ending(const LocalMatch *match) {
    SeatContext seat_context;
    return seat_context_get(match->model, match->players.items[0].seat, &seat_context) &&
           seat_context_has_ending(&seat_context);
}

// The first view that shows the match draws it.
static void build_split_bar(const LocalMatch *match, const UiPainter *painter) {
    const LocalPlayers *players = &match->players;
    Camera cameras[MAX_SEATS];
    for (int32_t i = 0; i < players->count; i++) {
        cameras[i] = *player_view_camera(players->items[i].view);
    }
    bool is_built = false;
    for (int32_t i = 0; i < players->count && !is_built; i++) {
        is_built =
            player_view_build_split_bar(players->items[i].view, painter, cameras, players->count);
    }
}

static void build_overlay(LocalMatch *match) {
    draw_list_clear(&match->overlay_list);
    if (match->split.spare.width > 0) {
        const UiPainter painter = overlay_painter(match, match->split.spare);
        // The ending is drawn over all views, and the text would show through it.
        const bool is_hidden = local_match_has_dummy(match) || shows_ending(match);
        hud_draw_empty_viewport(&painter, is_hidden ? "" : "Press A on a pad to join");
    }
    const UiPainter painter = overlay_painter(match, match->area);
    if (match->has_split_bar) {
        build_split_bar(match, &painter);
    }
    console_overlay_draw(&match->router.console, &painter, match->now);
}

static void rumble_pad(const LocalMatch *match, const LocalPlayer *player) {
    const Rumble rumble = player_view_take_rumble(player->view);
    if (player->has_control && player->input.device == DEVICE_PAD) {
        gamepad_rumble(player->pad, rumble, match->setup.prefs->pad.rumble);
    }
}

void local_match_update(LocalMatch *match, Rect area, float pixels_per_point, Seconds now) {
    const Seconds passed = now - match->now;
    console_overlay_update(&match->router.console, (float)passed);
    match->now = now;
    resize_viewports(match, area, pixels_per_point);
    race_session_update(match->race_session, now);
    bool wants_statistics = false;
    for (int32_t i = 0; i < match->players.count; i++) {
        LocalPlayer *player = &match->players.items[i];
        player->wheel.age += passed;
        rumble_pad(match, player);
        const FrameContext frame = frame_context_for(match, i);
        race_session_move_ghosts(match->race_session, player->seat);
        player_view_update(player->view, &frame, now);
        session_set_spectate_target(match->setup.session, player->seat,
                                    player_view_spectate_target(player->view));
        wants_statistics |= player_view_shows_scoreboard(player->view) || player->in_menu;
    }
    session_want_statistics(match->setup.session, wants_statistics || match->router.covered);
    update_mods(match);
    for (int32_t i = 0; i < match->players.count; i++) {
        player_view_lay_out_map(match->players.items[i].view);
    }
    update_sprites(match);
    build_overlay(match);
}

void local_match_draw(const LocalMatch *match, Canvas *canvas) {
    if (match->model->state != CONNECTION_PLAYING) {
        return;
    }
    for (int32_t i = 0; i < match->players.count; i++) {
        player_view_draw(match->players.items[i].view, canvas);
    }
    draw_list_replay(&match->overlay_list, canvas);
}

const Camera *local_match_camera(const LocalMatch *match) {
    return player_view_camera(match->players.items[0].view);
}

int32_t local_match_listeners(const LocalMatch *match, Vec2 positions[MAX_SEATS]) {
    for (int32_t i = 0; i < match->players.count; i++) {
        positions[i] = player_view_camera(match->players.items[i].view)->centre;
    }
    return match->players.count;
}

int32_t local_match_seat(const LocalMatch *match) {
    return match->players.items[0].seat;
}

RaceSession *local_match_race_session(LocalMatch *match) {
    return match->race_session;
}

bool local_match_has_dummy(const LocalMatch *match) {
    return match->players.items[0].dummy.seat != NO_SEAT;
}

void local_match_set_dummy(LocalMatch *match, bool present) {
    local_players_set_dummy(&match->players, present);
}

int32_t local_match_player_count(const LocalMatch *match) {
    return match->players.count;
}

void local_match_drop_last_player(LocalMatch *match) {
    local_players_drop(&match->players, match->players.items[match->players.count - 1].seat);
}

void local_match_whisper_to(LocalMatch *match, PlayerId to) {
    input_router_whisper_to(&match->router, to);
}
