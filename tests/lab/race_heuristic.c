#include "tests/lab/race_heuristic.h"

#include "shared/base/text.h"
#include "shared/sim/terrain.h"

#include <math.h>

enum { FAR = 100000, USUAL_WITHIN = 3, FREEZE_PENALTY = 30 };

// A flood fill of distances from a goal.
typedef struct {
    const Map *map;
    bool icy;
    double *field;
    LIST(int32_t) queue;
} Flood;

static bool is_teleporter(const Mark *mark) {
    return mark->kind == MARK_TELEPORT || mark->kind == MARK_STILL_TELEPORT;
}

static bool is_passable(const Map *map, int32_t column, int32_t row) {
    if (column < 0 || column >= map->width || row < 0 || row >= map->height ||
        !tile_is_open(map_tile(map, column, row))) {
        return false;
    }
    const MarkSpan marks = map_marks(map, column, row);
    for (const Mark *mark = marks.first; mark != marks.end; mark++) {
        if (is_teleporter(mark) || mark->kind == MARK_RECALL || mark->kind == MARK_STILL_RECALL) {
            return false;
        }
    }
    return true;
}

static void relax(Flood *flood, int32_t cell, double distance) {
    if (distance < flood->field[cell]) {
        flood->field[cell] = distance;
        *LIST_ADD(flood->queue) = cell;
    }
}

static void spread_to_neighbours(Flood *flood, int32_t cell) {
    const Map *map = flood->map;
    const int32_t column = cell % map->width;
    const int32_t row = cell / map->width;
    const double penalty = map->tiles[cell] == TILE_FREEZE && !flood->icy ? FREEZE_PENALTY : 0;
    for (int32_t y = row - 1; y <= row + 1; y++) {
        for (int32_t x = column - 1; x <= column + 1; x++) {
            if (is_passable(map, x, y) && !tile_is_wall(map_tile(map, x, row)) &&
                !tile_is_wall(map_tile(map, column, y))) {
                relax(flood, map_cell(map, x, y),
                      flood->field[cell] + penalty + (x != column && y != row ? 1.4 : 1));
            }
        }
    }
}

static void spread_to_teleporters(Flood *flood, int32_t cell) {
    const Marks *marks = &flood->map->marks;
    const Mark *exit = mark_span_find(marks_in_cell(marks, cell), MARK_EXIT);
    for (int32_t i = 0; exit != NULL && i < marks->all.count; i++) {
        if (is_teleporter(&marks->all.items[i]) && marks->all.items[i].number == exit->number) {
            relax(flood, marks->all.items[i].cell, flood->field[cell]);
        }
    }
}

// To one cell, or to the finish if that is negative.
static double *field_create(const Map *map, int32_t goal, bool icy) {
    Flood flood = {map, icy, .field = NEW_ARRAY(double, map->width * map->height)};
    for (int32_t cell = 0; cell < map->width * map->height; cell++) {
        flood.field[cell] = FAR;
        if (goal >= 0 ? cell == goal
                      : mark_span_find(marks_in_cell(&map->marks, cell), MARK_FINISH) != NULL) {
            relax(&flood, cell, 0);
        }
    }
    for (int32_t next = 0; next < flood.queue.count; next++) {
        spread_to_neighbours(&flood, flood.queue.items[next]);
        spread_to_teleporters(&flood, flood.queue.items[next]);
    }
    free(flood.queue.items);
    return flood.field;
}

static bool read_goal(const Map *map, const cJSON *pair, int32_t *cell, Error *error) {
    const double column = cJSON_GetNumberValue(cJSON_GetArrayItem(pair, 0));
    const double row = cJSON_GetNumberValue(cJSON_GetArrayItem(pair, 1));
    if (!(column >= 0 && column < map->width && row >= 0 && row < map->height) ||
        !is_passable(map, (int32_t)column, (int32_t)row)) {
        return FAIL(error, "\"to\" must list open tiles of the map, each as [column, row]");
    }
    *cell = map_cell(map, (int32_t)column, (int32_t)row);
    return true;
}

