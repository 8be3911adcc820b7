#include "client/view/map/race_tile_picture.h"

#include "client/view/map/race_tile_style.h"
#include "shared/base/text.h"
#include "shared/sim/race.h"

// In units.
#define DIGIT_PITCH 7.5F
#define COLON_PITCH 3.5F
#define TEXT_REACH 13.25F // to either side of the tile's centre

enum { FAST_MOVER = 70, ACCEL_PER_DOT = 2500, MAX_DOTS = 3 };

static const Vec2 CENTRE = {0, 0};

static PictureLayer *add(TilePicture *picture, TileIcon icon, Vec2 centre, float scale) {
    assert(picture->count < MAX_PICTURE_LAYERS);
    PictureLayer *layer = &picture->layers[picture->count];
    *layer = (PictureLayer){icon, centre, scale, .tint = COLOUR_WHITE};
    picture->count += icon != TILE_ICON_NONE;
    return layer;
}

static TileIcon icon_of_character(char character) {
    return character == '+'   ? TILE_ICON_PLUS
           : character == '-' ? TILE_ICON_MINUS
           : character == ':' ? TILE_ICON_COLON
           : character == 's' ? TILE_ICON_LETTER_S
                              : (TileIcon)(TILE_ICON_ZERO + character - '0');
}

static float pitch_of(char character) {
    return character == ':' ? COLON_PITCH : DIGIT_PITCH;
}

// Centred on `at`, and then moved and shrunk as far as it takes to fit the tile.
static void add_text(TilePicture *picture, const char *text, Vec2 at, float scale, Colour tint) {
    float width = 0;
    for (const char *character = text; *character != '\0'; character++) {
        width += pitch_of(*character);
    }
    scale = fminf(scale, 2 * TEXT_REACH / width);
    float left = fmaxf(fminf(at.x - width * scale / 2, TEXT_REACH - width * scale), -TEXT_REACH);
    for (const char *character = text; *character != '\0'; character++) {
        const float pitch = pitch_of(*character) * scale;
        add(picture, icon_of_character(*character), (Vec2){left + pitch / 2, at.y}, scale)->tint =
            tint;
        left += pitch;
    }
}

static void add_number(TilePicture *picture, int32_t number, Colour tint) {
    char text[sizeof "255"] = "";
    if (number != 0) {
        text_append(text, sizeof text, "%d", number);
        add_text(picture, text, (Vec2){TEXT_REACH, 8.5F}, 1, tint);
    }
}

static void add_duration(TilePicture *picture, const Mark *mark) {
    char text[sizeof "255s"] = "";
    if (mark->seconds > 0) {
        text_append(text, sizeof text, "%ds", mark->seconds);
        add_text(picture, text, (Vec2){TEXT_REACH, -9.5F}, 0.9F, COLOUR_WHITE);
    } else if (mark->held) {
        add(picture, TILE_ICON_PRESS, (Vec2){9, -8.5F}, 0.55F);
    }
}

static void add_time_change(TilePicture *picture, const Mark *mark, TileIcon icon) {
    const int32_t seconds = 60 * mark->minutes + mark->seconds;
    char text[sizeof "+255:59"] = "";
    text_append(text, sizeof text, mark->kind == MARK_TIME_BONUS ? "-" : "+");
    if (seconds < 60) {
        text_append(text, sizeof text, "%ds", seconds);
    } else {
        text_append(text, sizeof text, "%d:%02d", seconds / 60, seconds % 60);
    }
    add(picture, icon, (Vec2){0, -5.5F}, 0.7F);
    add_text(picture, text, (Vec2){0, 8.5F}, 1.1F, COLOUR_WHITE);
}

static void add_jump_count(TilePicture *picture, const Mark *mark, TileIcon icon) {
    char text[sizeof "254"] = "";
    text_append(text, sizeof text, "%d", mark->ground_only ? MIN(mark->jumps, 1) : mark->jumps);
    add(picture, mark->ground_only ? TILE_ICON_GROUND : TILE_ICON_NONE, CENTRE, 1);
    add(picture, icon, (Vec2){-6, -1}, 0.8F);
    add_text(picture, text, (Vec2){7.5F, 1}, mark->jumps < 10 ? 1.5F : 1, COLOUR_WHITE);
}

// One icon for each way, turned that way and moved along it.
static void add_ways(TilePicture *picture, uint8_t ways, TileIcon icon, float offset, float scale) {
    static const float ANGLES[] = {HALF_TURN, 0, -HALF_TURN / 2, HALF_TURN / 2};
    for (int32_t i = 0; i < COUNT_OF(ANGLES); i++) {
        if ((ways >> i & 1) != 0) {
            add(picture, icon, vec2_scale(vec2_from_angle(ANGLES[i]), offset), scale)->angle =
                ANGLES[i];
        }
    }
}

