#include "client/screens/mutator_buttons.h"

#define LEAST_BUTTON_WIDTH 108.0F
#define BUTTON_HEIGHT 30.0F

int32_t mutator_buttons(Ui *ui, Rect *rest, MutatorSet on) {
    ui_heading(ui, rest, "Mutators");
    GridLayout grid = {rest, CLAMP(floor_to_int(rest->width / LEAST_BUTTON_WIDTH), 1, 6),
                       .height = BUTTON_HEIGHT};
    int32_t pressed = NO_MUTATOR;
    for (int32_t i = 0; mutator_at(i) != NULL; i++) {
        if (ui_toggle_button(ui, grid_next_cell(&grid), mutator_at(i)->title,
                             mutators_have(on, i))) {
            pressed = i;
        }
    }
    return pressed;
}
