// Teeworlds' and DDNet's skins: their files and names are read, and then drawn plain and tinted.
#include "tests/fuzz/target.h"

#include "client/platform/graphics/image_source.h"
#include "client/view/entities/entity_art_internal.h"
#include "client/view/entities/skin_search.h"
#include "client/view/entities/tee_renderer.h"
#include "shared/base/folder.h"
#include "shared/base/text.h"
#include "tests/support/process.h"

// PIXELS are a width, a height and colours, for pictures whose checksums are right.
enum { SHEET_FILE, JSON_FILE, PART_FILE, PIXELS, NAME, TAG_COUNT };

// A larger picture is allowed, and is expected to take its memory.
static const PixelSize LARGEST = {1024, 1024};
static const Camera CAMERA = {{0, 0, 64, 36}, {0, 0}, 3};
static const char *const PART_FOLDERS[] = {"body",       "eyes",  "marking",
                                           "decoration", "hands", "feet"};
static const char *skins, *sheet_path, *json_path;
static Canvas *canvas;
static EntityArt *shipped;

static const char JSON[] =
    "{\"skin\": {\"body\": {\"filename\": \"a\", \"custom_colors\": \"true\", \"hue\": 27, "
    "\"sat\": "
    "111, \"lgt\": 116}, \"marking\": {\"filename\": \"a\", \"custom_colors\": true, \"alp\": 99}, "
    "\"decoration\": {\"filename\": \"a\"}, \"eyes\": {\"filename\": \"a\", \"custom_colors\": "
    "\"false\"}, \"hands\": {\"filename\": \"a\"}, \"feet\": {\"filename\": \"a\"}}}";

static void save_part_pictures(const SamplePart *png) {
    for (int32_t i = 0; i < COUNT_OF(PART_FOLDERS); i++) {
        char path[PATH_SIZE];
        snprintf(path, sizeof path, "%s/%s/a.png", skins, PART_FOLDERS[i]);
        part_save(png, path);
    }
}

static Bytes encode_pixels(Bytes pixels) {
    const uint8_t *data = pixels.data;
    Image image = image_create(1 + data[0], pixels.size > 0 ? 1 + data[1] : 1);
    for (size_t i = 0; pixels.size > 2 && i < sizeof(Colour) * (size_t)(image.width * image.height);
         i++) {
        ((uint8_t *)image.pixels)[i] = data[2 + i % (pixels.size - 2)];
    }
    Bytes png = {0};
    Error error;
    const bool done =
        image_save(&image, sheet_path, &error) && file_read(sheet_path, 1 << 20, &png, &error);
    assert(done);
    (void)done;
    image_release(&image);
    return png;
}

static bool is_large(const Bytes *png) {
    PixelSize size;
    Error error;
    return png_read_size(png, (PixelSize){SPRITE_SHEET_MAX_WIDTH, SPRITE_SHEET_MAX_HEIGHT}, &size,
                         &error) &&
           !png_read_size(png, LARGEST, &size, &error);
}

static void check_id(const char *name) {
    char id[SKIN_NAME_SIZE];
    char received[SKIN_NAME_SIZE];
    skin_id_from_file_name(id, name);
    text_copy(received, sizeof received, id);
    assert(text_equal(id, received));
    skin_find(shipped, name);
}

static void draw(EntityArt *art, const char *id) {
    TeeLook look = {0};
    text_copy(look.skin, sizeof look.skin, id);
    TeeAnimator animator;
    tee_animator_init(&animator, 1);
    tee_animator_update(&animator, &(TeeMotion){.weapon = WEAPON_PISTOL}, 1);
    for (int32_t frame = 0; frame < 3; frame++) {
        const TeeSkin skin = skin_resolve(art, &look, frame == 2 ? TEAM_RED : TEAM_NONE);
        entity_art_update(art, 0.2F);
        tee_draw_weapon(art, &CAMERA, &skin, &animator);
        tee_draw(art, &CAMERA, &skin, &animator);
        canvas_flush(canvas);
    }
}

// The art has only an empty default skin, so that no round waits for the shipped ones.
static bool load_and_draw(const char *id) {
    EntityArt *art = NEW(EntityArt);
    art->canvas = canvas;
    art->team_palette = team_palette_at(0);
    art->sprites = art->library.sprites = sprites_create(canvas);
    *LIST_ADD(art->library.animations) = (Animation){.duration = 1};
    skin_library_add(&art->library, (LoadedSkin){0}, "default", SKIN_SHIPPED);
    skin_search_folder(&art->library, skins, SKIN_FROM_PLAYER);
    const bool found = skin_find(art, id) >= 0;
    if (found) {
        draw(art, id);
    }
    entity_art_destroy(art);
    return found;
}

static bool run(const Sample *sample) {
    static const uint8_t SMALL[] = {15, 7, 200, 100, 50, 255};
    static Bytes small_png;
    const SamplePart *part = &sample->items[0];
    const int32_t tag = part->tag % TAG_COUNT;
    if (tag == NAME) {
        check_id(part_text(part));
        return true;
    }
    if (small_png.data == NULL) {
        const Bytes pixels = bytes_copy(SMALL, sizeof SMALL);
        small_png = encode_pixels(pixels);
        free(pixels.data);
    }
    const Bytes made = tag == PIXELS ? encode_pixels(part->bytes) : (Bytes){0};
    const SamplePart png = {.bytes = tag == PIXELS      ? made
                                     : tag == JSON_FILE ? small_png
                                                        : part->bytes};
    const SamplePart json = {.bytes = bytes_copy(JSON, sizeof JSON - 1)};
    part_save(&png, sheet_path);
    save_part_pictures(&png);
    part_save(tag == JSON_FILE ? part : &json, json_path);
    bool accepted = false;
    if (!is_large(&png.bytes)) {
        accepted = tag != JSON_FILE && tag != PART_FILE && load_and_draw("sheet.png");
        accepted |= tag != SHEET_FILE && load_and_draw("parts.json");
    }
    free(made.data);
    free(json.bytes.data);
    return accepted;
}

static void prepare(Samples *seeds) {
    Error error;
    skins = scratch_path("skins");
    sheet_path = scratch_path("skins/sheet.png");
    json_path = scratch_path("skins/parts.json");
    for (int32_t i = 0; i < COUNT_OF(PART_FOLDERS); i++) {
        char path[PATH_SIZE];
        snprintf(path, sizeof path, "%s/%s", skins, PART_FOLDERS[i]);
        folder_create(path, &error);
    }
    static const uint8_t COLOURS[] = {63, 31, 200, 100, 50, 255, 0, 0, 0, 0, 9, 9, 9, 200};
    Sample *pixels = samples_add(seeds);
    sample_add(pixels, PIXELS, COLOURS, sizeof COLOURS);
    const Bytes png = encode_pixels(pixels->items[0].bytes);
    sample_add(samples_add(seeds), SHEET_FILE, png.data, png.size);
    sample_take(samples_add(seeds), PART_FILE, png);
    sample_add_text(samples_add(seeds), JSON_FILE, JSON);
    sample_add_text(samples_add(seeds), NAME, "[A] 猫 with a long name~0123abcd.PNG");

    static SDL_Renderer *renderer;
    renderer = SDL_CreateSoftwareRenderer(
        SDL_CreateRGBSurfaceWithFormat(0, 64, 36, 32, SDL_PIXELFORMAT_RGB888));
    canvas = canvas_create(renderer);
    shipped = entity_art_create(canvas, NULL, &error);
    assert(shipped != NULL);
}

const FuzzTarget FUZZ_TARGET = {prepare, run, .quick_rounds = 60};
