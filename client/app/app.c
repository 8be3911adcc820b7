#include "client/app/app.h"

#include "client/app/active_session.h"
#include "client/app/community_list.h"
#include "client/app/export_command.h"
#include "client/app/frame.h"
#include "client/app/frame_limiter.h"
#include "client/controls/bindings.h"
#include "client/screens/default_profile.h"
#include "client/screens/demo/demo_screen.h"
#include "client/screens/menu/menu_screen.h"
#include "client/storage/prefs_file.h"
#include "client/view/entities/skin.h"
#include "client/view/sound/game_audio.h"
#include "client/view/world/tee_views.h"
#include "shared/base/clock.h"
#include "shared/base/file_write.h"
#include "shared/base/log.h"
#include "shared/base/signals.h"
#include "shared/base/system_paths.h"
#include "shared/base/text.h"
#include "shared/replay/run/run_file.h"

enum { MULTISAMPLES = 4 };

// In the order of start-up.
typedef struct {
    const LaunchOptions *options;
    FrameTrace trace;
    Demo *demo; // of --demo, until it is shown
    Run *route; // of --route
    UserData user_data;
    PrefsFile prefs_file;
    Prefs prefs;
    Display *display;
    VideoPrefs video; // as the display has them
    RenderAssets art;
    Audio *audio;
    Gamepads *gamepads;
    ScreenStack stack;
    Navigation navigation;
    Frame frame; // zeroed until all has started
} App;

// --- Start-up

static void check_skin(const EntityArt *entity_art, const char *wanted) {
    if (wanted[0] == '\0' || skin_find(entity_art, wanted) >= 0) {
        return;
    }
    log_alert("there is no skin \"%s\". Choose one under Settings, Player", wanted);
}

static bool open_window(App *app, Error *error) {
    const LaunchOptions *options = app->options;
    Prefs prefs = app->prefs;
    launch_options_override(options, &prefs);
    app->video = prefs.video;
    const bool is_hidden = options->mode == LAUNCH_EXPORT;
    app->display = display_create(
        &(DisplayOptions){.title = "Hookline",
                          .width = options->window.width,
                          .height = options->window.height,
                          .fullscreen = prefs.video.fullscreen && !is_hidden,
                          .hidden = is_hidden,
                          .vsync = prefs.video.vsync,
                          .multisampling = prefs.video.multisampling ? MULTISAMPLES : 0},
        error);
    if (app->display == NULL) {
        return false;
    }
    RenderAssets *art = &app->art;
    art->canvas = display_canvas(app->display);
    art->font = font_create(art->canvas, error);
    art->entity_art = art->font != NULL ? entity_art_create(art->canvas, NULL, error) : NULL;
    if (art->entity_art != NULL) {
        entity_art_add_installed_skins(art->entity_art);
        entity_art_add_skins(art->entity_art, app->user_data.skins);
        entity_art_load_in_background(art->entity_art);
        render_assets_follow_prefs(art, &app->prefs);
    }
    return art->entity_art != NULL;
}

static void complete_prefs(App *app) {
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
    launch_options_override(app->options, &app->prefs);
    prefs_file_ignore_changes(&app->prefs_file, &app->prefs);
    check_skin(app->art.entity_art, profile->skin_choice.skin);
}

// The menu, and over it whatever the flags ask for.
static void open_screens(App *app) {
    const LaunchOptions *options = app->options;
    Navigation *navigation = &app->navigation;
    ScreenStack *stack = &app->stack;
    // A screenshot may be of the first frame, so the mods are then read before that.
    screen_stack_init(
        stack, &app->art, &app->prefs,
        (Listings){app->art.canvas, app->user_data.folder, app->user_data.library,
                   .mods = {.threaded = options->screenshot == NULL, .from_flags = options->mods},
                   .demos.threaded = true, .file_browser.threaded = true});
    screen_stack_push(stack, menu_screen_create(&app->art, cue_sink_of_audio(app->audio),
                                                navigation->from_flags));
    stack->ui.logs_controls = options->log_controls;
    stack->ui.text_log = options->log_text ? NEW(TextLog) : NULL;
    navigation->stack = stack;
    navigation->loader = loader_create(&app->user_data, true);
    navigation->user_data = &app->user_data;
    navigation->audio = app->audio;
    navigation->window = display_window(app->display);
    navigation->local_players = options->local_players;
    navigation->community = community_client_create(&(CommunityClientSetup){
        &NETWORK_COMMUNITY_LINK, &app->user_data, &app->prefs, &app->prefs_file, true});
    app->frame =
        (Frame){navigation, app->display, .gamepads = app->gamepads, .drop.threaded = true};

    if (navigation->from_flags) {
        navigation_connect(navigation);
    }
    if (app->demo != NULL) {
        navigation_open_path(navigation, "/demos");
        navigation_show(navigation, &(LoadResult){.demo = app->demo});
        app->demo = NULL;
    }
    if (app->route != NULL) {
        navigation_open_path(navigation, "/runs");
        navigation_edit_run_now(navigation, app->route);
        app->route = NULL;
    }
    if (options->page != NULL) {
        navigation_open_path(navigation, options->page);
    }
}

