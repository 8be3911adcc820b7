#include "client/view/entities/tee_renderer.h"

#include "client/view/entities/aura_style.h"
#include "client/view/entities/tee_rig.h"
#include "shared/base/hash.h"

#define BODY_WIDTH 41.0F
#define TEE_RADIUS 160.0F // with the widest aura and its trail

#define DEBRIS_LIFE 1.1F
#define DEBRIS_GRAVITY 1250.0F

// The first three make up the shape that a rim follows.
enum { EARS, BODY, HAT, BACK_FOOT, FRONT_FOOT, LAYER_COUNT };

typedef struct {
    Sprite sprite;
    Transform transform;
    Colour colour;
} Layer;

static Layer part_layer(const EntityArt *art, const TeeSkin *skin, SkinPart part,
                        Transform transform) {
    return (Layer){skin_of_part(art, skin, part)->parts[part], transform, skin->colours[part]};
}

static void draw_silhouettes(const EntityArt *art, const Layer *layers, int32_t count,
                             Colour colour) {
    for (int32_t i = 0; i < count; i++) {
        sprite_draw_silhouette(art->sprites, layers[i].sprite, layers[i].transform, colour);
    }
}

static void draw_fill(const EntityArt *art, Layer layer) {
    sprite_draw(art->sprites, layer.sprite, layer.transform, layer.colour);
}

static void draw_outlined(const EntityArt *art, Layer layer) {
    sprite_draw_outlined(art->sprites, layer.sprite, layer.transform, layer.colour);
}

static void draw_face(const EntityArt *art, const TeeSkin *skin, Face face, Transform snout,
                      Transform eyes, float opacity) {
    const LoadedSkin *loaded_skin = skin_of_part(art, skin, PART_EYES);
    sprite_draw(art->sprites, loaded_skin->snout, snout, colour_fade(COLOUR_WHITE, opacity));
    sprite_draw(art->sprites, loaded_skin->faces[face], eyes,
                colour_fade(skin->colours[PART_EYES], opacity));
}

// Tells the teams apart without colour.
static void draw_team_mark(const EntityArt *art, Team team, Transform body, float opacity) {
    if (team == TEAM_RED || team == TEAM_BLUE) {
        entity_sprite_draw(art, team == TEAM_RED ? SPRITE_RED_MARK : SPRITE_BLUE_MARK,
                           transform_translate(body, (Vec2){-11, 0}),
                           colour_fade(COLOUR_WHITE, opacity));
    }
}

// A team's colour must still show through.
static Colour tinted(Colour colour, const AuraStyle *style, Team team) {
    const Colour tint = colour_fade(style->part_tint, team == TEAM_NONE ? 1 : 0.35F);
    return colour_fade(colour_over(tint, colour), style->opacity);
}

static void list_layers(const EntityArt *art, const TeeSkin *skin, const TeeAnimator *animator,
                        const TeeRig *rig, Layer layers[LAYER_COUNT]) {
    layers[EARS] = part_layer(art, skin, PART_EARS, rig->ears);
    layers[BODY] = part_layer(art, skin, PART_BODY, rig->body);
    layers[HAT] = animator->motion.weapon == WEAPON_NINJA || animator->auras.state == AURA_NINJA
                      ? (Layer){art->fixed_sprites[SPRITE_HEADBAND], rig->body, COLOUR_WHITE}
                      : part_layer(art, skin, PART_DECORATION, rig->body);
    layers[BACK_FOOT] = part_layer(art, skin, PART_FEET, rig->back_foot);
    layers[FRONT_FOOT] = part_layer(art, skin, PART_FEET, rig->front_foot);
    const float spent = animator->motion.air_jump_spent ? 0.5F : 0;
    layers[BACK_FOOT].colour = colour_mix(layers[BACK_FOOT].colour, COLOUR_OUTLINE, spent + 0.12F);
    layers[FRONT_FOOT].colour = colour_mix(layers[FRONT_FOOT].colour, COLOUR_OUTLINE, spent);
}

// A rim is a larger copy of the tee's shape, which would show through a faded one.
static void draw_rims(const EntityArt *art, const AuraStyle *style,
                      const Layer layers[LAYER_COUNT]) {
    for (int32_t i = 0; i < style->count && style->opacity == 1; i++) {
        const EffectInstance *instance = &style->effects[i];
        const EnvelopeKey rim =
            tint_animation_at(&instance->effect->rim, instance->age, instance->loops);
        for (int32_t layer = EARS; layer <= HAT; layer++) {
            sprite_draw_silhouette(art->sprites, layers[layer].sprite,
                                   transform_scale(layers[layer].transform, rim.scale, rim.scale),
                                   rim.colour);
        }
    }
}

static void draw_with_edge(const EntityArt *art, Layer layer, Colour edge) {
    draw_silhouettes(art, &layer, 1, edge);
    draw_fill(art, layer);
}

