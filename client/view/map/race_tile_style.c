#include "client/view/map/race_tile_style.h"

const RaceTileStyle *race_tile_style(int32_t style_id) {
#define LOOK(FAMILY, rgb, alpha, PATTERN, ...)                                                     \
    { FAMILY_##FAMILY, rgb, (float)(alpha), PATTERN_##PATTERN, .icon = TILE_ICON_##__VA_ARGS__ }
#define CROSSED_OUT .is_crossed_out = true
#define MATCHES_EXIT .matches_exit = true
#define ON_WALLS .is_on_walls = true
    static const RaceTileStyle FREEZE = LOOK(ICE, 0x1F74DB, 0.75, FROST, SNOWFLAKE);
#define ROW(NAME, name, has, ddnet, look) look,
    static const RaceTileStyle STYLES[MARK_KIND_COUNT] = {MARK_LIST(ROW)};
    return style_id == RACE_TILE_STYLE_FREEZE ? &FREEZE : &STYLES[style_id];
}

Colour switch_colour(int32_t number) {
    static const uint32_t COLOURS[] = {0xB9C2D9, 0xFF4D5E, 0xFFC631, 0x45D96B,
                                       0x35C8FF, 0xC77DFF, 0xFF8A2B};
    return colour_rgb(COLOURS[number % COUNT_OF(COLOURS)]);
}

Colour mark_colour(const Mark *mark) {
    static const uint32_t EXIT_COLOURS[] = {0x7FA0FF, 0xB07CFF, 0x35D6B8, 0xFFA23F, 0xB5DE4A};
    return race_tile_style(mark->kind)->matches_exit
               ? colour_rgb(EXIT_COLOURS[mark->number % COUNT_OF(EXIT_COLOURS)])
               : race_tile_colour(mark);
}

Colour race_tile_colour(const Mark *mark) {
    const uint32_t own = race_tile_style(mark->kind)->colour;
    return own != 0 ? colour_rgb(own) : switch_colour(mark->number);
}
