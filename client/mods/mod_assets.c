#include "client/mods/mod_assets.h"

#include "shared/base/json.h"
#include "shared/base/path.h"

enum { UPLOAD_PIXELS_PER_FRAME = 1 << 20 };

typedef struct {
    ModAsset *asset;   // the worker reads only its file
    SynthPatch *patch; // NULL for an image
    ModImage image;
    SoundVariants samples;
    bool failed;
    Error error;
} Job;

static void run_job(void *posted, void *context) {
    Job *job = posted;
    if (job->patch != NULL) {
        job->samples = synth_render_variants(job->patch);
    } else {
        job->failed = !mod_image_decode(job->asset->file, context, &job->image, &job->error);
    }
}

static void job_destroy(Job *job) {
    image_release(&job->image.sheet);
    sound_variants_release(&job->samples);
    free(job->patch);
    free(job);
}

static void post(ModAssets *assets, ModAsset *asset, SynthPatch *patch) {
    if (assets->worker == NULL) {
        assets->image_budget = (ImageBudget){MOD_MAX_IMAGE_PIXELS, MOD_DECODING_SECONDS, false};
        assets->generation = canvas_generation(assets->canvas);
        assets->worker = worker_create("mod assets", run_job, &assets->image_budget);
    }
    Job *job = NEW(Job);
    *job = (Job){asset, .patch = patch};
    worker_post(assets->worker, job);
}

static void stop_worker(ModAssets *assets) {
    if (assets->worker != NULL) {
        assets->image_budget.cancelled = true;
        worker_cancel(assets->worker);
        for (Job *job = NULL; (job = worker_take(assets->worker)) != NULL;) {
            job_destroy(job);
        }
        worker_destroy(assets->worker);
    }
}

static void release_list(const ModAssets *assets, ModAssetList *list) {
    for (int32_t i = 0; i < list->count; i++) {
        canvas_destroy_texture(assets->canvas, list->items[i]->texture);
        sound_variants_release(&list->items[i]->samples);
        free(list->items[i]->effect);
        free(list->items[i]);
    }
    free(list->items);
}

void mod_assets_release(ModAssets *assets) {
    stop_worker(assets);
    release_list(assets, &assets->images);
    release_list(assets, &assets->sounds);
    release_list(assets, &assets->effects);
}

static bool start_sound(ModAssets *assets, ModAsset *asset, const cJSON *json, Error *error) {
    SynthPatch *patch = NEW(SynthPatch);
    bool is_valid = synth_patch_read(patch, json, error);
    if (is_valid) {
        assets->sound_seconds += synth_work(patch);
        is_valid = assets->sound_seconds <= MOD_MAX_SOUND_SECONDS ||
                   FAIL(error, "the sounds and their notes last more than %d seconds in all",
                        MOD_MAX_SOUND_SECONDS);
    }
    if (is_valid) {
        post(assets, asset, patch);
    } else {
        free(patch);
    }
    return is_valid;
}

static bool start_loading(ModAssets *assets, ModAsset *asset, const ModCall *call, Error *error) {
    const Bytes contents = asset->file->contents;
    if (call->import == MOD_IMPORT_load_image) {
        post(assets, asset, NULL);
        return true;
    }
    cJSON *json = json_parse((const char *)contents.data, contents.size, error);
    bool is_valid = json != NULL;
    if (is_valid && call->import == MOD_IMPORT_load_sound) {
        is_valid = start_sound(assets, asset, json, error);
    } else if (is_valid) {
        asset->effect = NEW(Effect);
        is_valid = effect_read(asset->effect, json, error);
    }
    cJSON_Delete(json);
    return is_valid;
}

typedef struct {
    ModAssetList *list;
    int32_t limit;
    const char *extension, *other_extension;
} AssetKind;

