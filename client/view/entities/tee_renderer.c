#include "client/view/entities/tee_renderer.h"

#include "client/view/entities/aura_style.h"
#include "client/view/entities/part_layer.h"
#include "client/view/entities/team_mark.h"
#include "client/view/entities/tee_rig.h"
#include "client/view/entities/tee_rim.h"
#include "shared/base/hash.h"

#define BODY_WIDTH 41.0F
#define TEE_RADIUS 160.0F // with the widest aura and its trail

#define DEBRIS_LIFE 1.1F
#define DEBRIS_GRAVITY 1250.0F

// An aura's rim follows the first three, and a player's all but the marking.
enum { EARS, BODY, HAT, BACK_FOOT, FRONT_FOOT, MARKING, LAYER_COUNT };

static void draw_face(const EntityArt *art, const TeeSkin *skin, Face face, Transform snout,
                      Transform eyes, float opacity) {
    PartLayer layer = face_layer(art, skin, face, eyes);
    sprite_draw(art->sprites, layer.snout, snout, colour_fade(COLOUR_WHITE, opacity));
    layer.colour = colour_fade(layer.colour, opacity);
    part_layer_draw_fill(art, &layer);
}

static void list_layers(const EntityArt *art, const TeeSkin *skin, const TeeAnimator *animator,
                        const TeeRig *rig, PartLayer layers[LAYER_COUNT]) {
    layers[EARS] = part_layer(art, skin, PART_EARS, rig->ears);
    layers[BODY] = part_layer(art, skin, PART_BODY, rig->body);
    layers[MARKING] = part_layer(art, skin, PART_MARKING, rig->body);
    layers[HAT] = animator->motion.weapon == WEAPON_NINJA || animator->auras.state == AURA_NINJA
                      ? (PartLayer){.picture.fill = art->fixed_sprites[SPRITE_HEADBAND],
                                    .transform = rig->body,
                                    .colour = COLOUR_WHITE}
                      : part_layer(art, skin, PART_DECORATION, rig->body);
    // A classic tee's leading foot is the nearer one.
    const bool is_classic = layers[BODY].format != SKIN_FORMAT_FOLDER;
    layers[is_classic ? FRONT_FOOT : BACK_FOOT] = part_layer(art, skin, PART_FEET, rig->back_foot);
    layers[is_classic ? BACK_FOOT : FRONT_FOOT] = part_layer(art, skin, PART_FEET, rig->front_foot);
    const float spent = animator->motion.air_jump_spent ? 0.5F : 0;
    part_layer_darken(&layers[BACK_FOOT], spent + (is_classic ? 0 : 0.12F));
    part_layer_darken(&layers[FRONT_FOOT], spent);
}

// A rim is a larger copy of the tee's shape, which would show through a faded one.
static void draw_aura_rims(const EntityArt *art, const AuraStyle *style,
                           const PartLayer layers[LAYER_COUNT], Team team, bool is_player) {
    for (int32_t i = 0; i < style->count && style->opacity == 1; i++) {
        const EffectInstance *instance = &style->effects[i];
        const EnvelopeKey rim =
            tint_animation_at(&instance->effect->rim, instance->age, instance->loops);
        for (int32_t index = EARS; index <= HAT; index++) {
            PartLayer layer = layers[index];
            layer.transform = transform_scale(layer.transform, rim.scale, rim.scale);
            if (is_player) {
                tee_rim_draw_aura(art, team, &layer, rim.colour);
            } else {
                part_layer_draw_silhouette(art, &layer, rim.colour);
            }
        }
    }
}

static void draw_with_edge(const EntityArt *art, const PartLayer *layer, Colour edge) {
    part_layer_draw_outline(art, layer, edge);
    part_layer_draw_fill(art, layer);
}

static void draw_body(const EntityArt *art, const PartLayer layers[LAYER_COUNT]) {
    part_layer_draw_fill(art, &layers[EARS]);
    part_layer_draw_fill(art, &layers[BODY]);
    part_layer_draw_fill(art, &layers[MARKING]);
    part_layer_draw_shading(art, &layers[BODY]);
}

