#include "client/ui/colour_swatches.h"

bool colour_swatches(Ui *ui, Rect area, const char *id, uint32_t *rgba) {
    static const uint32_t COLOURS[] = {0,        0xFFFFFF, 0xB9B6C9, 0x57526E, 0x8F6140,
                                       0xE8B98A, 0xF2545B, 0xFF8A3D, 0xFFD23F, 0xB5E048,
                                       0x4FBF5F, 0x2E8B6B, 0x4FD8D0, 0x7CC6FF, 0x3F7FE8,
                                       0x4A4FB8, 0x9B6BF2, 0xD9A8FF, 0xFF8AC2, 0xC23B7A};
    GridLayout swatches = {&area, COUNT_OF(COLOURS) / 2, .height = (area.height - UI_GAP) / 2};
    bool has_chosen = false;
    for (int32_t i = 0; i < COUNT_OF(COLOURS); i++) {
        const uint32_t value = i > 0 ? COLOURS[i] << 8 | 0xFFU : 0;
        const Rect swatch = grid_next_cell(&swatches);
        if (ui_tile(ui, swatch, id, i > 0 ? colour_rgb(COLOURS[i]) : COLOUR_TILE).activated) {
            *rgba = value;
            has_chosen = true;
        }
        if (i == 0) {
            painter_ui_icon(&ui->painter, UI_ICON_CROSS, rect_centre(swatch), 14,
                            *rgba == 0 ? COLOUR_GOLD : COLOUR_MUTED);
        } else if (*rgba == value) {
            painter_ui_icon(&ui->painter, UI_ICON_TICK, rect_centre(swatch), 16, COLOUR_OUTLINE);
        }
    }
    return has_chosen;
}
