#include "client/screens/connecting/loading_screen.h"

#include "client/screens/page_runner.h"

static void run_loading_page(const PageContext *context, Rect body) {
    Ui *ui = context->ui;
    body = page_sheet(context, (Vec2){360, 170});
    const Rect button = cut_bottom(&body, 44);
    ui_label(ui, body, "Loading", (TextStyle){28, COLOUR_GOLD, .align = ALIGN_CENTRE});
    if (ui_button(ui, rect_around(rect_centre(button), 200, button.height), "Cancel",
                  BUTTON_PLAIN) ||
        ui_take_nav(ui, NAV_BACK)) {
        page_add_action(context, APP_CLOSE_SCREEN);
    }
}

static void input(void *self, const InputPipe *pipe) {
    static const Page PAGE = {.path = "/loading", .run = run_loading_page};
    ui_input_add_all(&pipe->ui->input, pipe->events);
    page_runner_run(pipe, &PAGE, (PageOwner){.screen = self});
}

// It has no state, so its `self` is NULL.
const ScreenType LOADING_SCREEN = {.input = input, .destroy = free};
