#include "client/screens/pages/art_gallery.h"

#include "client/platform/graphics/shapes.h"
#include "client/view/entities/effect_instance.h"
#include "client/view/entities/emote.h"
#include "client/view/entities/item_renderer.h"
#include "client/view/entities/tee_renderer.h"
#include "shared/base/limits.h"
#include "shared/base/text.h"

enum { COLUMNS = 8, SECTION_COUNT = 5 };

// In world units.
#define CELL_WIDTH 124.0F
#define CELL_HEIGHT 132.0F
#define HEADING_HEIGHT 40.0F
#define CAPTION_HEIGHT 22.0F
#define GAP 3.0F

#define REPEAT_PERIOD 1.6F // seconds between repeats of whatever plays once
#define CLOCK_WRAP 3600.0  // seconds, which keeps a float precise

// One cell, whose camera looks at the origin.
typedef struct {
    const EntityArt *art;
    Camera camera;
    int32_t index;
    float time, age; // `age` restarts every REPEAT_PERIOD
} Cell;

// Draws the cell's content and returns its caption.
typedef const char *CellDrawer(const Cell *cell);

typedef struct {
    const char *title;
    int32_t count;
    CellDrawer *draw;
} Section;

static const TeeMotion standing = {.grounded = true};

static TeeSkin skin_at(const EntityArt *art, int32_t index) {
    TeeLook look = {0};
    text_copy(look.skin, sizeof look.skin, skin_id(art, index % skin_count(art)));
    return skin_resolve(art, &look, TEAM_NONE);
}

// An animator in `motion`, triggered every REPEAT_PERIOD unless `trigger` is TRIGGER_COUNT.
static TeeAnimator animator_for(const Cell *cell, TeeMotion motion, AnimationTrigger trigger) {
    TeeAnimator animator;
    tee_animator_init(&animator, (uint32_t)cell->index);
    tee_animator_update(&animator, &motion, cell->time - cell->age);
    if (trigger != TRIGGER_COUNT) {
        tee_animator_trigger(&animator, trigger);
    }
    tee_animator_update(&animator, &motion, cell->age);
    return animator;
}

static void draw_tee(const Cell *cell, int32_t skin_index, const TeeAnimator *animator) {
    const TeeSkin skin = skin_at(cell->art, skin_index);
    tee_draw_weapon(cell->art, &cell->camera, &skin, animator);
    tee_draw(cell->art, &cell->camera, &skin, animator);
}

static const char *show_skin(const Cell *cell) {
    TeeMotion motion = standing;
    motion.aim = 0.5F * sinf(cell->time + (float)cell->index);
    const TeeAnimator animator = animator_for(cell, motion, TRIGGER_COUNT);
    draw_tee(cell, cell->index, &animator);
    return skin_title(cell->art, cell->index);
}

static const char *show_clip(const Cell *cell) {
    const Clip clip = (Clip)cell->index;
    TeeMotion motion = standing;
    AnimationTrigger trigger = TRIGGER_COUNT;
    if (clip == CLIP_WALK || clip == CLIP_RUN) {
        motion.velocity.x = clip == CLIP_WALK ? 160 : 400;
    } else if (clip == CLIP_JUMP || clip == CLIP_DOUBLE_JUMP) {
        const float phase = cell->age / REPEAT_PERIOD;
        motion = (TeeMotion){.position = {0, -80 * phase * (1 - phase)},
                             .velocity = {0, lerp(-650, 650, phase)},
                             .air_jump_spent = clip == CLIP_DOUBLE_JUMP};
        trigger = clip == CLIP_JUMP ? TRIGGER_JUMPED : TRIGGER_AIR_JUMPED;
    } else if (clip == CLIP_HOOK) {
        motion = (TeeMotion){.velocity = {500, 0}, .aim = -0.9F, .hooking = true};
        hook_draw(cell->art, &cell->camera, motion.position, (Vec2){42, -52});
    } else if (clip >= CLIP_FIRE_HAMMER) {
        motion.weapon = (Weapon)(WEAPON_HAMMER + (clip - CLIP_FIRE_HAMMER));
        motion.position.x = -24;
        trigger = TRIGGER_FIRED;
    }
    TeeAnimator animator = animator_for(cell, motion, trigger);
    if (clip == CLIP_BLINK) {
        animator.clock = cell->age;
    }
    draw_tee(cell, 0, &animator);
    return clip_name(clip);
}

static const char *show_emote(const Cell *cell) {
    TeeMotion motion = standing;
    motion.position = (Vec2){-22, 10};
    TeeAnimator animator = animator_for(cell, motion, TRIGGER_COUNT);
    tee_animator_show_face(&animator, emote_face(cell->index), 1);
    draw_tee(cell, cell->index, &animator);
    emote_draw_bubble(cell->art, cell->index, camera_world_to_pixel(&cell->camera, (Vec2){20, -8}),
                      50 * camera_scaling_factor(&cell->camera), EMOTE_SECONDS / 2);
    return emote_name(cell->index);
}

// The last fifth of an effect is almost empty, so it starts again before that.
static float replay_age(const Cell *cell, const Effect *effect) {
    return fmodf(cell->time, fmaxf(0.8F * effect->duration, REPEAT_PERIOD / 4));
}