// A dashed edge cannot be stood on.
static void add_stopper(TilePicture *picture, const Mark *mark) {
    if (mark->ways == ALL_WAYS) {
        add(picture, mark->not_ground ? TILE_ICON_DASHED_NO_ENTRY : TILE_ICON_NO_ENTRY, CENTRE, 1);
        return;
    }
    const uint8_t dashed = mark->not_ground ? mark->ways & WAY_DOWN : 0;
    add_ways(picture, mark->ways & ~dashed, TILE_ICON_BARRIER, 0, 1);
    add_ways(picture, dashed, TILE_ICON_DASHED_BARRIER, 0, 1);
}

static bool is_one_way(const Mark *mark) {
    return mark->ways != 0 && mark->ways != ALL_WAYS;
}

static void add_hook_through(TilePicture *picture, const Mark *mark) {
    const bool is_single = (mark->ways & (mark->ways - 1)) == 0;
    if (is_one_way(mark)) {
        add_ways(picture, mark->ways, TILE_ICON_ARROW, is_single ? 0 : 7, is_single ? 1.1F : 0.7F);
    }
}

static void add_hook_blocker(TilePicture *picture, const Mark *mark, TileIcon icon) {
    add(picture, icon, CENTRE, is_one_way(mark) ? 0.7F : 1);
    add_ways(picture, is_one_way(mark) ? mark->ways : 0, TILE_ICON_BAR, 0, 1);
}

// Without a limit, `steady` and `cap` only push.
static TileIcon speedup_icon(const Mark *mark) {
    static const TileIcon ICONS[] = {[SPEEDUP_PUSH] = TILE_ICON_CHEVRONS,
                                     [SPEEDUP_STEADY] = TILE_ICON_EVEN_CHEVRON,
                                     [SPEEDUP_SET] = TILE_ICON_FULL_ARROW,
                                     [SPEEDUP_CAP] = TILE_ICON_CAPPED_CHEVRON};
    ASSERT_ROWS(ICONS, SPEEDUP_STYLE_COUNT);
    return ICONS[mark->limit > 0 || mark->style == SPEEDUP_SET ? mark->style : SPEEDUP_PUSH];
}

static void add_mover(TilePicture *picture, const Mark *mark, TileIcon icon) {
    Vec axis;
    mark_axis(mark, &axis.x, &axis.y);
    const Vec2 heading = {(float)axis.x, (float)axis.y};
    if (mark->speed >= FAST_MOVER) {
        add(picture, icon, vec2_scale(heading, -4), 0.9F)->angle = vec2_angle(heading);
        add(picture, icon, vec2_scale(heading, 3), 0.9F)->angle = vec2_angle(heading);
    } else {
        add(picture, mark->speed > 0 ? icon : TILE_ICON_STOP, CENTRE, 1)->angle =
            vec2_angle(heading);
    }
}

static void add_weapon(TilePicture *picture, const Mark *mark, Vec2 centre, float scale) {
    static const TileIcon ICONS[WEAPON_COUNT] = {
        [WEAPON_HAMMER] = TILE_ICON_HAMMER,   [WEAPON_PISTOL] = TILE_ICON_PISTOL,
        [WEAPON_GRENADE] = TILE_ICON_GRENADE, [WEAPON_LASER] = TILE_ICON_LASER,
        [WEAPON_PULLER] = TILE_ICON_PULLER,   [WEAPON_NINJA] = TILE_ICON_NINJA};
    add(picture, ICONS[race_weapon((Weapon)mark->weapon)], centre, scale);
}

// A weapon points at the hit, so that a slash hides neither.
static void add_hit(TilePicture *picture, const Mark *mark, TileIcon icon) {
    const bool has_weapon = mark->weapon != WEAPON_NONE;
    add(picture, icon, has_weapon ? (Vec2){7, -7} : CENTRE, has_weapon ? 0.6F : 1);
    add_weapon(picture, mark, (Vec2){-3, 4}, 0.9F);
}

static void add_spikes(TilePicture *picture, bool explodes) {
    add(picture, explodes ? TILE_ICON_SPIKES : TILE_ICON_NONE, CENTRE, 1);
}

static void add_flame_or_snowflake(TilePicture *picture, bool is_flame) {
    add(picture, is_flame ? TILE_ICON_FLAME : TILE_ICON_SNOWFLAKE, CENTRE, 0.68F);
}

static void add_ball(TilePicture *picture, Colour colour) {
    add(picture, TILE_ICON_BALL, CENTRE, 1)->tint = colour;
}

static void add_freeze_laser(TilePicture *picture, const Mark *mark, TileIcon icon, float angle) {
    add(picture, icon, CENTRE, 1)->angle = angle;
    add_flame_or_snowflake(picture, false);
    if (mark->turn != 0) {
        add(picture, mark->turn > 0 ? TILE_ICON_CLOCKWISE : TILE_ICON_ANTICLOCKWISE, CENTRE, 1)
            ->angle = angle;
    }
}

static void add_freeze_bullet(TilePicture *picture, const Mark *mark, TileIcon icon, float angle) {
    add_spikes(picture, mark->explodes);
    add(picture, icon, CENTRE, 1)->angle = angle;
    add_ball(picture, mark->harmless ? colour_rgb(0xB9C2D9) : race_tile_colour(mark));
    if (!mark->harmless) {
        add_flame_or_snowflake(picture, false);
    }
}

