#include "tests/lab/map_usage_report.h"

#include "server/bots/nav_grid.h"
#include "shared/replay/run/reachable_region.h"

#include <math.h>

enum { REGION_SIDE = 8 }; // tiles

typedef struct {
    int32_t tiles; // that are reachable
    double steps;
} Visits;

static void add_rounded(cJSON *object, const char *key, double value) {
    cJSON_AddNumberToObject(object, key, round(value * 100) / 100);
}

static double per_minute(const MapUsage *usage, int32_t count) {
    return (double)count / usage->options.matches / usage->options.minutes;
}

static cJSON *add_use(cJSON *list, const MapUsage *usage, int32_t cell, int32_t count) {
    cJSON *item = json_append_object(list);
    const int32_t row = cell / usage->map->width;
    cJSON_AddNumberToObject(item, "column", cell % usage->map->width);
    cJSON_AddNumberToObject(item, "row", row);
    add_rounded(item, "per_minute", per_minute(usage, count));
    return item;
}

// The tiles that are joined to a spawn, and that a jump or a hook gets a tee to. Free it.
static bool *find_reachable_tiles(const Map *map) {
    const Tunings tunings = tunings_default();
    const Rules rules = rules_from_tunings(&tunings);
    NavGrid grid = nav_grid_make(map, &rules);
    ReachableRegion *joined = reachable_region_create(map, REGION_WHOLE_COURSE);
    const int32_t area = map->width * map->height;
    bool *reachable = NEW_ARRAY(bool, (size_t)area);
    for (int32_t cell = 0; cell < area; cell++) {
        const NavCell place = {cell % map->width, cell / map->width};
        reachable[cell] =
            joined->cells[cell] && (nav_grid_flags(&grid, place) & (NAV_JUMP | NAV_HOOK)) != 0;
    }
    reachable_region_destroy(joined);
    nav_grid_release(&grid);
    return reachable;
}

static Visits visits_in(const MapUsage *usage, const bool *reachable, NavCell corner, int32_t width,
                        int32_t height) {
    Visits visits = {0};
    for (int32_t row = corner.row; row < corner.row + height; row++) {
        for (int32_t column = corner.column; column < corner.column + width; column++) {
            const int32_t cell = map_cell(usage->map, column, row);
            visits.tiles += reachable[cell];
            visits.steps += reachable[cell] ? usage->tiles[cell].steps : 0;
        }
    }
    return visits;
}

// Of all squares that are at least half reachable, the one with the least time a tile.
static void add_least_visited(cJSON *report, const MapUsage *usage) {
    const Map *map = usage->map;
    bool *reachable = find_reachable_tiles(map);
    const Visits all = visits_in(usage, reachable, (NavCell){0, 0}, map->width, map->height);
    double least = HUGE_VAL;
    NavCell where = {0};
    for (NavCell at = {0}; at.row + REGION_SIDE <= map->height; at.row++) {
        for (at.column = 0; at.column + REGION_SIDE <= map->width; at.column++) {
            const Visits visits = visits_in(usage, reachable, at, REGION_SIDE, REGION_SIDE);
            if (2 * visits.tiles >= REGION_SIDE * REGION_SIDE &&
                visits.steps / visits.tiles < least) {
                least = visits.steps / visits.tiles;
                where = at;
            }
        }
    }
    free(reachable);
    if (least < HUGE_VAL && all.steps > 0) {
        cJSON *region = cJSON_AddObjectToObject(report, "least_visited");
        cJSON_AddNumberToObject(region, "column", where.column);
        cJSON_AddNumberToObject(region, "row", where.row);
        add_rounded(region, "share_of_mean", least * all.tiles / all.steps);
    }
}

static void add_pickups(cJSON *list, const MapUsage *usage) {
    for (int32_t i = 0; i < usage->map->pickups.count; i++) {
        const Spot *pickup = &usage->map->pickups.items[i];
        const int32_t cell = map_cell(usage->map, pickup->x / TILE_SIZE, pickup->y / TILE_SIZE);
        cJSON_AddStringToObject(add_use(list, usage, cell, usage->pickups[i]), "kind",
                                pickup_name(pickup));
    }
}

static bool has_spring(const Map *map, int32_t cell) {
    return mark_span_find(marks_in_cell(&map->marks, cell), MARK_SPRING) != NULL;
}

// Tiles side by side count as one spring.
static void add_springs(cJSON *list, const MapUsage *usage) {
    const Map *map = usage->map;
    for (int32_t cell = 0; cell < map->width * map->height; cell++) {
        const int32_t first = cell;
        int32_t launches = 0;
        for (; has_spring(map, cell); cell++) {
            launches += usage->tiles[cell].launches;
        }
        if (cell > first) {
            add_use(list, usage, first, launches);
        }
    }
}

static void add_portals(cJSON *list, const MapUsage *usage) {
    for (int32_t i = 0; i < usage->map->portals.count; i++) {
        const Portal *portal = &usage->map->portals.items[i];
        const int32_t cell = map_cell(usage->map, portal->left, portal->top);
        cJSON_AddNumberToObject(add_use(list, usage, cell, usage->portals[i]), "number",
                                portal->number);
    }
}

static void add_teams(cJSON *report, const MapUsage *usage) {
    for (Team team = TEAM_RED; team <= TEAM_BLUE; team++) {
        cJSON *side = cJSON_AddObjectToObject(report, team_name(team));
        cJSON_AddNumberToObject(side, "wins", usage->wins[team]);
        cJSON_AddNumberToObject(side, usage->options.mode->flags ? "captures" : "score",
                                usage->points[team]);
    }
    cJSON_AddNumberToObject(report, "draws", usage->wins[TEAM_NONE]);
    const double matches = usage->options.matches;
    const double mean = (usage->points[TEAM_RED] - usage->points[TEAM_BLUE]) / matches;
    const double variance = (double)usage->squared_leads / matches - mean * mean;
    cJSON *lead = cJSON_AddObjectToObject(report, "red_lead");
    add_rounded(lead, "mean", mean);
    add_rounded(lead, "standard_error", sqrt(fmax(variance, 0) / fmax(matches - 1, 1)));
}

cJSON *map_usage_report(const MapUsage *usage) {
    cJSON *report = cJSON_CreateObject();
    add_rounded(report, "kills_per_minute", per_minute(usage, usage->kills));
    add_rounded(report, "map_deaths_per_minute", per_minute(usage, usage->map_deaths));
    add_least_visited(report, usage);
    add_pickups(cJSON_AddArrayToObject(report, "pickups"), usage);
    add_springs(cJSON_AddArrayToObject(report, "springs"), usage);
    add_portals(cJSON_AddArrayToObject(report, "portals"), usage);
    if (usage->options.mode->teams) {
        add_teams(report, usage);
    }
    return report;
}
