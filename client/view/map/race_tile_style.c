#include "client/view/map/race_tile_style.h"

const RaceTileStyle *race_tile_style(int32_t style_id) {
    static const RaceTileStyle FREEZE = {0x1F74DB, 0.75F, PATTERN_FROST, TILE_ICON_SNOWFLAKE};
#define LOOK(colour, opacity, pattern, icon)                                                       \
    { colour, (float)(opacity), PATTERN_##pattern, TILE_ICON_##icon }
#define ROW(NAME, name, has, ddnet, look) look,
    static const RaceTileStyle STYLES[MARK_KIND_COUNT] = {MARK_LIST(ROW)};
    return style_id == RACE_TILE_STYLE_FREEZE ? &FREEZE : &STYLES[style_id];
}

Colour race_tile_colour(const Mark *mark) {
    static const uint32_t SWITCHES[] = {0xB9C2D9, 0xFF4D5E, 0xFFC631, 0x45D96B,
                                        0x35C8FF, 0xC77DFF, 0xFF8A2B};
    const uint32_t own = race_tile_style(mark->kind)->colour;
    return colour_rgb(own != 0 ? own : SWITCHES[mark->number % COUNT_OF(SWITCHES)]);
}
