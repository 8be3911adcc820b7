// How landmarks are painted, and what they do for the shipped maps.
#include "client/view/map/landmarks.h"
#include "shared/base/folder.h"
#include "shared/base/system_paths.h"
#include "shared/base/text.h"
#include "shared/map/landmark_list.h"
#include "shared/map/map_load.h"
#include "tests/support/check.h"

#include <string.h>

#define MAX_PLAIN_FILL 0.35F

// A 16:9 view at the default field of view, in world units.
static const Vec2 VIEW = {1422, 800};

// The landmarks alone, in a black theme.
static Image paint(const Map *map, float scale, PixelRect area) {
    static const Theme BLACK = {0};
    TerrainPainter painter = {.map = map, .theme = &BLACK, .scale = scale};
    landmarks_load(&painter);
    Image image = image_create(area.width, area.height);
    landmarks_paint_behind(&painter, area, &image);
    landmarks_paint_on_rock(&painter, area, &image);
    landmarks_release(&painter);
    return image;
}

static float coverage_of(const Image *image, PixelRect area) {
    Image part = image_crop(image, area);
    const float coverage = image_coverage(&part);
    image_release(&part);
    return coverage;
}

// Eight tiles each way, all of that kind, with a landmark over them.
static Map *map_with(const char *name, Tile tile, bool is_mirrored) {
    Map *map = map_create("test", 8, 8);
    memset(map->tiles, (int)tile, (size_t)8 * 8);
    Landmark landmark = {{0, 0, 256, 256}, .is_mirrored = is_mirrored};
    text_copy(landmark.name, sizeof landmark.name, name);
    require(design_add_landmark(&map->design, landmark, &(Error){""}));
    return map;
}

static float coverage_on(const char *name, Tile tile) {
    Map *map = map_with(name, tile, false);
    Image image = paint(map, 0.25F, (PixelRect){0, 0, 64, 64});
    const float coverage = image_coverage(&image);
    image_release(&image);
    map_destroy(map);
    return coverage;
}

static void count_file(const char *name, void *count) {
    *(int32_t *)count += path_has_extension(name, ".svg");
}

TEST(every_landmark_has_a_picture_and_every_picture_is_listed) {
    int32_t kinds = 0;
    for (; landmark_kind_at(kinds) != NULL; kinds++) {
        assert_true(coverage_on(landmark_kind_at(kinds)->name, TILE_SOLID) > 0.02F);
    }
    char folder[PATH_SIZE];
    path_of_shipped(folder, "assets/landmarks");
    int32_t files = 0;
    folder_visit(folder, count_file, &files);
    assert_int_equal(files, kinds);
}

TEST(a_name_from_a_server_is_never_a_path) {
    assert_true(coverage_on("windmill", TILE_AIR) > 0);
    assert_true(coverage_on("../landmarks/windmill", TILE_AIR) == 0);
}

TEST(a_landmark_on_the_rock_hides_no_other_tile) {
    for (Tile tile = TILE_AIR; tile < TILE_COUNT; tile++) {
        assert_int_equal(coverage_on("mammoth", tile) > 0, tile == TILE_SOLID);
        assert_int_equal(coverage_on("anvil", tile) > 0, tile == TILE_SOLID);
    }
}

TEST(a_chunk_shows_its_part_of_the_whole_picture_or_of_its_mirror_image) {
    const PixelRect area = {200, 300, 128, 128};
    for (int32_t mirrored = 0; mirrored < 2; mirrored++) {
        Map *map = map_with("watermill", TILE_AIR, false);
        Image whole = paint(map, 2, (PixelRect){0, 0, 512, 512});
        map->design.landmarks.items[0].is_mirrored = mirrored;
        Image part = paint(map, 2, area);
        int32_t unlike = 0;
        for (int32_t y = 0; y < area.height; y++) {
            for (int32_t x = 0; x < area.width; x++) {
                const Colour *expected =
                    image_at(&whole, mirrored ? 511 - area.x - x : area.x + x, area.y + y);
                unlike += abs(image_at(&part, x, y)->red - expected->red) > 32;
            }
        }
        assert_true(image_coverage(&part) > 0.5F);
        assert_int_equal(unlike, 0);
        image_release(&whole);
        image_release(&part);
        map_destroy(map);
    }
}