static const char *show_aura(const Cell *cell) {
    const Aura aura = (Aura)(AURA_WINNER + cell->index);
    TeeAnimator animator = animator_for(cell, standing, TRIGGER_COUNT);
    auras_add(&animator.auras, aura);
    tee_animator_play_aura(&animator, aura);
    animator.since_brief = replay_age(cell, effect_of_aura(cell->art, NULL, aura));
    draw_tee(cell, 0, &animator);
    return aura_name(aura);
}

static const char *show_effect(const Cell *cell) {
    const EffectKind kind = (EffectKind)cell->index;
    const Effect *effect = effect_of_kind(cell->art, NULL, kind);
    const bool stream = kind >= EFFECT_SKID && kind <= EFFECT_NINJA_TRAIL;
    const bool loops = stream || kind == EFFECT_JETPACK || kind == EFFECT_LIVE_FREEZE;
    const float zoom = kind <= EFFECT_DEATH ? 0.5F : 0.8F;
    const Vec2 source = {stream ? 40 : 0, cell->camera.centre.y};
    const EffectInstance instance = {
        .effect = effect,
        .transform = transform_scale(camera_transform(&cell->camera, source), zoom, zoom),
        .age = loops ? cell->time : replay_age(cell, effect),
        .loops = loops,
        .angle = stream ? HALF_TURN / 2 : 0,
        .velocity = {stream ? 300 : 0, 0},
        .colour = colour_rgb(0xFF8A35),
        .opacity = 1};
    effect_instance_draw(cell->art, &instance, EFFECT_LAYER_IN_FRONT);
    return effect_name(kind);
}

static void draw_cell(Cell cell, Font *font, Rect area, CellDrawer *draw) {
    Canvas *canvas = entity_art_canvas(cell.art);
    const float scale = area.width / CELL_WIDTH;
    const Rect card = rect_grow(area, -GAP * scale);
    const Rect viewport = {card.x, card.y, card.width, card.height - CAPTION_HEIGHT * scale};
    cell.camera = (Camera){.viewport = viewport, .centre = {0, -16}};
    cell.camera.fov = scale / camera_window_scaling(&cell.camera);
    shape_rounded_rect(canvas, card, 9 * scale, colour_rgb(0x5F86BD));
    canvas_push_clip(canvas, viewport);
    char name[TITLE_SIZE];
    text_copy(name, sizeof name, draw(&cell));
    if (draw != show_skin) {
        text_make_title(name);
    }
    canvas_pop_clip(canvas);
    font_draw(
        font, name,
        (Vec2){rect_centre(card).x, viewport.y + viewport.height + CAPTION_HEIGHT * scale * 0.4F},
        (TextStyle){fmaxf(13 * scale, 9), COLOUR_WHITE, ALIGN_CENTRE, true, card.width});
}

static Section section_at(const EntityArt *art, int32_t index) {
    const Section sections[] = {{"Skins", skin_count(art), show_skin},
                                {"Animations", CLIP_COUNT, show_clip},
                                {"Emotes", EMOTE_COUNT, show_emote},
                                {"Effects on a tee", AURA_COUNT - AURA_WINNER, show_aura},
                                {"Other effects", EFFECT_COUNT, show_effect}};
    _Static_assert(COUNT_OF(sections) == SECTION_COUNT, "every section needs a row");
    return sections[index];
}

float art_gallery_height(const EntityArt *art, float width) {
    float height = 0;
    for (int32_t i = 0; i < SECTION_COUNT; i++) {
        const int32_t rows = (section_at(art, i).count + COLUMNS - 1) / COLUMNS;
        height += HEADING_HEIGHT + (float)rows * CELL_HEIGHT;
    }
    return height * width / COLUMNS / CELL_WIDTH;
}

void art_gallery_draw(const EntityArt *art, Font *font, Rect area, Seconds time, float scroll) {
    const float scale = area.width / COLUMNS / CELL_WIDTH;
    const Vec2 size = {CELL_WIDTH * scale, CELL_HEIGHT * scale};
    Cell cell = {.art = art, .time = (float)fmod(time, CLOCK_WRAP)};
    cell.age = fmodf(cell.time, REPEAT_PERIOD);
    float top = area.y - scroll;
    canvas_push_clip(entity_art_canvas(art), area);
    for (int32_t i = 0; i < SECTION_COUNT; i++) {
        const Section section = section_at(art, i);
        font_draw(font, section.title,
                  (Vec2){area.x + 2 * GAP * scale, top + 0.55F * HEADING_HEIGHT * scale},
                  (TextStyle){.size = 20 * scale, .colour = COLOUR_WHITE, .outline = true});
        top += HEADING_HEIGHT * scale - size.y;
        for (cell.index = 0; cell.index < section.count; cell.index++) {
            const int32_t column = cell.index % COLUMNS;
            top += column == 0 ? size.y : 0;
            if (top + size.y > area.y && top < area.y + area.height) {
                draw_cell(cell, font, (Rect){area.x + (float)column * size.x, top, size.x, size.y},
                          section.draw);
            }
        }
        top += size.y;
    }
    canvas_pop_clip(entity_art_canvas(art));
}
