#include "app/app.h"

#include "app/background.h"
#include "app/pace.h"
#include "app/pipelines.h"
#include "app/showing.h"
#include "app/visit.h"
#include "base/clock.h"
#include "base/log.h"
#include "base/signals.h"
#include "base/text.h"
#include "figures/skin.h"
#include "input/actions.h"
#include "menu/newcomer.h"
#include "prefs/file.h"
#include "replay/run_file.h"

enum { MULTISAMPLES = 4 };

// In the order of start-up.
typedef struct {
    const Settings *settings;
    Trace trace;
    Demo *demo; // of --demo, until it is shown
    Run *route; // of --route
    Belongings belongings;
    Background *background;
    PrefsFile prefs_file;
    Prefs prefs;
    Display *display;
    VideoPrefs video; // as the display has them
    Art art;
    Audio *audio;
    Pads *pads;
    Menu *menu;
    Visit visit;
    Showing showing;
    bool from_flags; // the visit is the one that --play or --connect asked for
    DeviceEvents events;
    bool unfocused;
    bool quitting; // after one more frame, which is the one for --screenshot
} App;

// --- Start-up

static void check_skin(const Figures *figures, const char *wanted) {
    char names[512] = "";
    for (int32_t i = 0; i < skin_count(figures); i++) {
        if (wanted[0] == '\0' || text_equal_ignoring_case(wanted, skin_name(figures, i))) {
            return;
        }
        text_append(names, sizeof names, " %s", skin_name(figures, i));
    }
    log_alert("there is no skin \"%s\"; the skins are:%s", wanted, names);
}

static bool open_window(App *app, Error *error) {
    const Settings *settings = app->settings;
    Prefs prefs = app->prefs;
    settings_override(settings, &prefs);
    app->video = prefs.video;
    app->display = display_create(
        &(DisplayOptions){.title = "Hookline",
                          .width = settings->window.width,
                          .height = settings->window.height,
                          .fullscreen = prefs.video.fullscreen,
                          .vsync = prefs.video.vsync,
                          .multisampling = prefs.video.multisampling ? MULTISAMPLES : 0},
        error);
    if (app->display == NULL) {
        return false;
    }
    const char *skins = app->belongings.skins;
    Art *art = &app->art;
    art->canvas = display_canvas(app->display);
    art->font = font_create(art->canvas, error);
    art->figures = art->font != NULL
                       ? figures_create(art->canvas, skins[0] != '\0' ? skins : NULL, error)
                       : NULL;
    if (art->figures != NULL) {
        figures_load_in_background(art->figures);
    }
    return art->figures != NULL;
}

static void settle_prefs(App *app) {
    Profile *profile = &app->prefs.profile;
    if (profile->name[0] == '\0') {
        newcomer_name(profile->name, clock_fresh_seed());
    }
    if (profile->look.skin[0] == '\0') {
        const Look look = newcomer_look(app->art.figures, clock_fresh_seed());
        text_copy(profile->look.skin, sizeof profile->look.skin, look.skin);
    }
    // A random name must not replace the one in a file that is repaired later.
    if (!app->prefs_file.was_unreadable) {
        prefs_file_start_save(&app->prefs_file, &app->prefs);
    }
    settings_override(app->settings, &app->prefs);
    prefs_file_disregard(&app->prefs_file, &app->prefs);
    check_skin(app->art.figures, profile->look.skin);
}

static void dial(App *app) {
    Visit *visit = &app->visit;
    visit_dial(visit, &app->belongings,
               (MatchSetup){.art = app->art,
                            .prefs = &app->prefs,
                            .window = display_window(app->display),
                            .local_players = app->settings->local_players},
               app->audio);
    menu_begin_stay(app->menu, &(Stay){visit->session, visit->match, &visit->invitation,
                                       visit->host, visit->on_lan, app->from_flags});
}

static void show(App *app, Demo *demo) {
    app->showing = showing_begin(demo, &app->art, &app->prefs, app->audio);
    menu_set_theatre(app->menu, app->showing.theatre);
}

// What can be refused at once comes before the window, and dialling comes last, so that the match
// does not begin while the art loads.
static bool start_up(App *app, Error *error) {
    const Settings *settings = app->settings;
    if (!shipped_files_check(error) ||
        (settings->screenshot != NULL && !file_check_writable(settings->screenshot, error))) {
        return false;
    }
    if (settings->errand == ERRAND_DEMO) {
        app->demo = demo_open(settings->demo, error);
        if (app->demo == NULL) {
            return false;
        }
    }
    if (settings->route != NULL) {
        app->route = run_load(settings->route, error);
        if (app->route == NULL) {
            return false;
        }
    }
    if (settings->trace != NULL && !trace_open(&app->trace, settings->trace, error)) {
        return false;
    }
    belongings_open(&app->belongings, settings->data_folder);
    prefs_file_open(&app->prefs_file, app->belongings.folder, &app->prefs);
    app->prefs_file.save.default_keys = actions_default_keys();
    app->from_flags = settings->errand == ERRAND_PLAY || settings->errand == ERRAND_CONNECT;
    app->visit.invitation = settings->invitation;
    if ((settings->errand == ERRAND_PLAY &&
         !visit_host(&app->visit, &settings->match, false, &app->belongings, error)) ||
        !open_window(app, error)) {
        return false;
    }
    settle_prefs(app);
    app->audio = audio_create();
    app->pads = pads_create();
    app->menu =
        menu_create(&app->art, &app->prefs, app->belongings.folder, app->belongings.logbook);
    menu_load_in_background(app->menu);
    if (!app->belongings.key_is_kept) {
        menu_keep_warning(app->menu, "Your identity key could not be loaded, so servers see a new "
                                     "player. See Settings, Problems.");
    }
    if (app->from_flags) {
        dial(app);
    }
    if (app->demo != NULL) {
        menu_open(app->menu, "/demos");
        show(app, app->demo);
        app->demo = NULL;
    }
    if (app->route != NULL) {
        menu_open(app->menu, "/runs");
        menu_edit_route(app->menu, app->route);
    }
    if (settings->page != NULL) {
        menu_open(app->menu, settings->page);
    }
    return true;
}