static bool is_deep(const Map *map, int32_t column, int32_t row) {
    for (int32_t i = 0; i < 9; i++) {
        if (!is_wall(map, column + i % 3 - 1, row + i / 3 - 1)) {
            return false;
        }
    }
    return true;
}

static Rect view_at(Vec2 centre) {
    return (Rect){centre.x - VIEW.x / 2, centre.y - VIEW.y / 2, VIEW.x, VIEW.y};
}

// Shares of the view at a spawn.
typedef struct {
    float deep;  // walls with only walls around them
    float plain; // those of which a landmark covers less than a fifth
} Fill;

// The map's landmarks, with a view's margin on each side.
enum { TILE_PIXELS = 4, MARGIN_TILES = 24 };

static Image paint_all(const Map *map) {
    return paint(map, (float)TILE_PIXELS / TILE_SIZE,
                 (PixelRect){-MARGIN_TILES * TILE_PIXELS, -MARGIN_TILES * TILE_PIXELS,
                             (map->width + 2 * MARGIN_TILES) * TILE_PIXELS,
                             (map->height + 2 * MARGIN_TILES) * TILE_PIXELS});
}

static Fill fill_at(const Map *map, const Image *landmarks, const Spot *spawn) {
    const Rect view = view_at((Vec2){(float)spawn->x, (float)spawn->y});
    Fill fill = {0};
    for (int32_t row = floor_to_int(view.y / TILE_SIZE);
         row < ceil_to_int((view.y + view.height) / TILE_SIZE); row++) {
        for (int32_t column = floor_to_int(view.x / TILE_SIZE);
             column < ceil_to_int((view.x + view.width) / TILE_SIZE); column++) {
            if (!is_deep(map, column, row)) {
                continue;
            }
            const Rect shown =
                rect_overlap(view, (Rect){(float)(column * TILE_SIZE), (float)(row * TILE_SIZE),
                                          TILE_SIZE, TILE_SIZE});
            const float share = shown.width * shown.height / (VIEW.x * VIEW.y);
            const PixelRect tile = {(column + MARGIN_TILES) * TILE_PIXELS,
                                    (row + MARGIN_TILES) * TILE_PIXELS, TILE_PIXELS, TILE_PIXELS};
            fill.deep += share;
            fill.plain += coverage_of(landmarks, tile) < 0.2F ? share : 0;
        }
    }
    return fill;
}

// Whether half of a landmark that stands in the open, or half a view of it, shows from there.
static bool sees_landmark(const Map *map, Vec2 centre) {
    for (int32_t i = 0; i < map->design.landmarks.count; i++) {
        const Landmark *landmark = &map->design.landmarks.items[i];
        const DesignBox box = landmark->box;
        const Rect shown =
            rect_overlap(view_at(centre), (Rect){box.x, box.y, box.width, box.height});
        if (landmark_kind_named(landmark->name)->place == LANDMARK_BEHIND &&
            shown.width >= box.width / 2 && shown.height >= fminf(box.height, VIEW.y) / 2) {
            return true;
        }
    }
    return false;
}

static Map *load_shipped(const char *file) {
    char path[PATH_SIZE];
    path_of_shipped(path, "maps/%s", file);
    Map *map = map_load(path, &(Error){""});
    require(map != NULL);
    return map;
}

static void check_shipped_map(const char *file, void *failures) {
    if (!path_is_map(file)) {
        return;
    }
    Map *map = load_shipped(file);
    Image landmarks = paint_all(map);
    float most_deep = 0;
    float most_plain = 0;
    const Spot *worst = map->spawns.items;
    bool spawn_sees_landmark = false;
    for (int32_t i = 0; i < map->spawns.count; i++) {
        const Spot *spawn = &map->spawns.items[i];
        const Fill fill = fill_at(map, &landmarks, spawn);
        worst = fill.plain > most_plain ? spawn : worst;
        most_deep = fmaxf(most_deep, fill.deep);
        most_plain = fmaxf(most_plain, fill.plain);
        spawn_sees_landmark |= sees_landmark(map, (Vec2){(float)spawn->x, (float)spawn->y});
    }
    const DesignPoint thumbnail = map_thumbnail_centre(map);
    const char *fault = most_plain > MAX_PLAIN_FILL    ? ": too much"
                        : !spawn_sees_landmark         ? "; no spawn sees a landmark"
                        : map->design.title[0] == '\0' ? "; it has no title"
                        : !sees_landmark(map, (Vec2){thumbnail.x, thumbnail.y})
                            ? "; its thumbnail shows no landmark"
                            : "";
    print_message("%s: up to %.0f%% deep rock, and %.0f%% plain fill at column %d, row %d%s\n",
                  map->name, 100 * (double)most_deep, 100 * (double)most_plain,
                  worst->x / TILE_SIZE, worst->y / TILE_SIZE, fault);
    *(int32_t *)failures += fault[0] != '\0';
    image_release(&landmarks);
    map_destroy(map);
}

