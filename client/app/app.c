#include "client/app/app.h"

#include "client/app/active_session.h"
#include "client/app/frame_limiter.h"
#include "client/app/loader.h"
#include "client/app/pipelines.h"
#include "client/app/showing.h"
#include "client/controls/bindings.h"
#include "client/screens/default_profile.h"
#include "client/storage/prefs_file.h"
#include "client/view/entities/skin.h"
#include "shared/base/clock.h"
#include "shared/base/log.h"
#include "shared/base/signals.h"
#include "shared/base/text.h"
#include "shared/replay/run/run_file.h"

enum { MULTISAMPLES = 4 };

// In the order of start-up.
typedef struct {
    const LaunchOptions *settings;
    FrameTrace trace;
    Demo *demo; // of --demo, until it is shown
    Run *route; // of --route
    UserData user_data;
    Loader *loader;
    PrefsFile prefs_file;
    Prefs prefs;
    Display *display;
    VideoPrefs video; // as the display has them
    RenderAssets art;
    Audio *audio;
    Gamepads *gamepads;
    Menu *menu;
    ActiveSession active;
    Showing showing;
    bool from_flags; // the visit is the one that --play or --connect asked for
    DeviceEvents events;
    bool unfocused;
    bool quitting; // after one more frame, which is the one for --screenshot
} App;

// --- Start-up

static void check_skin(const EntityArt *entity_art, const char *wanted) {
    char names[512] = "";
    for (int32_t i = 0; i < skin_count(entity_art); i++) {
        if (wanted[0] == '\0' || text_equal_ignoring_case(wanted, skin_name(entity_art, i))) {
            return;
        }
        text_append(names, sizeof names, " %s", skin_name(entity_art, i));
    }
    log_alert("there is no skin \"%s\"; the skins are:%s", wanted, names);
}

static bool open_window(App *app, Error *error) {
    const LaunchOptions *settings = app->settings;
    Prefs prefs = app->prefs;
    launch_options_override(settings, &prefs);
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
    const char *skins = app->user_data.skins;
    RenderAssets *art = &app->art;
    art->canvas = display_canvas(app->display);
    art->font = font_create(art->canvas, error);
    art->entity_art = art->font != NULL
                          ? entity_art_create(art->canvas, skins[0] != '\0' ? skins : NULL, error)
                          : NULL;
    if (art->entity_art != NULL) {
        entity_art_load_in_background(art->entity_art);
    }
    return art->entity_art != NULL;
}

static void settle_prefs(App *app) {
    Profile *profile = &app->prefs.profile;
    if (profile->name[0] == '\0') {
        default_profile_name(profile->name, clock_random_seed());
    }
    if (profile->skin_choice.skin[0] == '\0') {
        const SkinChoice skin_choice =
            default_profile_skin(app->art.entity_art, clock_random_seed());
        text_copy(profile->skin_choice.skin, sizeof profile->skin_choice.skin, skin_choice.skin);
    }
    // A random name must not replace the one in a file that is repaired later.
    if (!app->prefs_file.was_unreadable) {
        prefs_file_start_save(&app->prefs_file, &app->prefs);
    }
    launch_options_override(app->settings, &app->prefs);
    prefs_file_ignore_changes(&app->prefs_file, &app->prefs);
    check_skin(app->art.entity_art, profile->skin_choice.skin);
}

static void dial(App *app) {
    ActiveSession *active = &app->active;
    active_session_connect(active, &app->user_data,
                           (LocalMatchSetup){.art = app->art,
                                             .prefs = &app->prefs,
                                             .window = display_window(app->display),
                                             .local_players = app->settings->local_players},
                           app->audio);
    menu_begin_stay(app->menu, &(SessionHandle){active->session, active->match, &active->request,
                                                active->host, active->on_lan, app->from_flags});
}

static void show(App *app, Demo *demo) {
    app->showing = showing_begin(demo, &app->art, &app->prefs, app->audio);
    menu_set_theatre(app->menu, app->showing.viewer);
}

