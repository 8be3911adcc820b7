#include "client/screens/pages/settings_tabs.h"

#include "shared/base/text.h"

void settings_tabs(const PageContext *context, Rect *body) {
    static const struct {
        const char *label, *path;
    } TABS[] = {{"Player", "/settings/player"},
                {"Controls", "/settings/controls"},
                {"Video", "/settings/video"},
                {"Audio", "/settings/audio"},
                {"Accessibility", "/settings/accessibility"},
                {"Friends", "/settings/friends"},
                {"Problems", "/settings/problems"}};
    const Rect row = cut_top(body, 36);
    cut_top(body, 0);
    for (int32_t i = 0; i < COUNT_OF(TABS); i++) {
        const bool shown = text_equal(context->path, TABS[i].path);
        if (ui_toggle_button(context->ui, column_of(row, i, COUNT_OF(TABS)), TABS[i].label,
                             shown)) {
            page_stack_replace(context->stack, TABS[i].path);
        }
        if (shown) {
            ui_prefer_last(context->ui);
        }
    }
}