TEST(every_shipped_map_shows_a_landmark_and_no_spawn_shows_much_plain_fill) {
    char folder[PATH_SIZE];
    path_of_shipped(folder, "maps");
    int32_t failures = 0;
    require(folder_exists(folder));
    folder_visit(folder, check_shipped_map, &failures);
    assert_int_equal(failures, 0);
}

// A buried picture with a subject, on a shipped map.
typedef struct {
    char map[PATH_SIZE];
    char theme[DESIGN_NAME_SIZE];
    Landmark landmark;
} Subject;

typedef LIST(Subject) Subjects;

static bool is_subject(const char *name) {
    static const char *const PLAIN[] = {"boulders", "folded_layers", "gravel", "rock_layers"};
    for (int32_t i = 0; i < COUNT_OF(PLAIN); i++) {
        if (strcmp(name, PLAIN[i]) == 0) {
            return false;
        }
    }
    return landmark_kind_named(name)->place == LANDMARK_BURIED;
}

static void add_subjects(const char *file, void *subjects) {
    if (!path_is_map(file)) {
        return;
    }
    Map *map = load_shipped(file);
    for (int32_t i = 0; i < map->design.landmarks.count; i++) {
        Subject subject = {.landmark = map->design.landmarks.items[i]};
        text_copy(subject.map, sizeof subject.map, file);
        text_copy(subject.theme, sizeof subject.theme, map->design.theme);
        if (is_subject(subject.landmark.name)) {
            *LIST_ADD(*(Subjects *)subjects) = subject;
        }
    }
    map_destroy(map);
}

static bool are_two_screens_apart(DesignBox a, DesignBox b) {
    return fmaxf(a.x - b.x - b.width, b.x - a.x - a.width) > 2 * VIEW.x ||
           fmaxf(a.y - b.y - b.height, b.y - a.y - a.height) > 2 * VIEW.y;
}

static bool repeats_too_much(const Subjects *subjects, const Subject *subject) {
    const char *second_map = NULL;
    for (int32_t i = 0; i < subjects->count; i++) {
        const Subject *other = &subjects->items[i];
        if (other == subject || strcmp(other->landmark.name, subject->landmark.name) != 0) {
            continue;
        }
        if (strcmp(other->map, subject->map) == 0) {
            if (!are_two_screens_apart(other->landmark.box, subject->landmark.box)) {
                return true;
            }
        } else if (strcmp(other->theme, subject->theme) == 0 ||
                   (second_map != NULL && strcmp(other->map, second_map) != 0)) {
            return true;
        } else {
            second_map = other->map;
        }
    }
    return false;
}

TEST(a_buried_subject_is_on_at_most_two_maps_of_different_themes_and_two_screens_apart) {
    char folder[PATH_SIZE];
    path_of_shipped(folder, "maps");
    Subjects subjects = {0};
    folder_visit(folder, add_subjects, &subjects);
    int32_t failures = 0;
    for (int32_t i = 0; i < subjects.count; i++) {
        const Subject *subject = &subjects.items[i];
        if (repeats_too_much(&subjects, subject)) {
            print_message("%s: %s repeats too much\n", subject->map, subject->landmark.name);
            failures++;
        }
    }
    free(subjects.items);
    assert_true(subjects.count > 0);
    assert_int_equal(failures, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_landmark_has_a_picture_and_every_picture_is_listed),
        cmocka_unit_test(a_name_from_a_server_is_never_a_path),
        cmocka_unit_test(a_landmark_on_the_rock_hides_no_other_tile),
        cmocka_unit_test(a_chunk_shows_its_part_of_the_whole_picture_or_of_its_mirror_image),
        cmocka_unit_test(every_shipped_map_shows_a_landmark_and_no_spawn_shows_much_plain_fill),
        cmocka_unit_test(
            a_buried_subject_is_on_at_most_two_maps_of_different_themes_and_two_screens_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
