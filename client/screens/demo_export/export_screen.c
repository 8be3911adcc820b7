#include "client/screens/demo_export/export_screen.h"

#include "client/platform/graphics/shapes.h"
#include "client/screens/demo_export/export_job.h"
#include "client/screens/page_runner.h"
#include "client/storage/file_install.h"
#include "shared/base/folder.h"
#include "shared/base/log.h"
#include "shared/replay/demo/demo_io.h"

#include <errno.h>
#include <stdio.h>

static const Seconds WORK_PER_FRAME = 0.06;

// At the size of a window, a GIF would be too large to send.
#define GIF_LONGEST_SIDE 640.0F

static const struct {
    const char *running, *done;
} TITLES[] = {[EXPORT_DEMO] = {"Saving the demo", "The demo is saved"},
              [EXPORT_MP4] = {"Making the video", "The video is saved"},
              [EXPORT_GIF] = {"Making the GIF", "The GIF is saved"}};
ASSERT_ROWS(TITLES, EXPORT_FORMAT_COUNT);

typedef struct {
    ExportSetup setup;
    ExportJob *job; // NULL until the window's size is known, or if it cannot start
    ExportStatus status;
    Error error;
    Rect area;
} ExportScreen;

static bool choose_path(ExportSetup *setup, const char *data_folder, Error *error) {
    if (data_folder[0] == '\0') {
        return FAIL(error, "there is no folder to keep it in");
    }
    char folder[PATH_SIZE];
    if (setup->request.format == EXPORT_DEMO) {
        demo_category_folder(folder, data_folder, DEMOS_CLIPS);
    } else {
        snprintf(folder, sizeof folder, "%s/videos", data_folder);
    }
    char name[PATH_SIZE];
    path_stem(setup->request.demo_path, name, sizeof name);
    unused_path(setup->path, folder, name, export_format_extension(setup->request.format));
    return folder_create(folder, error);
}

static void set_status(ExportScreen *screen, ExportStatus status) {
    screen->status = status;
    if (status == EXPORT_FAILED) {
        log_error("%s", screen->error.text);
    } else if (status == EXPORT_DONE) {
        log_info("exported %s", screen->setup.path);
    }
}

Screen export_screen_create(const ExportRequest *request, const RenderAssets *art,
                            const Prefs *prefs, const char *data_folder) {
    ExportScreen *screen = NEW(ExportScreen);
    screen->setup = (ExportSetup){
        *request, .video = {.art = art, .prefs = prefs, .ffmpeg_timeout = EXPORT_FFMPEG_TIMEOUT}};
    if (!choose_path(&screen->setup, data_folder, &screen->error)) {
        set_status(screen, EXPORT_FAILED);
    }
    return (Screen){&EXPORT_SCREEN, screen};
}

static bool can_cancel(const ExportScreen *screen) {
    return screen->status == EXPORT_RUNNING &&
           (screen->job == NULL || export_job_can_cancel(screen->job));
}

static void destroy(void *self) {
    ExportScreen *screen = self;
    if (can_cancel(screen)) {
        log_info("the export was cancelled");
    }
    export_job_destroy(screen->job);
    free(screen);
}

// A failed export does not end the game.
static bool events(void *self, const EventsPipe *pipe, Error *error) {
    (void)error;
    ExportScreen *screen = self;
    if (screen->job != NULL && screen->status == EXPORT_RUNNING) {
        set_status(screen, export_job_update(screen->job, &pipe->mods, pipe->now + WORK_PER_FRAME,
                                             &screen->error));
    }
    return true;
}

static void update(void *self, const SimulationPipe *pipe) {
    ExportScreen *screen = self;
    screen->area = pipe->area;
    if (screen->job == NULL && screen->status == EXPORT_RUNNING) {
        const Rect area = pipe->area;
        const float scale = screen->setup.request.format == EXPORT_GIF
                                ? fminf(GIF_LONGEST_SIDE / fmaxf(area.width, area.height), 1)
                                : 1;
        screen->setup.video.width = round_to_int(area.width * scale);
        screen->setup.video.height = round_to_int(area.height * scale);
        screen->job = export_job_start(&screen->setup);
    }
}

