#include "shared/map/tiled/tiled_writer.h"

#include <math.h>
#include <stdio.h>

// Without the noise that a float gains in decimal.
static void add_rounded(cJSON *object, const char *key, double value) {
    cJSON_AddNumberToObject(object, key, round(value * 1000) / 1000 + 0.0);
}

static void add_length(cJSON *object, const char *key, float units) {
    add_rounded(object, key, (double)units * PIXELS_PER_UNIT);
}

void tiled_write_property(cJSON *holder, const char *name, const char *type, cJSON *value) {
    cJSON *list = cJSON_GetObjectItemCaseSensitive(holder, "properties");
    cJSON *property =
        json_append_object(list != NULL ? list : cJSON_AddArrayToObject(holder, "properties"));
    cJSON_AddStringToObject(property, "name", name);
    cJSON_AddStringToObject(property, "type", type);
    cJSON_AddItemToObject(property, "value", value);
}

cJSON *tiled_write_layer(TiledWriter *writer, const char *type, const DesignLayer *style) {
    cJSON *layer = json_append_object(writer->layers);
    cJSON_AddNumberToObject(layer, "id", ++writer->layer_count);
    cJSON_AddStringToObject(layer, "type", type);
    cJSON_AddStringToObject(layer, "name", style->name);
    cJSON_AddBoolToObject(layer, "visible", true);
    add_rounded(layer, "opacity", style->tint.alpha / 255.0);
    add_length(layer, "offsetx", style->offset.x);
    add_length(layer, "offsety", style->offset.y);
    add_rounded(layer, "parallaxx", (double)style->parallax.x);
    add_rounded(layer, "parallaxy", (double)style->parallax.y);
    if ((style->tint.red & style->tint.green & style->tint.blue) != 255) {
        char colour[sizeof "#rrggbb"];
        snprintf(colour, sizeof colour, "#%02x%02x%02x", style->tint.red, style->tint.green,
                 style->tint.blue);
        cJSON_AddStringToObject(layer, "tintcolor", colour);
    }
    return layer;
}

cJSON *tiled_write_object(TiledWriter *writer, cJSON *objects, DesignBox box, double degrees) {
    cJSON *object = json_append_object(objects);
    cJSON_AddNumberToObject(object, "id", ++writer->object_count);
    cJSON_AddBoolToObject(object, "visible", true);
    add_length(object, "x", box.x);
    add_length(object, "y", box.y);
    add_length(object, "width", box.width);
    add_length(object, "height", box.height);
    add_rounded(object, "rotation", degrees);
    return object;
}

static uint8_t scale_channel(uint8_t channel, float factor) {
    return (uint8_t)lroundf(fminf(fmaxf((float)channel * factor, 0), 255));
}

DesignColour tiled_write_tint(const Design *design, DesignColour colour, EnvelopeUse use) {
    if (use.envelope == DESIGN_NONE || design->envelopes.items[use.envelope].point_count == 0) {
        return colour;
    }
    const float *factors = design->envelopes.items[use.envelope].points[0].values;
    return (DesignColour){
        scale_channel(colour.red, factors[0]), scale_channel(colour.green, factors[1]),
        scale_channel(colour.blue, factors[2]), scale_channel(colour.alpha, factors[3])};
}