// What can be refused at once comes before the window, and connecting comes last, so that the match
// does not begin while the art loads.
static bool start_up(App *app, Seconds end, Error *error) {
    const LaunchOptions *options = app->options;
    if (!shipped_files_check(error) ||
        (options->screenshot != NULL && !file_check_writable(options->screenshot, error))) {
        return false;
    }
    if (options->mode == LAUNCH_DEMO) {
        app->demo = demo_open(options->demo, error);
        if (app->demo == NULL) {
            return false;
        }
    }
    if (options->route != NULL) {
        app->route = run_load(options->route, error);
        if (app->route == NULL) {
            return false;
        }
    }
    if (options->trace != NULL && !frame_trace_open(&app->trace, options->trace, error)) {
        return false;
    }
    user_data_open(&app->user_data, options->data_folder);
    prefs_file_open(&app->prefs_file, app->user_data.folder, &app->prefs);
    app->prefs_file.save.default_keys = bindings_default();
    Navigation *navigation = &app->navigation;
    navigation->from_flags = options->mode == LAUNCH_PLAY || options->mode == LAUNCH_CONNECT;
    navigation->active.request = options->request;
    if (options->join != NULL &&
        !community_list_find(launch_options_community(options, &app->prefs), &app->user_data,
                             options->join, end, &navigation->active.request, error)) {
        return false;
    }
    if ((options->mode == LAUNCH_PLAY && !active_session_host(&navigation->active, &options->match,
                                                              false, &app->user_data, error)) ||
        !open_window(app, error)) {
        return false;
    }
    complete_prefs(app);
    app->audio = game_audio_create();
    app->gamepads = gamepads_create();
    open_screens(app);
    return true;
}

static void shut_down(App *app) {
    if (app->frame.navigation != NULL) {
        prefs_file_close(&app->prefs_file, &app->prefs);
        frame_release(&app->frame);
        navigation_release(&app->navigation);
        screen_stack_release(&app->stack);
    }
    active_session_end(&app->navigation.active);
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

static void follow_prefs(App *app, Seconds now) {
    const VideoPrefs *video = &app->prefs.video;
    if (video->fullscreen != app->video.fullscreen) {
        display_set_fullscreen(app->display, video->fullscreen);
    }
    if (video->vsync != app->video.vsync) {
        display_set_vsync(app->display, video->vsync);
    }
    app->video = *video;
    profile_set_fallback_colours(&app->prefs.profile, app->art.entity_art);
    prefs_file_update(&app->prefs_file, &app->prefs, now);
}

// Whoever gives --fps wants that rate, watched or not.
static Seconds frame_period(const App *app) {
    const bool idles = app->frame.unfocused && app->options->fps == FPS_OF_SCREEN;
    const bool plays = app->navigation.active.session != NULL ||
                       screen_stack_find(&app->stack, &DEMO_SCREEN) != NULL;
    return frame_limiter_period(&app->prefs.video, display_refresh_rate(app->display),
                                !idles  ? FOCUS_FOREGROUND
                                : plays ? FOCUS_BACKGROUND_PLAYING
                                        : FOCUS_BACKGROUND_IDLE);
}

static bool flags_have_failed(const App *app) {
    return app->navigation.from_flags && app->navigation.active.log.state == CONNECTION_CLOSED;
}

// Signing in or out can end it.
static const char *key_warning(const App *app) {
    return app->user_data.key_is_kept ? NULL
                                      : "Your identity key could not be loaded, so servers see a "
                                        "new player. See Settings, Problems.";
}

// Clears *going in the last frame.
static bool run_frame(App *app, Seconds end, bool *going, Error *error) {
    Frame *frame = &app->frame;
    const Seconds start = clock_now();
    if (!frame_events(frame, start, error)) {
        return false;
    }
    app->stack.problems.warning = key_warning(app);
    const bool quits = frame_input(frame, start);
    follow_prefs(app, start);

    const Seconds now = clock_now();
    const bool stops = quits || now >= end || signals_want_stop();
    frame_simulation(frame, stops && app->options->screenshot != NULL, now);

    // A player gets to read why the connection closed, but a timed run has nobody to wait for.
    const bool gives_up = flags_have_failed(app) && isfinite(end);
    *going = !stops && !gives_up;
    if (!frame_rendering(frame, *going ? NULL : app->options->screenshot, error)) {
        return false;
    }
    // No sooner, or synthesis would compete with the first frame for the processor.
    audio_start(app->audio);
    return frame_write_trace(frame, &app->trace, now, error);
}

static bool run_frames(App *app, Seconds end, Error *error) {
    Seconds due = clock_now();
    for (bool going = true; going;) {
        clock_sleep_until(fmin(due, end));
        // A late frame moves the schedule, so that the next ones do not rush to catch up.
        due = fmax(due + frame_period(app), clock_now());
        if (!run_frame(app, end, &going, error)) {
            return false;
        }
    }
    const SessionLog *log = &app->navigation.active.log;
    return !app->navigation.from_flags || log->joined || flags_have_failed(app) ||
           clock_now() < end ||
           FAIL(error, "cannot join %s: no answer before --duration ran out", log->address);
}

// It has no screens, sound device or network, and saves no preferences.
static bool run_export(App *app, Seconds end, Error *error) {
    const LaunchOptions *options = app->options;
    if (options->export_request.format != EXPORT_DEMO) {
        if (!shipped_files_check(error)) {
            return false;
        }
        user_data_open(&app->user_data, options->data_folder);
        prefs_file_open(&app->prefs_file, app->user_data.folder, &app->prefs);
        if (!open_window(app, error)) {
            return false;
        }
    }
    return export_command_run(options, &app->art, &app->prefs, app->user_data.folder, end, error);
}

ExitCode app_run(const LaunchOptions *options, Seconds start) {
    App *app = NEW(App);
    app->options = options;
    Error error;
    const Seconds end = start + options->duration;
    const bool done = options->mode == LAUNCH_EXPORT
                          ? run_export(app, end, &error)
                          : start_up(app, end, &error) && run_frames(app, end, &error);
    if (!done) {
        log_error("%s", error.text);
    }
    const ExitCode code = done && !flags_have_failed(app) ? EXIT_DONE : EXIT_FAILED;
    shut_down(app);
    free(app);
    return code;
}
