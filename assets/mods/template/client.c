// The pictures. Every player's game downloads this part, and calls it in each frame.
#include "hookline.h"

void draw_hud(void) {
    int32_t kills = 0;
    hl_shared(&kills, sizeof kills);

    hl_fill_rounded_rect(24, 500, 280, 64, 16, 0x101828C0);
    hl_draw_text(hl_format("Kills so far: {1}", hl_number(kills)), 164, 532, 30, HL_ALIGN_CENTRE,
                 0xFFFFFFFF);
}
