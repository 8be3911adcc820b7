#include "shared/map/tiled/tiled_files.h"

#include "shared/base/text.h"
#include "shared/map/image_size.h"
#include "shared/map/tiled/tiled_data.h"
#include "shared/map/tiled/tiled_json.h"
#include "shared/map/tiled/tiled_types.h"
#include "shared/map/tiled/tiled_warnings.h"
#include "shared/map/tiled/tiled_xml.h"

#include <string.h>

bool tiled_files_init(TiledFiles *files, const char *map_path, FileVisitor visitor, Error *error) {
    *files = (TiledFiles){.text_bytes_left = MAP_MAX_FILE_BYTES,
                          .image_bytes_left = DESIGN_MAX_IMAGE_BYTES,
                          .values_left = TILED_MAX_VALUES,
                          .types = tiled_types_create()};
    if (!map_files_init(&files->folder, map_path, visitor, error)) {
        return false;
    }
    tiled_find_changed_defaults(files->types, files->folder.project);
    return true;
}

void tiled_files_release(TiledFiles *files) {
    for (int32_t i = 0; i < files->files.count; i++) {
        free(files->files.items[i].location);
        cJSON_Delete(files->files.items[i].root);
    }
    free(files->files.items);
    map_files_release(&files->folder);
    cJSON_Delete(files->types);
}

static bool read_within(const char *path, size_t *bytes_left, Bytes *bytes, Error *error) {
    if (!file_read(path, *bytes_left, bytes, error)) {
        return false;
    }
    *bytes_left -= bytes->size;
    return true;
}

cJSON *tiled_parse(TiledFiles *files, Bytes text, Error *error) {
    cJSON *root = tiled_is_xml(text) ? tiled_parse_xml(text, &files->values_left, error)
                                     : tiled_parse_json(text, &files->values_left, error);
    if (root != NULL) {
        tiled_expand_class_values(files->types, root);
    }
    return root;
}

bool tiled_load_file(TiledFiles *files, const char *from, const char *reference, TiledFile *file,
                     Error *error) {
    ResolvedFile found;
    if (!map_files_find(&files->folder, MAP_FILE_TILESET_OR_TEMPLATE, from, reference, &found,
                        error)) {
        return false;
    }
    for (int32_t i = 0; i < files->files.count; i++) {
        if (text_equal(files->files.items[i].location, found.location)) {
            *file = files->files.items[i];
            return true;
        }
    }
    Bytes text;
    if (!read_within(found.path, &files->text_bytes_left, &text, error)) {
        return false;
    }
    const int32_t values_before = files->values_left;
    cJSON *root = tiled_parse(files, text, error);
    free(text.data);
    if (root == NULL) {
        return false;
    }
    const size_t size = strlen(found.location) + 1;
    *file = (TiledFile){memcpy(NEW_ARRAY(char, size), found.location, size), root,
                        values_before - files->values_left};
    *LIST_ADD(files->files) = *file;
    return true;
}

// Like Tiled, we count columns from the image as it is now, not as the tileset remembers it.
static void cut_into_tiles(DesignImage *image) {
    if (image->tile_width == 0) {
        image->tile_width = image->width;
        image->tile_height = image->height;
    }
    const int64_t room = (int64_t)image->width - image->margin + image->spacing;
    image->columns = (int32_t)(room / MAX((int64_t)image->tile_width + image->spacing, 1));
}

static bool is_same_image(const DesignImage *a, const DesignImage *b) {
    return a->tile_width == b->tile_width && a->tile_height == b->tile_height &&
           a->margin == b->margin && a->spacing == b->spacing &&
           a->tile_offset_x == b->tile_offset_x && a->tile_offset_y == b->tile_offset_y &&
           a->bytes.size == b->bytes.size &&
           memcmp(a->bytes.data, b->bytes.data, a->bytes.size) == 0;
}

static bool add_image(Design *design, DesignImage image, int32_t *index, Error *error) {
    if (image_read_size(image.bytes, &image.width, &image.height)) {
        cut_into_tiles(&image);
    }
    for (*index = 0; *index < design->images.count; ++*index) {
        if (is_same_image(&design->images.items[*index], &image)) {
            free(image.bytes.data);
            return true;
        }
    }
    return design_add_image(design, image, error);
}

// "data:image/png;base64,...". Its text has been counted with the file that holds it.
static bool decode_data_url(const char *url, Bytes *bytes, Error *error) {
    const char *start = strstr(url, ";base64,");
    return (start != NULL && tiled_decode_base64(start + strlen(";base64,"), bytes)) ||
           FAIL(error, "it is not valid base64");
}

// A missing file leaves the image without bytes.
static bool read_image_file(TiledFiles *files, const char *from, const char *reference,
                            DesignImage *image, Error *error) {
    ResolvedFile found;
    return map_files_find(&files->folder, MAP_FILE_IMAGE, from, reference, &found, error) &&
           (!found.exists ||
            read_within(found.path, &files->image_bytes_left, &image->bytes, error));
}

bool tiled_load_image(TiledFiles *files, const char *from, const cJSON *holder, DesignImage tiles,
                      Map *map, int32_t *index, Error *error) {
    const char *source = json_text_or(holder, "image", "");
    *index = DESIGN_NONE;
    if (source[0] == '\0') {
        return true;
    }
    const bool is_embedded = strncmp(source, "data:", strlen("data:")) == 0;
    const char *reference = is_embedded ? "embedded" : source;
    DesignImage image = tiles;
    image.kind = DESIGN_IMAGE_FILE;
    text_copy(image.name, sizeof image.name, reference_file_name(reference));
    if (is_embedded ? !decode_data_url(source, &image.bytes, error)
                    : !read_image_file(files, from, source, &image, error)) {
        return FAIL_IN(error, "image \"%s\"", reference);
    }
    if (image.bytes.data == NULL) {
        map_note_unsupported(map, "image \"%s\" is missing, and is not drawn", image.name);
        return true;
    }
    if (json_get(holder, "transparentcolor") != NULL) {
        map_note_unsupported(map, "image \"%s\": a transparent colour; use a PNG with alpha",
                             image.name);
    }
    return add_image(&map->design, image, index, error) ||
           FAIL_IN(error, "image \"%s\"", reference);
}