static void draw_at(const EntityArt *art, const TeeSkin *skin, const TeeAnimator *animator,
                    Transform centre) {
    const AuraStyle style = aura_style_of(art, animator);
    const TeeRig rig = tee_rig_pose(art, skin, animator, centre);
    Layer layers[LAYER_COUNT];
    list_layers(art, skin, animator, &rig, layers);
    for (int32_t i = 0; i < LAYER_COUNT; i++) {
        layers[i].colour = tinted(layers[i].colour, &style, skin->team);
    }
    Layer marking = part_layer(art, skin, PART_MARKING, rig.body);
    marking.colour = tinted(marking.colour, &style, skin->team);
    // A dark outline would show through a faded body, and darken it.
    const Colour edge =
        style.opacity < 1 ? colour_fade(COLOUR_WHITE, style.opacity * 0.6F) : COLOUR_OUTLINE;
    const Face face =
        style.face != FACE_NORMAL && animator->face_seconds_left <= 0 ? style.face : rig.face;
    const Transform middle = {rig.body.origin, centre.right, centre.down};

    aura_style_draw(art, &style, middle, skin->colours[PART_BODY], EFFECT_LAYER_BEHIND);
    draw_rims(art, &style, layers);
    // The ears' and the body's outlines go first, so that they merge into one shape.
    draw_silhouettes(art, &layers[EARS], 2, edge);
    draw_fill(art, layers[EARS]);
    draw_fill(art, layers[BODY]);
    draw_fill(art, marking);
    draw_team_mark(art, skin->team, rig.body, style.detail_opacity);
    draw_with_edge(art, layers[HAT], edge);
    draw_with_edge(art, layers[BACK_FOOT], edge);
    draw_face(art, skin, face, rig.snout, rig.eyes, style.detail_opacity);
    draw_with_edge(art, layers[FRONT_FOOT], edge);
    draw_silhouettes(art, layers, LAYER_COUNT, style.overlay);
    aura_style_draw(art, &style, middle, skin->colours[PART_BODY], EFFECT_LAYER_IN_FRONT);
}

float tee_visibility(const EntityArt *art, const TeeAnimator *animator) {
    return aura_style_of(art, animator).detail_opacity;
}

void tee_draw(const EntityArt *art, const Camera *camera, const TeeSkin *skin,
              const TeeAnimator *animator) {
    if (is_on_screen(camera, animator->motion.position, TEE_RADIUS)) {
        draw_at(art, skin, animator, camera_transform(camera, animator->motion.position));
    }
}

void tee_draw_ghost(const EntityArt *art, const Camera *camera, const TeeSkin *skin,
                    const TeeAnimator *animator) {
    TeeAnimator ghost = *animator;
    ghost.auras.state = AURA_TRANSPARENT;
    tee_draw(art, camera, skin, &ghost);
}

void tee_draw_portrait(const EntityArt *art, const TeeSkin *skin, Face face, Vec2 centre,
                       float size) {
    TeeAnimator animator;
    tee_animator_init(&animator, 0);
    tee_animator_show_face(&animator, face, 1);
    draw_at(art, skin, &animator,
            transform_translate(transform_at(centre, size / BODY_WIDTH), (Vec2){0, 5}));
}

// The current transform of the next piece of debris.
static Transform next_debris_transform(const Camera *camera, const TeeDebris *debris,
                                       Random *random, float speed) {
    const float age = debris->age;
    const Vec2 away = vec2_from_angle((float)random_real(random, -165, -15) * DEGREE);
    const Vec2 velocity = vec2_add_scaled(vec2_scale(debris->velocity, 0.35F), away,
                                          speed * (float)random_real(random, 0.7, 1.2));
    Vec2 position = vec2_add_scaled(debris->position, velocity, age);
    position.y += DEBRIS_GRAVITY * age * age / 2;
    const float size = saturate((DEBRIS_LIFE - age) / 0.35F);
    const float angle = (float)random_real(random, -11, 11) * age;
    return transform_scale(transform_rotate(camera_transform(camera, position), angle), size, size);
}

void tee_draw_debris(const EntityArt *art, const Camera *camera, const TeeSkin *skin,
                     const TeeDebris *debris) {
    static const SkinPart small_parts[] = {PART_DECORATION, PART_FEET, PART_FEET, PART_HANDS,
                                           PART_HANDS};
    if (debris->age < 0 || debris->age >= DEBRIS_LIFE) {
        return;
    }
    Random random = {.seed = debris->seed};
    const float head_scale = lerp(0.65F, 1, expf(-12 * debris->age));
    const Transform head = transform_scale(next_debris_transform(camera, debris, &random, 380),
                                           head_scale, head_scale);
    const Layer layers[] = {part_layer(art, skin, PART_EARS, head),
                            part_layer(art, skin, PART_BODY, head)};
    draw_silhouettes(art, layers, COUNT_OF(layers), COLOUR_OUTLINE);
    draw_fill(art, layers[0]);
    draw_fill(art, layers[1]);
    draw_face(art, skin, FACE_PAIN, head, head, 1);
    for (int32_t i = 0; i < COUNT_OF(small_parts); i++) {
        draw_outlined(art, part_layer(art, skin, small_parts[i],
                                      next_debris_transform(camera, debris, &random, 520)));
    }
}
