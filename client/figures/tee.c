#include "figures/tee.h"

#include "figures/guise.h"
#include "figures/rig.h"

#define BODY_WIDTH 41.0F
#define TEE_RADIUS 160.0F // with the widest aura and its trail

#define DEBRIS_LIFE 1.1F
#define DEBRIS_GRAVITY 1250.0F

// The first three make the tee's bulk.
enum { EARS, BODY, HAT, BACK_FOOT, FRONT_FOOT, LAYER_COUNT };

typedef struct {
    Sprite sprite;
    Transform transform;
    Colour colour;
} Layer;

static Layer part_layer(const Figures *figures, const TeeSkin *skin, SkinPart part,
                        Transform transform) {
    return (Layer){outfit_for(figures, skin, part)->parts[part], transform, skin->colours[part]};
}

static void draw_silhouettes(Figures *figures, const Layer *layers, int32_t count, Colour colour) {
    for (int32_t i = 0; i < count; i++) {
        sprite_draw_silhouette(figures->sprites, layers[i].sprite, layers[i].transform, colour);
    }
}

static void draw_fill(Figures *figures, Layer layer) {
    sprite_draw(figures->sprites, layer.sprite, layer.transform, layer.colour);
}

static void draw_outlined(Figures *figures, Layer layer) {
    sprite_draw_outlined(figures->sprites, layer.sprite, layer.transform, layer.colour);
}

static void draw_face(Figures *figures, const TeeSkin *skin, Face face, Transform snout,
                      Transform eyes, float opacity) {
    const Outfit *outfit = outfit_for(figures, skin, PART_EYES);
    sprite_draw(figures->sprites, outfit->snout, snout, colour_fade(COLOUR_WHITE, opacity));
    sprite_draw(figures->sprites, outfit->faces[face], eyes,
                colour_fade(skin->colours[PART_EYES], opacity));
}

// Tells the teams apart without colour.
static void draw_team_mark(Figures *figures, Team team, Transform body, float opacity) {
    if (team == TEAM_RED || team == TEAM_BLUE) {
        draw_art(figures, team == TEAM_RED ? ART_RED_MARK : ART_BLUE_MARK,
                 transform_move(body, (Vec2){-11, 0}), colour_fade(COLOUR_WHITE, opacity));
    }
}

// A team's colour must still show through.
static Colour dyed(Colour colour, const Guise *guise, Team team) {
    const Colour dye = colour_fade(guise->dye, team == TEAM_NONE ? 1 : 0.35F);
    return colour_fade(colour_over(dye, colour), guise->opacity);
}

static void list_layers(const Figures *figures, const TeeSkin *skin, const TeeAnimator *animator,
                        const Rig *rig, Layer layers[LAYER_COUNT]) {
    layers[EARS] = part_layer(figures, skin, PART_EARS, rig->ears);
    layers[BODY] = part_layer(figures, skin, PART_BODY, rig->body);
    layers[HAT] = animator->motion.weapon == WEAPON_NINJA || animator->auras.state == AURA_NINJA
                      ? (Layer){figures->art[ART_HEADBAND], rig->body, COLOUR_WHITE}
                      : part_layer(figures, skin, PART_DECORATION, rig->body);
    layers[BACK_FOOT] = part_layer(figures, skin, PART_FEET, rig->back_foot);
    layers[FRONT_FOOT] = part_layer(figures, skin, PART_FEET, rig->front_foot);
    const float spent = animator->motion.air_jump_spent ? 0.5F : 0;
    layers[BACK_FOOT].colour = colour_mix(layers[BACK_FOOT].colour, COLOUR_INK, spent + 0.12F);
    layers[FRONT_FOOT].colour = colour_mix(layers[FRONT_FOOT].colour, COLOUR_INK, spent);
}

// A rim is a larger copy of the tee's shape, which would show through a faded one.
static void draw_rims(Figures *figures, const Guise *guise, const Layer layers[LAYER_COUNT]) {
    for (int32_t i = 0; i < guise->count && guise->opacity == 1; i++) {
        const Flurry *flurry = &guise->flurries[i];
        const EnvelopeKey rim = tint_at(&flurry->effect->rim, flurry->age, flurry->endless);
        for (int32_t layer = EARS; layer <= HAT; layer++) {
            sprite_draw_silhouette(figures->sprites, layers[layer].sprite,
                                   transform_stretch(layers[layer].transform, rim.scale, rim.scale),
                                   rim.colour);
        }
    }
}

static void draw_edged(Figures *figures, Layer layer, Colour edge) {
    draw_silhouettes(figures, &layer, 1, edge);
    draw_fill(figures, layer);
}

