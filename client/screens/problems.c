#include "client/screens/problems.h"

#include "client/ui/plain_error.h"
#include "client/ui/widgets.h"
#include "shared/base/log.h"
#include "shared/base/text.h"

#include <string.h>

#define WARNING_HEIGHT 18.0F

enum { MOST_PROBLEMS = 256 };

static bool is_listed(const Problems *problems, const char *text) {
    for (int32_t i = 0; i < problems->alerts.count; i++) {
        if (text_equal(problems->alerts.items[i].text, text)) {
            return true;
        }
    }
    return false;
}

void problems_release(Problems *problems) {
    free(problems->alerts.items);
}

void problems_capitalise(Error *problem) {
    if (strcspn(problem->text, "./:") >= strcspn(problem->text, " ")) {
        problem->text[0] = (char)SDL_toupper(problem->text[0]);
    }
}

void problems_collect(Problems *problems, Toasts *toasts) {
    Error alert;
    for (int32_t i = 0; i < LOG_MAX_ALERTS && log_take_alert(&alert); i++) {
        problems_capitalise(&alert);
        alert = plain_error(alert.text);
        toasts_add_alert(toasts, alert.text);
        if (problems->alerts.count < MOST_PROBLEMS && !is_listed(problems, alert.text)) {
            *LIST_ADD(problems->alerts) = alert;
        }
    }
}

void problems_paint_warning(const Problems *problems, const Ui *ui) {
    const UiPainter *painter = &ui->painter;
    if (problems->warning != NULL) {
        const Rect strip = {0, painter->area.height - WARNING_HEIGHT, painter->area.width,
                            WARNING_HEIGHT};
        painter_panel(painter, strip, 0, COLOUR_ALERT);
        ui_label(ui, strip, problems->warning,
                 (TextStyle){13, COLOUR_OUTLINE, .align = ALIGN_CENTRE});
    }
}
