#include "app/app.h"

#include "app/pipelines.h"
#include "app/report.h"
#include "app/visit.h"
#include "base/clock.h"
#include "base/file.h"
#include "base/log.h"
#include "base/signals.h"
#include "base/text.h"
#include "figures/skin.h"

#include <SDL_filesystem.h>

enum { LEAST_REFRESH_RATE = 60 };

// In the order of start-up.
typedef struct {
    const Settings *settings;
    Trace trace;
    Visit visit;
    Display *display;
    Art art;
    Audio *audio;
    Pads *pads;
    Prefs prefs;
    Match *match;
    Sounds *sounds;
    DeviceEvents events;
    Report report;
} App;

// Empty if the system has no place for a player's files.
static void find_skins_folder(const Settings *settings, char folder[PATH_SIZE]) {
    char *usual = settings->data_folder == NULL ? SDL_GetPrefPath("", "hookline") : NULL;
    const char *data = usual != NULL ? usual : settings->data_folder;
    folder[0] = '\0';
    if (data != NULL) {
        text_append(folder, PATH_SIZE, "%s/skins", data);
    }
    SDL_free(usual);
}

static void check_skin(const Figures *figures, const char *wanted) {
    char names[512] = "";
    for (int32_t i = 0; i < skin_count(figures); i++) {
        if (wanted[0] == '\0' || text_equal(wanted, skin_name(figures, i))) {
            return;
        }
        text_append(names, sizeof names, " %s", skin_name(figures, i));
    }
    log_warning("there is no skin \"%s\"; the skins are:%s", wanted, names);
}

static bool open_window(App *app, Error *error) {
    const Settings *settings = app->settings;
    app->display = display_create(&(DisplayOptions){.title = "Hookline",
                                                    .width = settings->window.width,
                                                    .height = settings->window.height,
                                                    .vsync = settings->fps == FPS_OF_SCREEN},
                                  error);
    if (app->display == NULL) {
        return false;
    }
    char skins[PATH_SIZE];
    find_skins_folder(settings, skins);
    Art *art = &app->art;
    art->canvas = display_canvas(app->display);
    art->font = font_create(art->canvas, error);
    art->figures = art->font != NULL
                       ? figures_create(art->canvas, skins[0] != '\0' ? skins : NULL, error)
                       : NULL;
    return art->figures != NULL;
}

// What can be refused at once comes before the window, and dialling comes last, so that the match
// does not begin while the art loads.
static bool start_up(App *app, Error *error) {
    const Settings *settings = app->settings;
    if ((settings->screenshot != NULL && !file_check_writable(settings->screenshot, error)) ||
        (settings->trace != NULL && !trace_open(&app->trace, settings->trace, error)) ||
        !visit_open(&app->visit, settings, error) || !open_window(app, error)) {
        return false;
    }
    check_skin(app->art.figures, settings->join.profile.look.skin);
    app->audio = audio_create();
    visit_dial(&app->visit);
    const Model *model = session_model(app->visit.session);
    app->pads = pads_create();
    app->prefs = prefs_default();
    app->match = match_create(&(MatchSetup){app->visit.session, app->art, &app->prefs,
                                            display_window(app->display), settings->local_players});
    app->sounds =
        sounds_create(model, session_bus(app->visit.session), speaker_of_audio(app->audio));
    app->report = (Report){.model = model, .address = app->visit.address};
    return true;
}

static void shut_down(App *app) {
    free(app->events.items);
    sounds_destroy(app->sounds);
    match_destroy(app->match);
    pads_destroy(app->pads);
    visit_hang_up(&app->visit);
    audio_destroy(app->audio);
    figures_destroy(app->art.figures);
    font_destroy(app->art.font);
    display_destroy(app->display);
    visit_close(&app->visit);
    trace_close(&app->trace);
}

// By default vsync sets the pace. The cap is then a little above it, for drivers that ignore vsync.
static Seconds frame_period(const App *app) {
    const int32_t fps = app->settings->fps;
    if (fps == FPS_OF_SCREEN) {
        const int32_t rate = display_refresh_rate(app->display);
        return 1.0 / (MAX(rate, LEAST_REFRESH_RATE) + 2);
    }
    return fps == FPS_UNCAPPED ? 0 : 1.0 / fps;
}

// Clears *going in the last frame.
static bool run_frame(App *app, Seconds end, bool *going, Error *error) {
    Session *session = app->visit.session;
    const Model *model = session_model(session);
    events_run(&(EventsPipe){app->visit.link, session, app->display, app->pads, &app->events});
    const bool stays = input_run(&(InputPipe){&app->events, app->match, app->display});

    const Seconds now = clock_now();
    simulation_run(
        &(SimulationPipe){session, app->visit.link, app->match, app->sounds, app->display}, now);
    report_update(&app->report);

    // A player gets to read why the connection closed, but a timed run has nobody to wait for.
    const bool gives_up = model->state == CONNECTION_CLOSED && isfinite(end);
    *going = stays && !gives_up && now < end && !signals_want_stop();
    return rendering_run(&(RenderingPipe){app->display, &app->art, app->match, model, &app->trace,
                                          *going ? NULL : app->settings->screenshot},
                         now, error);
}

static bool play(App *app, Seconds end, Error *error) {
    Seconds due = clock_now();
    for (bool going = true; going;) {
        clock_sleep_until(fmin(due, end));
        // A late frame moves the beat, so that the next ones do not rush to catch up.
        due = fmax(due + frame_period(app), clock_now());
        if (!run_frame(app, end, &going, error)) {
            return false;
        }
    }
    report_scores(&app->report);
    const Report *report = &app->report;
    return report->joined || report->state == CONNECTION_CLOSED || clock_now() < end ||
           FAIL(error, "cannot join %s: no answer before --duration ran out", report->address);
}

ExitCode app_run(const Settings *settings, Seconds start) {
    App app = {.settings = settings};
    Error error;
    const bool done = start_up(&app, &error) && play(&app, start + settings->duration, &error);
    if (!done) {
        log_error("%s", error.text);
    }
    shut_down(&app);
    return done && app.report.state != CONNECTION_CLOSED ? EXIT_DONE : EXIT_FAILED;
}
