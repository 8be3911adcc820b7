#include "client/view/world/ghost_views.h"

#include "client/ui/ui_painter.h"
#include "client/view/world/name_plates.h"
#include "shared/base/text.h"
#include "shared/sim/race.h"

#define OPACITY 0.6F
#define CROWD_OPACITY 0.3F
#define FADE_SECONDS 0.25F // at the end of a run
#define LABEL_HEIGHT 46.0F

enum { MOST_LABELLED = 6 };

// They come in the same order each frame, so the search starts after the last that was found.
static GhostViewSlot *find_slot(GhostViews *ghost_views, RunId run, PlayerId id, int32_t *cursor) {
    for (int32_t i = 0; i < ghost_views->slots.count; i++) {
        GhostViewSlot *found = &ghost_views->slots.items[(*cursor)++ % ghost_views->slots.count];
        if (found->ghost_view.tee.id == id && run_ids_equal(found->run, run)) {
            return found;
        }
    }
    return NULL;
}

// A run stores only its runner's skin, so each team-mate's is picked by their id.
static GhostViewSlot *add_slot(GhostViews *ghost_views, const Run *run, PlayerId id,
                               const EntityArt *entity_art) {
    Profile other = {0};
    text_append(other.name, sizeof other.name, "%d", id);
    GhostViewSlot *slot = LIST_ADD(ghost_views->slots);
    *slot = (GhostViewSlot){run->id, .ghost_view = ghost_view_make(
                                         entity_art, id == run->runner ? &run->profile : &other,
                                         run->id.bytes[0] + (uint32_t)id)};
    return slot;
}

static void write_label(GhostViewSlot *slot, const GhostSlot *ghost_slot) {
    const Run *run = ghost_slot->ghost.run;
    char *label = slot->label;
    const size_t size = sizeof slot->label;
    slot->colour = ghost_slot->role <= GHOST_RECORD ? COLOUR_GOLD : COLOUR_WHITE;
    if (ghost_slot->role == GHOST_MEDAL) {
        text_append(label, size, "%s %s", medal_title(ghost_slot->medal),
                    lap_time_text(medals_of_author(run).times_ns[ghost_slot->medal]).text);
        return;
    }
    if (ghost_slot->role == GHOST_BEST || ghost_slot->role == GHOST_AUTHOR) {
        text_append(label, size, ghost_slot->role == GHOST_BEST ? "Your best" : "Author");
    } else {
        text_append(label, size, "%s%s%s", ghost_slot->role == GHOST_RECORD ? "Record · " : "",
                    run->profile.name, run->edited ? " (edited)" : "");
    }
    if (run_is_finished(run)) {
        text_append(label, size, " %s", lap_time_text(run_time_ns(run)).text);
    }
    if (ghost_slot->ghost.is_old) {
        text_append(label, size, " (old map)");
    }
}

static void drop_unseen(GhostViews *ghost_views) {
    int32_t kept = 0;
    for (int32_t i = 0; i < ghost_views->slots.count; i++) {
        if (ghost_views->slots.items[i].seen) {
            ghost_views->slots.items[i].seen = false;
            ghost_views->slots.items[kept++] = ghost_views->slots.items[i];
        }
    }
    ghost_views->slots.count = kept;
}

void ghost_views_update(GhostViews *ghost_views, const GhostSet *ghosts,
                        const EntityArt *entity_art, float dt) {
    int32_t cursor = 0;
    ghost_shot_views_clear(&ghost_views->shots);
    ghost_views->time = ghosts != NULL ? (Seconds)ghosts->time_ns / 1e9 : 0;
    for (int32_t i = 0; ghosts != NULL && i < ghosts->slots.count; i++) {
        const GhostSlot *ghost_slot = &ghosts->slots.items[i];
        const Run *run = ghost_slot->ghost.run;
        const bool labelled =
            ghosts->slots.count <= MOST_LABELLED || ghost_slot->role <= GHOST_AUTHOR;
        for (int32_t j = 0; j < ghost_slot->ghost.tees.count; j++) {
            const GhostTee *tee = &ghost_slot->ghost.tees.items[j];
            GhostViewSlot *slot = find_slot(ghost_views, run->id, tee->id, &cursor);
            slot = slot != NULL ? slot : add_slot(ghost_views, run, tee->id, entity_art);
            ghost_view_update(&slot->ghost_view, tee, dt);
            const int64_t left_ns = steps_to_ns(run->steps) - run->start_ns -
                                    ghost_slot_time_ns(ghost_slot, ghosts->time_ns);
            slot->opacity = (labelled ? OPACITY : CROWD_OPACITY) *
                            saturate((float)left_ns / 1e9F / FADE_SECONDS);
            slot->seen = true;
            slot->label[0] = '\0';
            if (j == 0) {
                ghost_shot_views_add(&ghost_views->shots, &ghost_slot->ghost.shots, slot->opacity);
            }
            if (labelled && j == 0) {
                write_label(slot, ghost_slot);
            }
        }
    }
    drop_unseen(ghost_views);
}

void ghost_views_release(GhostViews *ghost_views) {
    free(ghost_views->slots.items);
    ghost_shot_views_release(&ghost_views->shots);
}

static void draw_labels(const GhostViews *ghost_views, const RenderAssets *art,
                        const Camera *camera) {
    const float size = fmaxf(19 * camera_window_scaling(camera), 10);
    Rect placed[MOST_LABELLED];
    int32_t count = 0;
    for (int32_t i = 0; i < ghost_views->slots.count && count < MOST_LABELLED; i++) {
        const GhostViewSlot *slot = &ghost_views->slots.items[i];
        if (slot->label[0] == '\0') {
            continue;
        }
        const Vec2 above =
            vec2_add(vec2_of(slot->ghost_view.tee.position), (Vec2){0, -LABEL_HEIGHT});
        const TextStyle style = {size, colour_fade(slot->colour, slot->opacity / OPACITY),
                                 ALIGN_CENTRE, .outline = true, .max_width = 16 * size};
        Rect box = rect_around(camera_world_to_pixel(camera, above),
                               font_measure(art->font, slot->label, style), 1.15F * size);
        if (name_plates_avoid_overlap(&box, placed, count)) {
            placed[count++] = box;
            font_draw(art->font, slot->label, rect_centre(box), style);
        }
    }
}

void ghost_views_draw(const GhostViews *ghost_views, const RenderAssets *art,
                      const Camera *camera) {
    for (int32_t i = ghost_views->slots.count - 1; i >= 0; i--) {
        const GhostViewSlot *slot = &ghost_views->slots.items[i];
        ghost_view_draw(&slot->ghost_view, art, camera, slot->opacity);
    }
    ghost_shot_views_draw(&ghost_views->shots, art, camera, ghost_views->time);
    draw_labels(ghost_views, art, camera);
}
