#include "server/bots/shared_paths.h"

void shared_paths_release(SharedPaths *paths) {
    for (int32_t i = 0; i < COUNT_OF(paths->items); i++) {
        pathfinder_release(&paths->items[i].pathfinder);
    }
}

SharedPath *shared_paths_get(SharedPaths *paths, const NavGrid *grid, Vec2d goal, double slack,
                             int64_t now) {
    SharedPath *unused = NULL;
    for (SharedPath *path = paths->items; path < paths->items + COUNT_OF(paths->items); path++) {
        if (now >= path->used_until) {
            unused = path;
        } else if (vec2d_distance(path->pathfinder.goal, goal) <= slack) {
            return path;
        }
    }
    if (unused != NULL) {
        pathfinder_start(&unused->pathfinder, grid, goal);
    }
    return unused;
}