// A player has a rim and a weapon too.
static void draw_at(const EntityArt *art, const TeeSkin *skin, const TeeAnimator *animator,
                    Transform centre, bool is_player) {
    const AuraStyle style = aura_style_of(art, skin, animator);
    const TeeRig rig = tee_rig_pose(art, skin, animator, centre);
    PartLayer layers[LAYER_COUNT];
    list_layers(art, skin, animator, &rig, layers);
    // A team's colour must still show through.
    const Colour tint = colour_fade(style.part_tint, skin->team == TEAM_NONE ? 1 : 0.35F);
    for (int32_t i = 0; i < LAYER_COUNT; i++) {
        part_layer_tint(&layers[i], tint, style.opacity);
    }
    // A dark outline would show through a faded body, and darken it.
    const Colour edge =
        style.opacity < 1 ? colour_fade(COLOUR_WHITE, style.opacity * 0.6F) : COLOUR_OUTLINE;
    const Face face =
        style.face != FACE_NORMAL && animator->face_seconds_left <= 0 ? style.face : rig.face;
    const Transform middle = {rig.body.origin, centre.right, centre.down};
    const Colour colour = skin_main_colour(art, skin, PART_BODY);
    const bool is_classic = layers[BODY].format != SKIN_FORMAT_FOLDER;

    aura_style_draw(art, &style, middle, colour, EFFECT_LAYER_BEHIND);
    draw_aura_rims(art, &style, layers, skin->team, is_player);
    const bool has_rim = is_player && style.opacity == 1;
    if (has_rim) {
        tee_rim_draw(art, skin->team, rig.body, layers, MARKING);
    }
    if (is_player) {
        tee_draw_weapon_at(art, skin, animator, centre);
    }
    // The outlines go first, so that they merge into one shape. A plain rim has covered our own.
    if (!has_rim || skin->team != TEAM_NONE || is_classic) {
        part_layer_draw_outline(art, &layers[EARS], edge);
        part_layer_draw_outline(art, &layers[BODY], edge);
    }
    // Classic feet have a border of their own, and need the outline only behind the body.
    const bool front_merges = layers[FRONT_FOOT].format != SKIN_FORMAT_FOLDER;
    if (front_merges) {
        part_layer_draw_outline(art, &layers[FRONT_FOOT], edge);
    }
    if (is_classic) {
        draw_with_edge(art, &layers[BACK_FOOT], edge);
    }
    draw_body(art, layers);
    team_mark_draw(art, skin->team, transform_translate(rig.body, (Vec2){-11, 0}),
                   colour_fade(COLOUR_WHITE, style.detail_opacity));
    draw_with_edge(art, &layers[HAT], edge);
    if (!is_classic) {
        draw_with_edge(art, &layers[BACK_FOOT], edge);
    }
    draw_face(art, skin, face, rig.snout, rig.eyes, style.detail_opacity);
    if (!front_merges) {
        part_layer_draw_outline(art, &layers[FRONT_FOOT], edge);
    }
    part_layer_draw_fill(art, &layers[FRONT_FOOT]);
    for (int32_t i = EARS; i <= FRONT_FOOT; i++) {
        part_layer_draw_silhouette(art, &layers[i], style.overlay);
    }
    aura_style_draw(art, &style, middle, colour, EFFECT_LAYER_IN_FRONT);
}

float tee_visibility(const EntityArt *art, const TeeSkin *skin, const TeeAnimator *animator) {
    return aura_style_of(art, skin, animator).detail_opacity;
}

void tee_draw(const EntityArt *art, const Camera *camera, const TeeSkin *skin,
              const TeeAnimator *animator) {
    if (is_on_screen(camera, animator->motion.position, TEE_RADIUS)) {
        draw_at(art, skin, animator, camera_transform(camera, animator->motion.position), false);
    }
}

void tee_draw_player(const EntityArt *art, const Camera *camera, const TeeSkin *skin,
                     const TeeAnimator *animator) {
    if (is_on_screen(camera, animator->motion.position, TEE_RADIUS)) {
        draw_at(art, skin, animator, camera_transform(camera, animator->motion.position), true);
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
            transform_translate(transform_at(centre, size / BODY_WIDTH), (Vec2){0, 5}), false);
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
    PartLayer layers[LAYER_COUNT] = {[EARS] = part_layer(art, skin, PART_EARS, head),
                                     [BODY] = part_layer(art, skin, PART_BODY, head)};
    // A 0.7 skin is hard to tell from others without its marking.
    if (layers[BODY].format == SKIN_FORMAT_07) {
        layers[MARKING] = part_layer(art, skin, PART_MARKING, head);
    }
    part_layer_draw_outline(art, &layers[EARS], COLOUR_OUTLINE);
    part_layer_draw_outline(art, &layers[BODY], COLOUR_OUTLINE);
    draw_body(art, layers);
    draw_face(art, skin, FACE_PAIN, head, head, 1);
    for (int32_t i = 0; i < COUNT_OF(small_parts); i++) {
        const PartLayer layer = part_layer(art, skin, small_parts[i],
                                           next_debris_transform(camera, debris, &random, 520));
        part_layer_draw(art, &layer);
    }
}
