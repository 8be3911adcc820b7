#include "client/view/entities/classic_sprites.h"

// A cell as it is, and in grey.
typedef SheetCell CellPair[2];

#define AREA(columns, rows, x, y, width, height)                                                   \
    {                                                                                              \
        (float)(x) / (columns), (float)(y) / (rows), (float)(width) / (columns),                   \
            (float)(height) / (rows)                                                               \
    }
#define PAIR(grey, ...)                                                                            \
    {                                                                                              \
        {__VA_ARGS__, .colours = CELL_COLOURED}, {                                                 \
            __VA_ARGS__, .colours = (grey)                                                         \
        }                                                                                          \
    }

// The sheet, a grid of 8 x 4. A fill has a silhouette too, for auras and ghosts.
#define SHEET_PART(grey, x, y, columns, rows, width, height, silhouette)                           \
    PAIR(grey, .area = AREA(8, 4, x, y, columns, rows), .size = {width, height},                   \
         .outline = (silhouette))
#define SHEET_EYES(x, height)                                                                      \
    PAIR(CELL_GREY, .area = AREA(8, 4, x, 3, 1, 1), .size = {25.6F, height},                       \
         .mirror_distance = 8.6F)

#define SILHOUETTE 1.0F // thinner than ours, since a classic fill has a border already

static const Vec2 SHEET_SIZE = {256, 128};

static const struct {
    SkinPart part;
    CellPair fill, outline;
} SHEET_PARTS[] = {
    {PART_BODY, SHEET_PART(CELL_GREY_NORMALISED, 0, 0, 3, 3, 64, 64, SILHOUETTE),
     SHEET_PART(CELL_GREY, 3, 0, 3, 3, 64, 64, 0)},
    {PART_HANDS, SHEET_PART(CELL_GREY, 6, 0, 1, 1, 20, 20, SILHOUETTE),
     SHEET_PART(CELL_GREY, 7, 0, 1, 1, 20, 20, 0)},
    {PART_FEET, SHEET_PART(CELL_GREY, 6, 1, 2, 1, 64, 32, SILHOUETTE),
     SHEET_PART(CELL_GREY, 6, 2, 2, 1, 64, 32, 0)},
};

static const CellPair SHEET_FACES[FACE_COUNT] = {
    [FACE_NORMAL] = SHEET_EYES(2, 25.6F), [FACE_BLINK] = SHEET_EYES(2, 9.6F),
    [FACE_ANGRY] = SHEET_EYES(3, 25.6F),  [FACE_PAIN] = SHEET_EYES(4, 25.6F),
    [FACE_HAPPY] = SHEET_EYES(5, 25.6F),  [FACE_SURPRISED] = SHEET_EYES(7, 25.6F)};

// 0.7, with a picture for each part. Only fills are tinted.
#define CELL_07(columns, rows, x, y, side)                                                         \
    .area = AREA(columns, rows, x, y, 1, 1), .size = {side, side}
#define SIDE_BY_SIDE_07(side)                                                                      \
    {                                                                                              \
        {2 * (side), side}, PAIR(CELL_GREY, CELL_07(2, 1, 0, 0, side), .outline = SILHOUETTE), {   \
            CELL_07(2, 1, 1, 0, side)                                                              \
        }                                                                                          \
    }
#define EYES_07(x, y, height)                                                                      \
    PAIR(CELL_GREY, .area = AREA(2, 4, x, y, 1, 1), .size = {38.4F, height})

static const struct {
    Vec2 size;
    CellPair fill;
    SheetCell outline; // zeroed for none
} PARTS_07[PART_COUNT] = {
    [PART_BODY] = {{128, 128},
                   PAIR(CELL_GREY, CELL_07(2, 2, 1, 0, 64), .outline = SILHOUETTE),
                   {CELL_07(2, 2, 0, 0, 64)}},
    [PART_MARKING] = {.size = {64, 64}, .fill = PAIR(CELL_GREY, CELL_07(1, 1, 0, 0, 64))},
    [PART_EYES] = {.size = {76.8F, 76.8F}},
    [PART_EARS] = SIDE_BY_SIDE_07(64),
    [PART_HANDS] = SIDE_BY_SIDE_07(30),
    [PART_FEET] = SIDE_BY_SIDE_07(30.5F),
};

static const SheetCell SHADING_07[] = {{CELL_07(2, 2, 0, 1, 64)}, {CELL_07(2, 2, 1, 1, 64)}};

static const CellPair FACES_07[FACE_COUNT] = {
    [FACE_NORMAL] = EYES_07(0, 0, 19.2F), [FACE_BLINK] = EYES_07(0, 0, 4.8F),
    [FACE_ANGRY] = EYES_07(1, 0, 19.2F),  [FACE_PAIN] = EYES_07(0, 1, 19.2F),
    [FACE_HAPPY] = EYES_07(1, 1, 19.2F),  [FACE_SURPRISED] = EYES_07(0, 2, 19.2F)};

static void add_pair(Sprites *sprites, Sprite sheet, const CellPair cells, Sprite *plain,
                     Sprite *grey) {
    *plain = sprites_add_cell(sprites, sheet, &cells[0]);
    *grey = sprites_add_cell(sprites, sheet, &cells[1]);
}

static void add_faces(Sprites *sprites, Sprite sheet, const CellPair cells[FACE_COUNT],
                      PartArt *eyes, FaceArt *faces) {
    *faces = (FaceArt){0};
    for (Face face = 0; face < FACE_COUNT; face++) {
        add_pair(sprites, sheet, cells[face], &faces->plain[face], &faces->grey[face]);
    }
    eyes->plain.fill = faces->plain[FACE_NORMAL];
    eyes->grey.fill = faces->grey[FACE_NORMAL];
}

void classic_sprites_add_sheet(Sprites *sprites, const char *path, LoadedSkin *skin) {
    const Sprite sheet = sprites_add_sheet(sprites, path, SHEET_SIZE);
    for (SkinPart part = 0; part < PART_COUNT; part++) {
        skin->parts[part] = (PartArt){.format = SKIN_FORMAT_SHEET};
        skin->colours[part] = COLOUR_WHITE;
    }
    for (int32_t i = 0; i < COUNT_OF(SHEET_PARTS); i++) {
        PartArt *art = &skin->parts[SHEET_PARTS[i].part];
        add_pair(sprites, sheet, SHEET_PARTS[i].fill, &art->plain.fill, &art->grey.fill);
        add_pair(sprites, sheet, SHEET_PARTS[i].outline, &art->plain.outline, &art->grey.outline);
    }
    add_faces(sprites, sheet, SHEET_FACES, &skin->parts[PART_EYES], &skin->faces);
}

PartArt classic_sprites_add_07_part(Sprites *sprites, const char *path, SkinPart part,
                                    FaceArt *faces) {
    const Sprite sheet = sprites_add_sheet(sprites, path, PARTS_07[part].size);
    PartArt art = {.format = SKIN_FORMAT_07};
    if (part == PART_EYES) {
        add_faces(sprites, sheet, FACES_07, &art, faces);
        return art;
    }
    add_pair(sprites, sheet, PARTS_07[part].fill, &art.plain.fill, &art.grey.fill);
    if (PARTS_07[part].outline.size.x > 0) {
        art.plain.outline = sprites_add_cell(sprites, sheet, &PARTS_07[part].outline);
        art.grey.outline = art.plain.outline;
    }
    for (int32_t i = 0; part == PART_BODY && i < COUNT_OF(SHADING_07); i++) {
        art.shading[i] = sprites_add_cell(sprites, sheet, &SHADING_07[i]);
    }
    return art;
}