// Its dots tell its strength.
static void add_dragger(TilePicture *picture, const Mark *mark, TileIcon icon, float angle) {
    add(picture, mark->through_walls ? TILE_ICON_DASHED_RING : TILE_ICON_NONE, CENTRE, 1);
    add(picture, icon, CENTRE, 0.9F)->angle = angle;
    const int32_t dots = CLAMP((mark->accel + ACCEL_PER_DOT / 2) / ACCEL_PER_DOT, 1, MAX_DOTS);
    for (int32_t i = 0; i < dots; i++) {
        const float around = angle + HALF_TURN + 0.72F * ((float)i - (float)(dots - 1) / 2);
        add(picture, TILE_ICON_DOT, vec2_scale(vec2_from_angle(around), 7.4F), 1);
    }
}

static void add_plain(TilePicture *picture, const Mark *mark, const RaceTileStyle *style,
                      float angle) {
    const bool has_more = mark->weapon != WEAPON_NONE || mark->keeps_speed;
    PictureLayer *main =
        add(picture, style->icon, has_more ? (Vec2){-5.5F, -5.5F} : CENTRE, has_more ? 0.8F : 1);
    main->angle = angle;
    main->tint = style->pattern == PATTERN_NONE ? race_tile_colour(mark) : COLOUR_WHITE;
    add(picture, mark->keeps_speed ? TILE_ICON_CHEVRONS : TILE_ICON_NONE,
        mark->weapon != WEAPON_NONE ? (Vec2){8.5F, -9} : (Vec2){6, 8}, 0.6F);
    add_weapon(picture, mark, (Vec2){3, 4.5F}, 0.85F);
    add_duration(picture, mark);
}

static void add_icons(TilePicture *picture, const Mark *mark, float angle) {
    const RaceTileStyle *style = race_tile_style(mark->kind);
    switch (mark->kind) {
    case MARK_SPEEDUP:
        add(picture, speedup_icon(mark), CENTRE, 1)->angle = angle;
        break;
    case MARK_STOPPER:
        add_stopper(picture, mark);
        break;
    case MARK_HOOK_THROUGH:
        add_hook_through(picture, mark);
        break;
    case MARK_HOOK_BLOCKER:
        add_hook_blocker(picture, mark, style->icon);
        break;
    case MARK_JUMP_COUNT:
        add_jump_count(picture, mark, style->icon);
        break;
    case MARK_TIME_PENALTY:
    case MARK_TIME_BONUS:
        add_time_change(picture, mark, style->icon);
        break;
    case MARK_MOVER:
        add_mover(picture, mark, style->icon);
        break;
    case MARK_NO_HIT:
    case MARK_NO_HIT_END:
        add_hit(picture, mark, style->icon);
        break;
    case MARK_WEAPON_REMOVER:
        add(picture, style->icon, CENTRE, 1);
        add_weapon(picture, mark, CENTRE, 0.85F);
        break;
    case MARK_FREEZE_LASER:
        add_freeze_laser(picture, mark, style->icon, angle);
        break;
    case MARK_FREEZE_BULLET:
        add_freeze_bullet(picture, mark, style->icon, angle);
        break;
    case MARK_TURRET:
        add_spikes(picture, mark->explodes);
        add(picture, style->icon, CENTRE, 1)->angle = angle;
        add_flame_or_snowflake(picture, mark->thaws);
        break;
    case MARK_DRAGGER:
        add_dragger(picture, mark, style->icon, angle);
        break;
    default:
        add_plain(picture, mark, style, angle);
    }
}

TilePicture race_tile_picture_turned(const Mark *mark, float angle) {
    TilePicture picture = {0};
    add_icons(&picture, mark, angle);
    if (race_tile_style(mark->kind)->is_crossed_out) {
        add(&picture, TILE_ICON_SLASH, CENTRE,
            is_one_way(mark)              ? 0.65F
            : mark_is_machine(mark->kind) ? 0.8F
                                          : 1);
    }
    if (picture.count > 0) {
        add_number(&picture, mark->number,
                   mark_is_machine(mark->kind) ? switch_colour(mark->number) : COLOUR_WHITE);
    }
    return picture;
}

TilePicture race_tile_picture(const Mark *mark) {
    return race_tile_picture_turned(mark, (float)mark->degrees * DEGREE);
}

TilePicture turret_shot_picture(bool thaws, bool explodes) {
    TilePicture picture = {0};
    add_spikes(&picture, explodes);
    add_ball(&picture, colour_rgb(thaws ? 0xFFE9A0 : 0x2F8FE6));
    add_flame_or_snowflake(&picture, thaws);
    return picture;
}

TilePicture number_picture(int32_t number) {
    TilePicture picture = {0};
    char text[sizeof "255"] = "";
    text_append(text, sizeof text, "%d", number);
    add_text(&picture, text, CENTRE, 1.4F, COLOUR_WHITE);
    return picture;
}

TilePicture switch_number_picture(int32_t number) {
    TilePicture picture = {0};
    add_number(&picture, number, switch_colour(number));
    return picture;
}
