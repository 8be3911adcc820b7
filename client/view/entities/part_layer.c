#include "client/view/entities/part_layer.h"

#include "client/view/entities/tee_rig.h"

#define LEAST_BODY_COVERAGE 0.06F // a usual body covers a third of its cell

// How much lower a classic part is drawn than one of ours, in world units.
static const float CLASSIC_DROP[PART_COUNT] = {[PART_BODY] = 2.5F,
                                               [PART_EARS] = 2.5F,
                                               [PART_MARKING] = 2.5F,
                                               [PART_EYES] = 0.3F,
                                               [PART_FEET] = 1};

// Classic parts are not mirrored when a tee faces left, and some have writing on them.
static Transform place_classic(Transform transform, SkinPart part) {
    const bool mirrored =
        transform.right.x * transform.down.y < transform.right.y * transform.down.x;
    return transform_scale(transform_translate(transform, (Vec2){0, CLASSIC_DROP[part]}),
                           mirrored && part != PART_HANDS ? -1 : 1, 1);
}

// DDNet ships such a skin, with which a player could hide from all who have it.
static bool is_hard_to_see(const EntityArt *art, PartPicture body) {
    return sprite_coverage(art->sprites, body.fill) < LEAST_BODY_COVERAGE &&
           sprite_coverage(art->sprites, body.outline) < LEAST_BODY_COVERAGE;
}

PartLayer part_layer(const EntityArt *art, const TeeSkin *skin, SkinPart part,
                     Transform transform) {
    const PartArt *own = &skin_of_part(art, skin, part)->parts[part];
    PartLayer layer = {own->plain, transform, .colour = skin->colours[part]};
    if (!part_is_classic(own)) {
        return layer;
    }
    const PartPicture picture = skin->uses_grey[part] ? own->grey : own->plain;
    if (!sprite_request(art->sprites, picture.fill, transform) ||
        (part == PART_BODY && is_hard_to_see(art, picture))) {
        const LoadedSkin *standard = &art->library.skins.items[0];
        layer.picture = standard->parts[part].plain;
        layer.colour = skin->uses_grey[part] ? layer.colour : standard->colours[part];
        return layer;
    }
    layer.format = own->format;
    layer.transform = place_classic(transform, part);
    layer.picture = picture;
    layer.grey = skin->uses_grey[part] ? 0 : own->grey.fill;
    memcpy(layer.shading, own->shading, sizeof layer.shading);
    return layer;
}

PartLayer face_layer(const EntityArt *art, const TeeSkin *skin, Face face, Transform transform) {
    PartLayer layer = part_layer(art, skin, PART_EYES, transform);
    const LoadedSkin *own = skin_of_part(art, skin, PART_EYES);
    if (layer.format != own->parts[PART_EYES].format) {
        own = &art->library.skins.items[0];
        layer.colour = own->colours[PART_EYES];
    }
    layer.snout = own->faces.snout;
    const bool is_grey = layer.format != SKIN_FORMAT_FOLDER && skin->uses_grey[PART_EYES];
    layer.picture = (PartPicture){.fill = is_grey ? own->faces.grey[face] : own->faces.plain[face]};
    return layer;
}

void part_layer_tint(PartLayer *layer, Colour tint, float opacity) {
    if (layer->grey != 0) {
        layer->grey_colour = colour_fade(tint, opacity);
    } else {
        const uint8_t alpha = layer->colour.alpha;
        layer->colour.alpha = 255;
        layer->colour = colour_over(tint, layer->colour);
        layer->colour.alpha = alpha;
    }
    layer->colour = colour_fade(layer->colour, opacity);
}

void part_layer_darken(PartLayer *layer, float amount) {
    layer->colour = colour_mix(layer->colour, COLOUR_OUTLINE, amount);
}

void part_layer_draw_silhouette(const EntityArt *art, const PartLayer *layer, Colour colour) {
    sprite_draw_silhouette(art->sprites, layer->picture.fill, layer->transform, colour);
}

static Colour untinted(const PartLayer *layer) {
    return (Colour){255, 255, 255, layer->colour.alpha};
}

void part_layer_draw_outline(const EntityArt *art, const PartLayer *layer, Colour edge) {
    if (layer->format == SKIN_FORMAT_FOLDER ||
        !colour_equal(colour_fade(edge, 0), colour_fade(COLOUR_OUTLINE, 0))) {
        part_layer_draw_silhouette(art, layer, edge);
    } else {
        sprite_draw(art->sprites, layer->picture.outline, layer->transform,
                    layer->format == SKIN_FORMAT_SHEET ? layer->colour : untinted(layer));
    }
}

void part_layer_draw_fill(const EntityArt *art, const PartLayer *layer) {
    sprite_draw(art->sprites, layer->picture.fill, layer->transform, layer->colour);
    sprite_draw(art->sprites, layer->grey, layer->transform, layer->grey_colour);
}

void part_layer_draw_shading(const EntityArt *art, const PartLayer *layer) {
    for (int32_t i = 0; i < COUNT_OF(layer->shading); i++) {
        sprite_draw(art->sprites, layer->shading[i], layer->transform, untinted(layer));
    }
}

void part_layer_draw(const EntityArt *art, const PartLayer *layer) {
    part_layer_draw_outline(art, layer,
                            colour_fade(COLOUR_OUTLINE, (float)layer->colour.alpha / 255));
    part_layer_draw_fill(art, layer);
    part_layer_draw_shading(art, layer);
}
