#include "client/screens/pages/art_gallery.h"

#include "client/platform/graphics/shapes.h"
#include "client/view/entities/effect_instance.h"
#include "client/view/entities/emote.h"
#include "client/view/entities/item_renderer.h"
#include "client/view/entities/tee_renderer.h"
#include "shared/base/text.h"

enum { COLUMNS = 8, SECTION_COUNT = 5 };

// In world units.
#define CELL_WIDTH 124.0F
#define CELL_HEIGHT 132.0F
#define HEADING_HEIGHT 40.0F
#define CAPTION_HEIGHT 22.0F
#define GAP 3.0F

#define BEAT 1.6F         // seconds between repeats of whatever plays once
#define CLOCK_WRAP 3600.0 // seconds, which keeps a float precise

// One cell, whose camera looks at the origin.
typedef struct {
    const EntityArt *entity_art;
    Camera camera;
    int32_t index;
    float time, age; // `age` starts again with each beat
} Booth;

// Draws the exhibit and returns its name.
typedef const char *Exhibit(const Booth *booth);

typedef struct {
    const char *title;
    int32_t count;
    Exhibit *exhibit;
} Section;

static const TeeMotion standing = {.grounded = true};

static TeeSkin skin_at(const EntityArt *entity_art, int32_t index) {
    TeeLook look = {0};
    text_copy(look.skin, sizeof look.skin, skin_name(entity_art, index % skin_count(entity_art)));
    return skin_resolve(entity_art, &look, TEAM_NONE);
}

// Acts out `motion`, with a poke at each beat unless that is POKE_COUNT.
static TeeAnimator act(const Booth *booth, TeeMotion motion, AnimationTrigger trigger) {
    TeeAnimator animator;
    tee_animator_init(&animator, (uint32_t)booth->index);
    tee_animator_update(&animator, &motion, booth->time - booth->age);
    if (trigger != TRIGGER_COUNT) {
        tee_animator_trigger(&animator, trigger);
    }
    tee_animator_update(&animator, &motion, booth->age);
    return animator;
}

static void perform(const Booth *booth, int32_t skin_index, const TeeAnimator *animator) {
    const TeeSkin skin = skin_at(booth->entity_art, skin_index);
    tee_draw_weapon(booth->entity_art, &booth->camera, &skin, animator);
    tee_draw(booth->entity_art, &booth->camera, &skin, animator);
}

static const char *show_skin(const Booth *booth) {
    TeeMotion motion = standing;
    motion.aim = 0.5F * sinf(booth->time + (float)booth->index);
    const TeeAnimator animator = act(booth, motion, TRIGGER_COUNT);
    perform(booth, booth->index, &animator);
    return skin_name(booth->entity_art, booth->index);
}

static const char *show_clip(const Booth *booth) {
    const Clip clip = (Clip)booth->index;
    TeeMotion motion = standing;
    AnimationTrigger trigger = TRIGGER_COUNT;
    if (clip == CLIP_WALK || clip == CLIP_RUN) {
        motion.velocity.x = clip == CLIP_WALK ? 160 : 400;
    } else if (clip == CLIP_JUMP || clip == CLIP_DOUBLE_JUMP) {
        const float phase = booth->age / BEAT;
        motion = (TeeMotion){.position = {0, -80 * phase * (1 - phase)},
                             .velocity = {0, lerp(-650, 650, phase)},
                             .air_jump_spent = clip == CLIP_DOUBLE_JUMP};
        trigger = clip == CLIP_JUMP ? TRIGGER_JUMPED : TRIGGER_AIR_JUMPED;
    } else if (clip == CLIP_HOOK) {
        motion = (TeeMotion){.velocity = {500, 0}, .aim = -0.9F, .hooking = true};
        hook_draw(booth->entity_art, &booth->camera, motion.position, (Vec2){42, -52});
    } else if (clip >= CLIP_FIRE_HAMMER) {
        motion.weapon = (Weapon)(WEAPON_HAMMER + (clip - CLIP_FIRE_HAMMER));
        motion.position.x = -24;
        trigger = TRIGGER_FIRED;
    }
    TeeAnimator animator = act(booth, motion, trigger);
    if (clip == CLIP_BLINK) {
        animator.clock = booth->age;
    }
    perform(booth, 0, &animator);
    return clip_name(clip);
}

static const char *show_emote(const Booth *booth) {
    TeeMotion motion = standing;
    motion.position = (Vec2){-22, 10};
    TeeAnimator animator = act(booth, motion, TRIGGER_COUNT);
    tee_animator_show_face(&animator, emote_face(booth->index), 1);
    perform(booth, booth->index, &animator);
    emote_draw_bubble(booth->entity_art, booth->index,
                      camera_world_to_pixel(&booth->camera, (Vec2){20, -8}),
                      50 * camera_scaling_factor(&booth->camera), EMOTE_SECONDS / 2);
    return emote_name(booth->index);
}

// The last fifth of an effect is all but empty, so it starts again before that.
static float replay_age(const Booth *booth, const Effect *effect) {
    return fmodf(booth->time, fmaxf(0.8F * effect->duration, BEAT / 4));
}

