// A classic map of the scene's field, with tiles by their numbers in DDNet. Places count in tiles
// from the cell in which a tee stands at START: `x` to the right, and `height` upward.
#pragma once

#include "tests/support/scene.h"
#include "tests/unit/classic_fixture.h"

#include <math.h>

enum { COURSE_WIDTH = 200, COURSE_HEIGHT = 100, COURSE_AREA = COURSE_WIDTH * COURSE_HEIGHT };
enum { COLUMN = START / TILE_SIZE, ROW = FLOOR_ROW - 1, TUNE = 32 };
enum { TURN_0 = 0, TURN_90 = 8, TURN_180 = 3, TURN_270 = 11 }; // a tile's flags

static const double TICK = 1.0 / 50, STEP = 1.0 / STEPS_PER_SECOND;

static const struct {
    int32_t role, cell_bytes;
} LAYERS[] = {{GAME, 4}, {FRONT, 4}, {TELE, 2}, {SPEEDUP, 6}, {SWITCH, 4}, {TUNE, 2}};

typedef struct {
    uint8_t layers[COUNT_OF(LAYERS)][6 * COURSE_AREA];
    const char *commands; // a line each; may be NULL
} Course;

typedef struct {
    int32_t left, low, right, high;
} Area;

static inline Area at(int32_t x, int32_t height) {
    return (Area){x, height, x, height};
}

// From the floor up to a height that no jump clears.
static inline Area line(int32_t x) {
    return (Area){x, 0, x, 15};
}

static inline double x_of(int32_t x) {
    return (COLUMN + x + 0.5) * TILE_SIZE;
}

static inline double y_of(int32_t height) {
    return (ROW - height + 0.5) * TILE_SIZE;
}

static inline void put_bytes(Course *course, int32_t role, Area area, const uint8_t bytes[6]) {
    int32_t layer = 0;
    while (LAYERS[layer].role != role) {
        layer++;
    }
    const size_t size = (size_t)LAYERS[layer].cell_bytes;
    for (int32_t row = ROW - area.high; row <= ROW - area.low; row++) {
        for (int32_t column = COLUMN + area.left; column <= COLUMN + area.right; column++) {
            memcpy(&course->layers[layer][(size_t)(row * COURSE_WIDTH + column) * size], bytes,
                   size);
        }
    }
}

// A cell's bytes, in the file's order:
//   GAME, FRONT  tile, flags          SWITCH   number, tile, flags, delay
//   TELE, TUNE   number, tile         SPEEDUP  force, max speed, tile, 0, angle
#define put(course, role, area, ...) put_bytes(course, role, area, (uint8_t[6]){__VA_ARGS__})

static inline Course *course_create(const char *commands) {
    Course *course = NEW(Course);
    course->commands = commands;
    put(course, GAME, ((Area){-COLUMN, ROW + 1 - COURSE_HEIGHT, COURSE_WIDTH - COLUMN - 1, -1}),
        SOLID);
    put(course, GAME, at(2 - COLUMN, 0), SPAWN);
    return course;
}

// Releases the course.
static inline Map *course_load(Course *course) {
    MapBuilder *builder = NEW(MapBuilder);
    builder->version = 4;
    builder->item_counts[ITEM_GROUP] = 1;
    for (int32_t i = 0; i < COUNT_OF(LAYERS); i++) {
        int32_t *words = add_layer(builder, LAYERS[i].role, course->layers[i],
                                   (size_t)LAYERS[i].cell_bytes * COURSE_AREA);
        words[4] = COURSE_WIDTH;
        words[5] = COURSE_HEIGHT;
        words[19] = words[14];
    }
    char commands[1024] = "";
    const size_t size = course->commands != NULL ? strlen(course->commands) + 1 : 1;
    require(size <= sizeof commands);
    for (size_t i = 0; i + 1 < size; i++) {
        commands[i] = (char)(course->commands[i] == '\n' ? '\0' : course->commands[i]);
    }
    add_item(builder, ITEM_INFO)[5] = add_block(builder, commands, size);
    Error error = {""};
    Map *map = map_load(save(builder), &error);
    assert_string_equal(map != NULL ? "" : error.text, "");
    require(map != NULL);
    free(builder);
    free(course);
    return map;
}

static inline Sandbox *course_play_in(Course *course, const char *mode) {
    Map *map = course_load(course);
    assert_string_equal(map->unsupported.count > 0 ? map->unsupported.items[0].text : "", "");
    return sandbox_create(map, mode, NULL, 1);
}

static inline Sandbox *course_play(Course *course) {
    return course_play_in(course, "race");
}

static inline PlayerId stand(Sandbox *scene, int32_t x) {
    const PlayerId id = sandbox_place(scene, x_of(x), STAND);
    sandbox_tee(scene, id)->spawn_overlap = false;
    return id;
}

// Puts the tee in that cell for a step, and then back.
static inline void touch(Sandbox *scene, PlayerId id, int32_t x, int32_t height) {
    const Vec2d back = scene_place(scene, id);
    scene_move(scene, id, x_of(x), y_of(height));
    sandbox_step(scene);
    scene_move(scene, id, back.x, back.y);
}

static inline void set_speed(Sandbox *scene, PlayerId id, double x, double y) {
    sandbox_tee(scene, id)->velocity = vec_from_units(x * STEP, y * STEP);
}

static inline bool is_frozen(const Sandbox *scene, PlayerId id) {
    return sandbox_state(scene)->tees[id].frozen > 0;
}

// Moves the first to a new stage, and the others after it. They spawn anew.
static inline StageId form_team(Sandbox *scene, PlayerId first, int32_t count) {
    assert_int_equal(
        scene_command(scene, COMMAND_OPEN_STAGE, first, scene_stage(scene, MAIN_STAGE)->mode),
        COMMAND_DONE);
    const StageId stage = scene_player(scene, first)->stage;
    for (PlayerId id = first + 1; id < first + count; id++) {
        assert_int_equal(scene_command(scene, COMMAND_ENTER_STAGE, id, stage), COMMAND_DONE);
    }
    sandbox_step(scene);
    return stage;
}
