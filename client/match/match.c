#include "match/match.h"

#include "base/text.h"
#include "input/capture.h"
#include "view/view.h"

struct Match {
    MatchSetup setup;
    Desk desk;
    Capture capture;
    View *view;
    float pixels_per_point;
    bool has_dummy;
};

Match *match_create(const MatchSetup *setup) {
    Match *match = NEW(Match);
    const Bindings bindings = bindings_default();
    *match = (Match){*setup, desk_start(&bindings, (Vec2){768, 360}), capture_start(setup->window),
                     .pixels_per_point = 1};
    match->view = view_create(&(ViewSetup){setup->art, session_model(setup->session),
                                           session_bus(setup->session), 0, ""});
    return match;
}

void match_destroy(Match *match) {
    if (match != NULL) {
        capture_update(&match->capture, &match->desk, false);
        view_destroy(match->view);
        free(match);
    }
}

static bool is_playing(const Match *match) {
    return session_model(match->setup.session)->state == CONNECTION_PLAYING;
}

// The camera is centred on the tee, so the aim is the pointer's way from the middle.
static void aim(const Match *match) {
    if (!is_playing(match) || !desk_is_live(&match->desk) ||
        view_gaze(match->view).kind != GAZE_OWN) {
        return;
    }
    const Camera *camera = view_camera(match->view);
    const Vec2 way =
        vec2_sub(camera_mouse_to_world(camera, match->desk.pointer, match->pixels_per_point),
                 camera->centre);
    if (vec2_length(way) > 0.1F) {
        controls_aim(session_controls(match->setup.session, 0),
                     angle_toward((double)way.x, (double)way.y));
    }
}

MatchRequests match_input(Match *match, const SDL_Event *events, int32_t count, bool covered) {
    MatchRequests requests = {0};
    if (covered) {
        match->desk = desk_start(&match->desk.bindings, match->desk.pointer);
        controls_release(session_controls(match->setup.session, 0));
    }
    for (int32_t i = 0; i < count && !covered; i++) {
        const Intent intent = desk_read(&match->desk, &events[i]);
        aim(match);
        intent_apply(&intent, match->setup.session, 0);
        view_obey(match->view, &intent);
        requests.menu |= intent.kind == INTENT_MENU;
        requests.fullscreen |= intent.kind == INTENT_FULLSCREEN;
    }
    capture_update(&match->capture, &match->desk, is_playing(match) && !covered);
    return requests;
}

void match_update(Match *match, Rect area, float pixels_per_point, Seconds now) {
    match->pixels_per_point = pixels_per_point;
    view_update(match->view, &(Surroundings){area, pixels_per_point, &match->desk}, now);
    session_set_gaze(match->setup.session, 0, view_gaze(match->view));
    session_want_statistics(match->setup.session, view_shows_scoreboard(match->view));
}

bool match_prepare(Match *match, Error *error) {
    figures_prepare(match->setup.art.figures, camera_scaling_factor(match_camera(match)));
    return view_prepare(match->view, error);
}

void match_draw(const Match *match) {
    if (is_playing(match)) {
        view_draw(match->view);
    }
}

const Camera *match_camera(const Match *match) {
    return view_camera(match->view);
}

int32_t match_listeners(const Match *match, Vec2 positions[MAX_SEATS]) {
    positions[0] = match_camera(match)->centre;
    return 1;
}

int32_t match_seat(const Match *match) {
    (void)match;
    return 0;
}

bool match_has_dummy(const Match *match) {
    return match->has_dummy;
}

void match_set_dummy(Match *match, bool present) {
    match->has_dummy = present;
    session_set_seat(match->setup.session, 1, present ? &match->setup.prefs->profile : NULL);
}

int32_t match_player_count(const Match *match) {
    (void)match;
    return 1;
}

void match_drop_last_player(Match *match) {
    (void)match;
}

void match_edit_hud(Match *match) {
    (void)match;
}

void match_whisper_to(Match *match, PlayerId to) {
    (void)match;
    (void)to;
}