static void draw(const void *self, const RenderPipe *pipe) {
    const ExportScreen *screen = self;
    const Rect area = screen->area;
    shape_rect(pipe->canvas, area, COLOUR_WELL);
    const RenderTarget *preview = screen->job != NULL ? export_job_preview(screen->job) : NULL;
    if (preview != NULL && preview->texture != NULL) {
        const Vec2 size = {(float)preview->width, (float)preview->height};
        const float scale = fminf(area.width / size.x, area.height / size.y);
        render_target_draw(preview, pipe->canvas,
                           rect_around(rect_centre(area), size.x * scale, size.y * scale), 0,
                           colour_rgb(0x808080));
    }
}

// --- The page

static Rect begin_sheet(const PageContext *context, float height, const char *title,
                        Rect *buttons) {
    Rect body = page_sheet(context, (Vec2){560, height});
    *buttons = cut_bottom(&body, 44);
    ui_label(context->ui, cut_top(&body, 40), title,
             (TextStyle){28, COLOUR_GOLD, .align = ALIGN_CENTRE});
    return body;
}

static void run_close_button(const PageContext *context, Rect area, const char *label) {
    if (ui_button(context->ui, area, label, BUTTON_PLAIN) || ui_take_nav(context->ui, NAV_BACK)) {
        page_add_action(context, APP_CLOSE_SCREEN);
    }
}

static void run_progress(const PageContext *context, Rect body) {
    const ExportScreen *screen = context->screen;
    Ui *ui = context->ui;
    Rect buttons;
    body = begin_sheet(context, 210, TITLES[screen->setup.request.format].running, &buttons);
    const float progress = screen->job != NULL ? export_job_progress(screen->job) : 0;
    ui_progress(ui, cut_top(&body, 14), progress);
    char percent[8];
    snprintf(percent, sizeof percent, "%d%%", floor_to_int(100 * progress));
    ui_label(ui, cut_top(&body, 24), percent, aligned(TEXT_BODY, ALIGN_CENTRE));
    if (can_cancel(screen)) {
        run_close_button(context, rect_around(rect_centre(buttons), 200, buttons.height), "Cancel");
    }
}

static void run_done(const PageContext *context, Rect body) {
    const ExportScreen *screen = context->screen;
    Ui *ui = context->ui;
    Rect buttons;
    body = begin_sheet(context, 210, TITLES[screen->setup.request.format].done, &buttons);
    ui_label(ui, body, path_file_name(screen->setup.path), aligned(TEXT_BODY, ALIGN_CENTRE));
    if (ui_button(ui, column_of(buttons, 1, 2), "Show in folder", BUTTON_MAIN)) {
        path_folder(screen->setup.path, page_add_action(context, APP_SHOW_FOLDER)->text);
    }
    run_close_button(context, column_of(buttons, 0, 2), "Back");
}

// The log has all of it. Of a text with a path, this keeps the system's words at its end.
static Error cause_for_player(const Error *error) {
    const char *last_colon = strrchr(error->text, ':');
    const bool has_path = error_without_folders(error) != error->text;
    Error cause;
    text_copy(cause.text, sizeof cause.text,
              strstr(error->text, strerror(ENOSPC)) != NULL ? "the disk is full"
              : has_path && last_colon != NULL              ? last_colon + 1
                                                            : error->text);
    text_trim(cause.text);
    problems_capitalise(&cause);
    return cause;
}

static void run_failure(const PageContext *context, Rect body) {
    const ExportScreen *screen = context->screen;
    Rect buttons;
    body = begin_sheet(context, 270, "Could not export", &buttons);
    const Error cause = cause_for_player(&screen->error);
    ui_paragraph(context->ui, &body, cause.text, aligned(TEXT_BODY, ALIGN_CENTRE));
    run_close_button(context, rect_around(rect_centre(buttons), 200, buttons.height), "Back");
}

static void input(void *self, const InputPipe *pipe) {
    static const Page PAGES[] = {
        [EXPORT_RUNNING] = {.path = "/exporting", .run = run_progress, .takes_no_text = true},
        [EXPORT_DONE] = {.path = "/exporting/done", .run = run_done, .takes_no_text = true},
        [EXPORT_FAILED] = {.path = "/exporting/failed", .run = run_failure, .takes_no_text = true}};
    const ExportScreen *screen = self;
    ui_input_add_all(&pipe->ui->input, pipe->events);
    page_runner_run(pipe, &PAGES[screen->status], (PageOwner){.screen = self});
}

const ScreenType EXPORT_SCREEN = {events, input, destroy,
                                  update, draw,  .is_opaque = screen_is_always_opaque};
