#include "view/haunt.h"

#include "base/text.h"
#include "sim/race.h"
#include "view/hud/pen.h"
#include "view/tags.h"

#define OPACITY 0.6F
#define CROWD_OPACITY 0.3F
#define FADE_SECONDS 0.25F // at the end of a run
#define LABEL_HEIGHT 46.0F

enum { MOST_LABELLED = 6 };

// They come in the same order each frame, so the search starts after the last that was found.
static Apparition *find(Haunt *haunt, RunId run, PlayerId id, int32_t *cursor) {
    for (int32_t i = 0; i < haunt->apparitions.count; i++) {
        Apparition *found = &haunt->apparitions.items[(*cursor)++ % haunt->apparitions.count];
        if (found->phantom.tee.id == id && run_ids_equal(found->run, run)) {
            return found;
        }
    }
    return NULL;
}

// A run keeps only its runner's look, so the others get one by lot.
static Apparition *admit(Haunt *haunt, const Run *run, PlayerId id, const Figures *figures) {
    Profile other = {0};
    text_append(other.name, sizeof other.name, "%d", id);
    Apparition *apparition = LIST_ADD(haunt->apparitions);
    *apparition = (Apparition){
        run->id, .phantom = phantom_of(figures, id == run->runner ? &run->profile : &other,
                                       run->id.bytes[0] + (uint32_t)id)};
    return apparition;
}

static void write_label(Apparition *apparition, const Rival *rival) {
    const Run *run = rival->ghost.run;
    char *label = apparition->label;
    const size_t size = sizeof apparition->label;
    if (rival->role == GHOST_BEST || rival->role == GHOST_AUTHOR) {
        text_append(label, size, rival->role == GHOST_BEST ? "Your best" : "Author");
    } else {
        text_append(label, size, "%s%s%s", rival->role == GHOST_RECORD ? "Record · " : "",
                    run->profile.name, run->edited ? " (edited)" : "");
    }
    if (run_is_finished(run)) {
        text_append(label, size, " %s", lap_time_text(run_time_ns(run)).text);
    }
    apparition->colour = rival->role <= GHOST_RECORD ? COLOUR_GOLD : COLOUR_WHITE;
}

static void drop_unseen(Haunt *haunt) {
    int32_t kept = 0;
    for (int32_t i = 0; i < haunt->apparitions.count; i++) {
        if (haunt->apparitions.items[i].seen) {
            haunt->apparitions.items[i].seen = false;
            haunt->apparitions.items[kept++] = haunt->apparitions.items[i];
        }
    }
    haunt->apparitions.count = kept;
}

void haunt_update(Haunt *haunt, const Troupe *troupe, const Figures *figures, float dt) {
    int32_t cursor = 0;
    for (int32_t i = 0; troupe != NULL && i < troupe->rivals.count; i++) {
        const Rival *rival = &troupe->rivals.items[i];
        const Run *run = rival->ghost.run;
        const bool stands_out =
            troupe->rivals.count <= MOST_LABELLED || rival->role <= GHOST_AUTHOR;
        for (int32_t j = 0; j < rival->ghost.tees.count; j++) {
            const GhostTee *tee = &rival->ghost.tees.items[j];
            Apparition *apparition = find(haunt, run->id, tee->id, &cursor);
            apparition = apparition != NULL ? apparition : admit(haunt, run, tee->id, figures);
            phantom_update(&apparition->phantom, tee, dt);
            const int64_t left_ns = ns_of_steps(run->steps) - run->start_ns - troupe->time_ns;
            apparition->opacity = (stands_out ? OPACITY : CROWD_OPACITY) *
                                  saturate((float)left_ns / 1e9F / FADE_SECONDS);
            apparition->seen = true;
            apparition->label[0] = '\0';
            if (stands_out && j == 0) {
                write_label(apparition, rival);
            }
        }
    }
    drop_unseen(haunt);
}

void haunt_release(Haunt *haunt) {
    free(haunt->apparitions.items);
}

static void draw_labels(const Haunt *haunt, const Art *art, const Camera *camera) {
    const float size = fmaxf(19 * camera_window_scaling(camera), 10);
    Rect placed[MOST_LABELLED];
    int32_t count = 0;
    for (int32_t i = 0; i < haunt->apparitions.count && count < MOST_LABELLED; i++) {
        const Apparition *apparition = &haunt->apparitions.items[i];
        if (apparition->label[0] == '\0') {
            continue;
        }
        const Vec2 above =
            vec2_add(vec2_of(apparition->phantom.tee.position), (Vec2){0, -LABEL_HEIGHT});
        const TextStyle style = {size,
                                 colour_fade(apparition->colour, apparition->opacity / OPACITY),
                                 ALIGN_CENTRE, .outline = true, .max_width = 16 * size};
        Rect box = rect_around(camera_world_to_pixel(camera, above),
                               font_measure(art->font, apparition->label, style), 1.15F * size);
        if (tags_find_room(&box, placed, count)) {
            placed[count++] = box;
            font_draw(art->font, apparition->label, rect_centre(box), style);
        }
    }
}

void haunt_draw(const Haunt *haunt, const Art *art, const Camera *camera) {
    for (int32_t i = haunt->apparitions.count - 1; i >= 0; i--) {
        const Apparition *apparition = &haunt->apparitions.items[i];
        phantom_draw(&apparition->phantom, art, camera, apparition->opacity);
    }
    draw_labels(haunt, art, camera);
}
