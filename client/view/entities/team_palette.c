#include "client/view/entities/team_palette.h"

#include "shared/base/text.h"

static const TeamPalette PALETTES[TEAM_PALETTE_COUNT] = {
    {"", "Red and blue", "The usual colours", .red = {0xFF5252, "Red", "red"},
     .blue = {0x459BFF, "Blue", "blue"}},
    {"orange-blue", "Orange and blue", "For protanopia and deuteranopia",
     .red = {0xFF9A1F, "Orange", "orange"}, .blue = {0x2F80FF, "Blue", "blue"}},
    {"red-cyan", "Red and cyan", "For tritanopia", .red = {0xE8283C, "Red", "red"},
     .blue = {0x2EE6E6, "Cyan", "cyan"}},
    {"yellow-purple", "Yellow and purple", "Light and dark, for any colour blindness",
     .red = {0xFFE020, "Yellow", "yellow"}, .blue = {0x7A3CE8, "Purple", "purple"}},
};

const TeamPalette *team_palette_at(int32_t index) {
    return &PALETTES[index];
}

int32_t team_palette_index(const char *name) {
    int32_t index = TEAM_PALETTE_COUNT - 1;
    while (index > 0 && !text_equal(PALETTES[index].name, name)) {
        index--;
    }
    return index;
}