// What can be refused at once comes before the window, and dialling comes last, so that the match
// does not begin while the art loads.
static bool start_up(App *app, Error *error) {
    const LaunchOptions *settings = app->settings;
    if (!shipped_files_check(error) ||
        (settings->screenshot != NULL && !file_check_writable(settings->screenshot, error))) {
        return false;
    }
    if (settings->mode == LAUNCH_DEMO) {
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
    if (settings->trace != NULL && !frame_trace_open(&app->trace, settings->trace, error)) {
        return false;
    }
    user_data_open(&app->user_data, settings->data_folder);
    prefs_file_open(&app->prefs_file, app->user_data.folder, &app->prefs);
    app->prefs_file.save.default_keys = bindings_default();
    app->from_flags = settings->mode == LAUNCH_PLAY || settings->mode == LAUNCH_CONNECT;
    app->active.request = settings->request;
    if ((settings->mode == LAUNCH_PLAY &&
         !active_session_host(&app->active, &settings->match, false, &app->user_data, error)) ||
        !open_window(app, error)) {
        return false;
    }
    settle_prefs(app);
    app->audio = audio_create();
    app->gamepads = gamepads_create();
    app->menu = menu_create(&app->art, &app->prefs, app->user_data.folder, app->user_data.library);
    menu_load_in_background(app->menu);
    if (!app->user_data.key_is_kept) {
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
    if (app->active.session != NULL) {
        menu_end_stay(app->menu);
    }
    loader_close_session(app->loader, &app->active);
    if (app->showing.viewer != NULL) {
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
    loader_destroy(app->loader);
    menu_destroy(app->menu);
    audio_destroy(app->audio);
    gamepads_destroy(app->gamepads);
    entity_art_destroy(app->art.entity_art);
    font_destroy(app->art.font);
    display_destroy(app->display);
    user_data_close(&app->user_data);
    demo_close(app->demo);
    run_destroy(app->route);
    frame_trace_close(&app->trace);
}

// --- The loop

static void take_loaded(App *app) {
    LoadResult loaded;
    if (!loader_update(app->loader, &loaded)) {
        return;
    }
    menu_set_loading(app->menu, false);
    if (loaded.demo != NULL) {
        show(app, loaded.demo);
    } else if (loaded.active.host != NULL) {
        app->active = loaded.active;
        dial(app);
    } else {
        log_alert("%s", loaded.error.text);
    }
}

static void grant(App *app, const AppAction *wish) {
    app->quitting = wish->kind == APP_QUIT;
    if (wish->kind == APP_NONE || app->quitting) {
        return;
    }
    end_pastime(app);
    loader_cancel(app->loader);
    app->from_flags &= wish->kind == APP_JOIN;
    if (wish->kind == APP_JOIN) {
        app->active.request = wish->request;
        dial(app);
    } else if (wish->kind != APP_LEAVE) {
        loader_start(app->loader, wish);
    }
    menu_set_loading(app->menu, loader_is_busy(app->loader));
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
    return frame_limiter_period(&app->prefs.video, display_refresh_rate(app->display),
                                !idles ? FOCUS_FOREGROUND
                                : app->active.session != NULL || app->showing.viewer != NULL
                                    ? FOCUS_BACKGROUND_PLAYING
                                    : FOCUS_BACKGROUND_IDLE);
}

static bool flags_have_failed(const App *app) {
    return app->from_flags && app->active.report.state == CONNECTION_CLOSED;
}

// Clears *going in the last frame.
static bool run_frame(App *app, Seconds end, bool *going, Error *error) {
    ActiveSession *active = &app->active;
    take_loaded(app);
    events_run(&(EventsPipe){active->link, active->session, app->display, app->gamepads,
                             &app->events, &app->unfocused});
    const Closings closings = input_run(
        &(InputPipe){&app->events, active->match, app->menu, &app->prefs, app->showing.viewer});
    if (closings.demo) {
        end_pastime(app);
    }
    const Showing showing = app->showing;

    const Seconds now = clock_now();
    simulation_run(&(SimulationPipe){active->session, active->link, active->match, app->display,
                                     showing.viewer},
                   now);
    if (active->session != NULL) {
        session_log_update(&active->report);
    }
    follow_prefs(app, now);

    // A player gets to read why the connection closed, but a timed run has nobody to wait for.
    const bool gives_up = flags_have_failed(app) && isfinite(end);
    *going = !closings.window && !app->quitting && !gives_up && now < end && !signals_want_stop();
    const Model *model =
        showing.viewer != NULL ? demo_player_model(showing.demo_player) : active->report.model;
    const AppAction *wish = rendering_run(
        &(RenderingPipe){app->display, &app->art,
                         active_session_is_playing(active) ? active->match : NULL, showing.viewer,
                         app->menu, model, &app->trace, *going ? NULL : app->settings->screenshot},
        now, error);
    if (wish == NULL) {
        return false;
    }
    sound_run(&(SoundPipe){app->audio,
                           showing.viewer != NULL ? showing.sound_view : active->sound_view,
                           active->match, showing.viewer, app->menu, app->prefs.audio},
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
    const SessionLog *report = &app->active.report;
    return !app->from_flags || report->joined || flags_have_failed(app) || clock_now() < end ||
           FAIL(error, "cannot join %s: no answer before --duration ran out", report->address);
}

ExitCode app_run(const LaunchOptions *settings, Seconds start) {
    App *app = NEW(App);
    app->loader = loader_create(&app->user_data);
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