static bool read_weapon(const char *name, Weapon *weapon, Error *error) {
    for (*weapon = WEAPON_NONE; *weapon < WEAPON_COUNT; (*weapon)++) {
        if (name == NULL || text_equal(name, weapon_name(*weapon))) {
            return true;
        }
    }
    return FAIL(error, "there is no weapon \"%s\"", name);
}

// `goals` are those of the leg before, and become this one's. `json` is NULL for the last leg.
static bool add_leg(RaceHeuristic *heuristic, const cJSON *json, int32_t goals[MAX_RUNNERS],
                    Error *error) {
    RaceLeg *leg = LIST_ADD(heuristic->legs);
    *leg = (RaceLeg){.within = json_number_or(json, "within", USUAL_WITHIN),
                     .icy = cJSON_IsTrue(json_get(json, "icy"))};
    const cJSON *to = json_get(json, "to");
    for (int32_t runner = 0; runner < heuristic->runners; runner++) {
        const int32_t from = goals[runner];
        const cJSON *pair = cJSON_GetArrayItem(to, MIN(runner, cJSON_GetArraySize(to) - 1));
        goals[runner] = -1;
        if (json != NULL && !read_goal(heuristic->map, pair, &goals[runner], error)) {
            return false;
        }
        leg->fields[runner] = field_create(heuristic->map, goals[runner], leg->icy);
        if (leg->fields[runner][from] >= FAR) {
            return FAIL(error, "no way leads to its goal");
        }
        for (RaceLeg *earlier = heuristic->legs.items; earlier < leg; earlier++) {
            earlier->beyond += leg->fields[runner][from];
        }
    }
    return read_weapon(json_text_or(json, "weapon", NULL), &leg->weapon, error);
}

RaceHeuristic *race_heuristic_create(const Map *map, int32_t runners, const cJSON *legs,
                                     Error *error) {
    if (legs != NULL && !cJSON_IsArray(legs)) {
        error_set(error, "the guide is not a list of legs");
        return NULL;
    }
    RaceHeuristic *heuristic = NEW(RaceHeuristic);
    *heuristic = (RaceHeuristic){map, .runners = runners};
    const Spot *spawn = &map->spawns.items[0];
    int32_t goals[MAX_RUNNERS] = {0};
    for (int32_t runner = 0; runner < runners; runner++) {
        goals[runner] = map_cell(map, spawn->x / TILE_SIZE, spawn->y / TILE_SIZE);
    }
    for (int32_t i = 0; i <= cJSON_GetArraySize(legs); i++) {
        if (!add_leg(heuristic, cJSON_GetArrayItem(legs, i), goals, error)) {
            error_add_context(error, "leg %d", i + 1);
            race_heuristic_destroy(heuristic);
            return NULL;
        }
    }
    return heuristic;
}

void race_heuristic_destroy(RaceHeuristic *heuristic) {
    for (int32_t i = 0; i < heuristic->legs.count; i++) {
        for (int32_t runner = 0; runner < heuristic->runners; runner++) {
            free(heuristic->legs.items[i].fields[runner]);
        }
    }
    free(heuristic->legs.items);
    free(heuristic);
}

double race_heuristic_distance(const RaceHeuristic *heuristic, int32_t leg, int32_t runner,
                               Vec position) {
    const double *field = heuristic->legs.items[leg].fields[runner];
    const int32_t column = position.x >> TILE_SHIFT;
    const int32_t row = position.y >> TILE_SHIFT;
    double least = FAR;
    for (int32_t y = row - 1; y <= row + 1; y++) {
        for (int32_t x = column - 1; x <= column + 1; x++) {
            const double across = x + 0.5 - (double)position.x / TILE;
            const double down = y + 0.5 - (double)position.y / TILE;
            const double distance =
                field[map_cell(heuristic->map, x, y)] + sqrt(across * across + down * down);
            least = MIN(least, distance);
        }
    }
    return least;
}