static const char *show_aura(const Booth *booth) {
    const Aura aura = (Aura)(AURA_WINNER + booth->index);
    TeeAnimator animator = act(booth, standing, TRIGGER_COUNT);
    auras_add(&animator.auras, aura);
    tee_animator_play_aura(&animator, aura);
    animator.since_brief = replay_age(booth, effect_of_aura(booth->entity_art, aura));
    perform(booth, 0, &animator);
    return aura_name(aura);
}

static const char *show_effect(const Booth *booth) {
    const EffectKind kind = (EffectKind)booth->index;
    const Effect *effect = effect_of_kind(booth->entity_art, kind);
    const bool stream = kind >= EFFECT_SKID && kind <= EFFECT_NINJA_TRAIL;
    const float zoom = kind <= EFFECT_DEATH ? 0.5F : 0.8F;
    const Vec2 source = {stream ? 40 : 0, booth->camera.centre.y};
    const EffectInstance instance = {
        .effect = effect,
        .transform = transform_scale(camera_transform(&booth->camera, source), zoom, zoom),
        .age = stream ? booth->time : replay_age(booth, effect),
        .loops = stream,
        .angle = stream ? HALF_TURN / 2 : 0,
        .velocity = {stream ? 300 : 0, 0},
        .colour = colour_rgb(0xFF8A35),
        .opacity = 1};
    effect_instance_draw(booth->entity_art, &instance, EFFECT_LAYER_IN_FRONT);
    return effect_name(kind);
}

static void draw_cell(Booth booth, Font *font, Rect cell, Exhibit *exhibit) {
    Canvas *canvas = entity_art_canvas(booth.entity_art);
    const float scale = cell.width / CELL_WIDTH;
    const Rect card = rect_grow(cell, -GAP * scale);
    const Rect stage = {card.x, card.y, card.width, card.height - CAPTION_HEIGHT * scale};
    booth.camera = (Camera){.viewport = stage, .centre = {0, -16}};
    booth.camera.fov = scale / camera_window_scaling(&booth.camera);
    shape_rounded_rect(canvas, card, 9 * scale, colour_rgb(0x5F86BD));
    canvas_push_clip(canvas, stage);
    const char *name = exhibit(&booth);
    canvas_pop_clip(canvas);
    font_draw(font, name,
              (Vec2){rect_centre(card).x, stage.y + stage.height + CAPTION_HEIGHT * scale * 0.4F},
              (TextStyle){fmaxf(13 * scale, 9), COLOUR_WHITE, ALIGN_CENTRE, true, card.width});
}

static Section section_at(const EntityArt *entity_art, int32_t index) {
    const Section sections[] = {{"Skins", skin_count(entity_art), show_skin},
                                {"Animations", CLIP_COUNT, show_clip},
                                {"Emotes", EMOTE_COUNT, show_emote},
                                {"Auras", AURA_COUNT - AURA_WINNER, show_aura},
                                {"Effects", EFFECT_COUNT, show_effect}};
    _Static_assert(COUNT_OF(sections) == SECTION_COUNT, "every section needs a row");
    return sections[index];
}

float art_gallery_height(const EntityArt *entity_art, float width) {
    float height = 0;
    for (int32_t i = 0; i < SECTION_COUNT; i++) {
        const int32_t rows = (section_at(entity_art, i).count + COLUMNS - 1) / COLUMNS;
        height += HEADING_HEIGHT + (float)rows * CELL_HEIGHT;
    }
    return height * width / COLUMNS / CELL_WIDTH;
}

float art_gallery_draw(const EntityArt *entity_art, Font *font, Rect area, Seconds time,
                       float scroll) {
    const float scale = area.width / COLUMNS / CELL_WIDTH;
    const Vec2 size = {CELL_WIDTH * scale, CELL_HEIGHT * scale};
    Booth booth = {.entity_art = entity_art, .time = (float)fmod(time, CLOCK_WRAP)};
    booth.age = fmodf(booth.time, BEAT);
    float top = area.y - scroll;
    canvas_push_clip(entity_art_canvas(entity_art), area);
    for (int32_t i = 0; i < SECTION_COUNT; i++) {
        const Section section = section_at(entity_art, i);
        font_draw(font, section.title,
                  (Vec2){area.x + 2 * GAP * scale, top + 0.55F * HEADING_HEIGHT * scale},
                  (TextStyle){.size = 20 * scale, .colour = COLOUR_WHITE, .outline = true});
        top += HEADING_HEIGHT * scale - size.y;
        for (booth.index = 0; booth.index < section.count; booth.index++) {
            const int32_t column = booth.index % COLUMNS;
            top += column == 0 ? size.y : 0;
            if (top + size.y > area.y && top < area.y + area.height) {
                draw_cell(booth, font, (Rect){area.x + (float)column * size.x, top, size.x, size.y},
                          section.exhibit);
            }
        }
        top += size.y;
    }
    canvas_pop_clip(entity_art_canvas(entity_art));
    return art_gallery_height(entity_art, area.width);
}
