// What it costs to draw the shots of 100 ghosts that fire all the way, beside the ghosts
// themselves. They are spread over a second of brook's run, in view. The times are the processor's.
#include "client/view/world/ghost_views.h"
#include "client/view/world/seat_context.h"
#include "shared/base/system_paths.h"
#include "shared/map/map_load.h"
#include "shared/replay/run/run_file.h"
#include "shared/sim/race.h"
#include "tests/bench/ghost_crowd.h"
#include "tests/unit/client/test_display.h"

#include <stdio.h>
#include <time.h>

enum { FRAMES = 120, WARM_UP = 10 };

// Reading the picture back makes the renderer finish.
static Seconds time_drawing(Display *display, const GhostViews *views, const RenderAssets *art,
                            const Camera *camera) {
    const clock_t before = clock();
    ghost_views_draw(views, art, camera);
    Image image = test_display_capture(display);
    image_release(&image);
    return (Seconds)(clock() - before) / CLOCKS_PER_SEC;
}

int main(void) {
    Error error;
    char path[PATH_SIZE];
    path_of_shipped(path, "maps/brook.run");
    Run *run = run_load(path, &error);
    Map *map = map_load_shipped("brook", &error);
    Display *display = test_display_open(1280, 720);
    Canvas *canvas = display_canvas(display);
    const RenderAssets art = {canvas, font_create(canvas, &error),
                              entity_art_create(canvas, NULL, &error)};
    require(run != NULL && map != NULL && art.font != NULL && art.entity_art != NULL);
    run_add_firing(run, map);
    GhostSet ghosts = ghost_crowd(run, map);
    GhostViews views = {0};
    Seconds with_shots = 0;
    Seconds without = 0;
    int32_t shots = 0;
    for (int32_t frame = -WARM_UP; frame < FRAMES; frame++) {
        for (int32_t i = 0; i < MOST_GHOSTS; i++) {
            int32_t budget = INT32_MAX;
            const int32_t step = 5 * (frame + WARM_UP) + i * STEPS_PER_SECOND / MOST_GHOSTS;
            ghost_seek(&ghosts.slots.items[i].ghost, steps_to_ns(step), &budget);
        }
        const GhostTee *middle = ghosts.slots.items[MOST_GHOSTS / 2].ghost.tees.items;
        const Camera camera = {display_area(display), vec2_of(middle->position), 1.35F};
        ghost_views_update(&views, &ghosts, art.entity_art, 0.1F);
        entity_art_update(art.entity_art, camera_scaling_factor(&camera));
        shots += (frame >= 0) * views.shots.projectiles.count;
        with_shots += (frame >= 0) * time_drawing(display, &views, &art, &camera);
        ghost_shot_views_clear(&views.shots);
        without += (frame >= 0) * time_drawing(display, &views, &art, &camera);
    }
    printf(
        "%d ghosts at 1280 x 720 without a GPU: %.1f ms a frame, and %.1f ms with their %d shots\n",
        MOST_GHOSTS, 1000 * without / FRAMES, 1000 * with_shots / FRAMES, shots / FRAMES);
    ghost_views_release(&views);
    ghost_set_release(&ghosts);
    entity_art_destroy(art.entity_art);
    font_destroy(art.font);
    display_destroy(display);
    map_destroy(map);
    run_destroy(run);
    return EXIT_DONE;
}