static AssetKind kind_of(ModAssets *assets, const ModCall *call) {
    return call->import == MOD_IMPORT_load_image
               ? (AssetKind){&assets->images, MOD_MAX_IMAGES, ".png", ".svg"}
           : call->import == MOD_IMPORT_load_sound
               ? (AssetKind){&assets->sounds, MOD_MAX_SOUNDS, ".json", ".json"}
               : (AssetKind){&assets->effects, MOD_MAX_EFFECTS, ".eff", ".eff"};
}

void mod_assets_load(ModAssets *assets, ModCall *call) {
    const char *name = call->arguments[0].text;
    const ModFile *file = mod_asset(assets->mod, name);
    const AssetKind kind = kind_of(assets, call);
    if (file == NULL) {
        mod_call_trap(call, "there is no file " MOD_ASSETS_FOLDER "%s", name);
        return;
    }
    if (!path_has_extension(file->name, kind.extension) &&
        !path_has_extension(file->name, kind.other_extension)) {
        mod_call_trap(call, "%s is another kind of file", file->name);
        return;
    }
    int32_t index = 0;
    while (index < kind.list->count && kind.list->items[index]->file != file) {
        index++;
    }
    call->result.i32 = index;
    const int64_t parsed = kind.list == &assets->images ? 0 : (int64_t)file->contents.size;
    if (!mod_call_charge(call, MOD_LOAD_FUEL + MOD_PARSE_FUEL * parsed) ||
        index < kind.list->count) {
        return;
    }
    if (index == kind.limit) {
        mod_call_trap(call, "a mod may load at most %d of these", kind.limit);
        return;
    }
    ModAsset *asset = *LIST_ADD(*kind.list) = NEW(ModAsset);
    asset->file = file;
    Error error;
    if (!start_loading(assets, asset, call, &error)) {
        mod_call_trap(call, "%s: %s", file->name, error.text);
    }
}

static bool finish_job(const ModAssets *assets, Job *job, Error *error) {
    ModAsset *asset = job->asset;
    if (job->failed) {
        return FAIL(error, "%s: %s", asset->file->name, job->error.text);
    }
    if (job->patch != NULL) {
        asset->samples = job->samples;
        job->samples.count = 0;
    } else {
        asset->texture = canvas_create_texture(assets->canvas, &job->image.sheet, true);
        asset->image = job->image;
        asset->image.sheet = (Image){0};
    }
    return true;
}

// Pixels are not kept beside their textures, so lost ones are decoded again.
static void reload_images(ModAssets *assets) {
    assets->generation = canvas_generation(assets->canvas);
    assets->image_budget = (ImageBudget){MOD_MAX_IMAGE_PIXELS, MOD_DECODING_SECONDS, false};
    for (int32_t i = 0; i < assets->images.count; i++) {
        ModAsset *asset = assets->images.items[i];
        canvas_destroy_texture(assets->canvas, asset->texture);
        asset->texture = NULL;
        post(assets, asset, NULL);
    }
}

static bool take_jobs(ModAssets *assets, bool waits, Error *error) {
    if (waits) {
        worker_finish(assets->worker);
    }
    bool is_valid = true;
    int64_t uploaded = 0;
    for (Job *job = NULL; is_valid && (waits || uploaded < UPLOAD_PIXELS_PER_FRAME) &&
                          (job = worker_take(assets->worker)) != NULL;) {
        uploaded += (int64_t)job->image.sheet.width * job->image.sheet.height;
        is_valid = finish_job(assets, job, error);
        job_destroy(job);
    }
    return is_valid;
}

bool mod_assets_update(ModAssets *assets, bool waits, Error *error) {
    if (assets->worker == NULL) {
        return true;
    }
    if (assets->generation != canvas_generation(assets->canvas)) {
        if (!take_jobs(assets, true, error)) {
            return false;
        }
        reload_images(assets);
    }
    return take_jobs(assets, waits, error);
}

const ModAsset *mod_asset_of(const ModAssetList *list, const ModCall *call) {
    return mod_call_check_index(call, 0, list->count) ? list->items[call->arguments[0].number]
                                                      : NULL;
}