// The visit, or the demo.
static void end_pastime(App *app) {
    if (app->visit.session != NULL) {
        menu_end_stay(app->menu);
    }
    background_end_visit(app->background, &app->visit);
    if (app->showing.theatre != NULL) {
        menu_set_theatre(app->menu, NULL);
    }
    showing_end(&app->showing);
}

static void shut_down(App *app) {
    if (app->menu != NULL) {
        prefs_file_close(&app->prefs_file, &app->prefs);
    }
    free(app->events.items);
    end_pastime(app);
    background_destroy(app->background);
    menu_destroy(app->menu);
    audio_destroy(app->audio);
    pads_destroy(app->pads);
    figures_destroy(app->art.figures);
    font_destroy(app->art.font);
    display_destroy(app->display);
    belongings_close(&app->belongings);
    demo_close(app->demo);
    run_destroy(app->route);
    trace_close(&app->trace);
}

// --- The loop

static void take_loaded(App *app) {
    Loaded loaded;
    if (!background_update(app->background, &loaded)) {
        return;
    }
    menu_set_loading(app->menu, false);
    if (loaded.demo != NULL) {
        show(app, loaded.demo);
    } else if (loaded.visit.host != NULL) {
        app->visit = loaded.visit;
        dial(app);
    } else {
        log_alert("%s", loaded.error.text);
    }
}

static void grant(App *app, const Wish *wish) {
    app->quitting = wish->kind == WISH_QUIT;
    if (wish->kind == WISH_NONE || app->quitting) {
        return;
    }
    end_pastime(app);
    background_cancel(app->background);
    app->from_flags &= wish->kind == WISH_JOIN;
    if (wish->kind == WISH_JOIN) {
        app->visit.invitation = wish->invitation;
        dial(app);
    } else if (wish->kind != WISH_LEAVE) {
        background_load(app->background, wish);
    }
    menu_set_loading(app->menu, background_is_loading(app->background));
}

static void follow_prefs(App *app, Seconds now) {
    const VideoPrefs *video = &app->prefs.video;
    if (video->fullscreen != app->video.fullscreen) {
        display_set_fullscreen(app->display, video->fullscreen);
    }
    if (video->vsync != app->video.vsync) {
        display_set_vsync(app->display, video->vsync);
    }
    app->video = *video;
    prefs_file_update(&app->prefs_file, &app->prefs, now);
}

// Whoever gives --fps wants that rate, watched or not.
static Seconds frame_period(const App *app) {
    const bool idles = app->unfocused && app->settings->fps == FPS_OF_SCREEN;
    return pace_frame_period(&app->prefs.video, display_refresh_rate(app->display),
                             !idles ? ATTENTION_FULL
                             : app->visit.session != NULL || app->showing.theatre != NULL
                                 ? ATTENTION_CONNECTED
                                 : ATTENTION_NONE);
}

static bool flags_have_failed(const App *app) {
    return app->from_flags && app->visit.report.state == CONNECTION_CLOSED;
}

// Clears *going in the last frame.
static bool run_frame(App *app, Seconds end, bool *going, Error *error) {
    Visit *visit = &app->visit;
    take_loaded(app);
    events_run(&(EventsPipe){visit->link, visit->session, app->display, app->pads, &app->events,
                             &app->unfocused});
    const Closings closings = input_run(
        &(InputPipe){&app->events, visit->match, app->menu, &app->prefs, app->showing.theatre});
    if (closings.demo) {
        end_pastime(app);
    }
    const Showing showing = app->showing;

    const Seconds now = clock_now();
    simulation_run(
        &(SimulationPipe){visit->session, visit->link, visit->match, app->display, showing.theatre},
        now);
    if (visit->session != NULL) {
        report_update(&visit->report);
    }
    follow_prefs(app, now);

    // A player gets to read why the connection closed, but a timed run has nobody to wait for.
    const bool gives_up = flags_have_failed(app) && isfinite(end);
    *going = !closings.window && !app->quitting && !gives_up && now < end && !signals_want_stop();
    const Model *model =
        showing.theatre != NULL ? screening_model(showing.screening) : visit->report.model;
    const Wish *wish = rendering_run(
        &(RenderingPipe){app->display, &app->art, visit_is_playing(visit) ? visit->match : NULL,
                         showing.theatre, app->menu, model, &app->trace,
                         *going ? NULL : app->settings->screenshot},
        now, error);
    if (wish == NULL) {
        return false;
    }
    sound_run(&(SoundPipe){app->audio, showing.theatre != NULL ? showing.sounds : visit->sounds,
                           visit->match, showing.theatre, app->menu, app->prefs.audio},
              now);
    grant(app, wish);
    return true;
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
    const Report *report = &app->visit.report;
    return !app->from_flags || report->joined || flags_have_failed(app) || clock_now() < end ||
           FAIL(error, "cannot join %s: no answer before --duration ran out", report->address);
}

ExitCode app_run(const Settings *settings, Seconds start) {
    App *app = NEW(App);
    app->background = background_create(&app->belongings);
    app->settings = settings;
    Error error;
    const bool done = start_up(app, &error) && play(app, start + settings->duration, &error);
    if (!done) {
        log_error("%s", error.text);
    }
    const ExitCode code = done && !flags_have_failed(app) ? EXIT_DONE : EXIT_FAILED;
    shut_down(app);
    free(app);
    return code;
}