static void draw_at(Figures *figures, const TeeSkin *skin, const TeeAnimator *animator,
                    Transform centre) {
    const Guise guise = guise_of(figures, animator);
    const Rig rig = rig_pose(figures, skin, animator, centre);
    Layer layers[LAYER_COUNT];
    list_layers(figures, skin, animator, &rig, layers);
    for (int32_t i = 0; i < LAYER_COUNT; i++) {
        layers[i].colour = dyed(layers[i].colour, &guise, skin->team);
    }
    Layer marking = part_layer(figures, skin, PART_MARKING, rig.body);
    marking.colour = dyed(marking.colour, &guise, skin->team);
    // Ink would show through a faded body, and darken it.
    const Colour edge =
        guise.opacity < 1 ? colour_fade(COLOUR_WHITE, guise.opacity * 0.6F) : COLOUR_INK;
    const Face face = guise.face != FACE_NORMAL && animator->mood_left <= 0 ? guise.face : rig.face;
    const Transform middle = {rig.body.origin, centre.right, centre.down};

    guise_draw(figures, &guise, middle, skin->colours[PART_BODY], SIDE_BEHIND);
    draw_rims(figures, &guise, layers);
    // The ears' and the body's outlines go first, so that they merge into one shape.
    draw_silhouettes(figures, &layers[EARS], 2, edge);
    draw_fill(figures, layers[EARS]);
    draw_fill(figures, layers[BODY]);
    draw_fill(figures, marking);
    draw_team_mark(figures, skin->team, rig.body, guise.details);
    draw_edged(figures, layers[HAT], edge);
    draw_edged(figures, layers[BACK_FOOT], edge);
    draw_face(figures, skin, face, rig.snout, rig.eyes, guise.details);
    draw_edged(figures, layers[FRONT_FOOT], edge);
    draw_silhouettes(figures, layers, LAYER_COUNT, guise.wash);
    guise_draw(figures, &guise, middle, skin->colours[PART_BODY], SIDE_IN_FRONT);
}

float tee_visibility(const Figures *figures, const TeeAnimator *animator) {
    return guise_of(figures, animator).details;
}

void tee_draw(Figures *figures, const Camera *camera, const TeeSkin *skin,
              const TeeAnimator *animator) {
    if (in_sight(camera, animator->motion.position, TEE_RADIUS)) {
        draw_at(figures, skin, animator, camera_transform(camera, animator->motion.position));
    }
}

void tee_draw_ghost(Figures *figures, const Camera *camera, const TeeSkin *skin,
                    const TeeAnimator *animator) {
    TeeAnimator ghost = *animator;
    ghost.auras.state = AURA_TRANSPARENT;
    tee_draw(figures, camera, skin, &ghost);
}

void tee_draw_portrait(Figures *figures, const TeeSkin *skin, Face face, Vec2 centre, float size) {
    TeeAnimator animator;
    tee_animator_init(&animator, 0);
    tee_animator_emote(&animator, face, 1);
    draw_at(figures, skin, &animator,
            transform_move(transform_at(centre, size / BODY_WIDTH), (Vec2){0, 5}));
}

// Where the next piece has got to.
static Transform fling(const Camera *camera, const TeeDebris *debris, Random *random, float speed) {
    const float age = debris->age;
    const Vec2 away = vec2_from_angle((float)random_real(random, -165, -15) * DEGREE);
    const Vec2 velocity = vec2_add_scaled(vec2_scale(debris->velocity, 0.35F), away,
                                          speed * (float)random_real(random, 0.7, 1.2));
    Vec2 position = vec2_add_scaled(debris->position, velocity, age);
    position.y += DEBRIS_GRAVITY * age * age / 2;
    const float size = saturate((DEBRIS_LIFE - age) / 0.35F);
    const float angle = (float)random_real(random, -11, 11) * age;
    return transform_stretch(transform_turn(camera_transform(camera, position), angle), size, size);
}

void tee_draw_debris(Figures *figures, const Camera *camera, const TeeSkin *skin,
                     const TeeDebris *debris) {
    static const SkinPart small_parts[] = {PART_DECORATION, PART_FEET, PART_FEET, PART_HANDS,
                                           PART_HANDS};
    if (debris->age < 0 || debris->age >= DEBRIS_LIFE) {
        return;
    }
    Random random = {.seed = debris->seed};
    const float deflated = lerp(0.65F, 1, expf(-12 * debris->age));
    const Transform head =
        transform_stretch(fling(camera, debris, &random, 380), deflated, deflated);
    const Layer layers[] = {part_layer(figures, skin, PART_EARS, head),
                            part_layer(figures, skin, PART_BODY, head)};
    draw_silhouettes(figures, layers, COUNT_OF(layers), COLOUR_INK);
    draw_fill(figures, layers[0]);
    draw_fill(figures, layers[1]);
    draw_face(figures, skin, FACE_PAIN, head, head, 1);
    for (int32_t i = 0; i < COUNT_OF(small_parts); i++) {
        draw_outlined(figures, part_layer(figures, skin, small_parts[i],
                                          fling(camera, debris, &random, 520)));
    }
}
