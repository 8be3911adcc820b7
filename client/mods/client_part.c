#include "client/mods/client_part.h"

#include "shared/base/clock.h"
#include "shared/mod/mod_limits.h"

#include <string.h>

// Below the server's burst, since the network may bunch them up. Buttons keep some of it to
// themselves, so that a mod that sends all it can does not block them.
enum {
    MESSAGE_BURST = MOD_CLIENT_MESSAGE_BURST / 2,
    BUTTON_BURST = MOD_CLIENT_MESSAGE_BURST * 3 / 4
};

enum { PARTICLE_FUEL = 200 };

static void warn_unless(const ClientPart *part, bool is_kept, const char *what) {
    if (!is_kept) {
        mod_instance_warn_of_drop(part->instance, what);
    }
}

static bool check_running(const ClientPart *part, const ModCall *call, ModExportId id) {
    return part->running == id || mod_call_trap(call, "it is only for %s", mod_export(id)->name);
}

bool part_context_send(PartContext *context, int32_t slot, ModData data) {
    if (slot == OWN_MOD || context->server.send == NULL) {
        return true;
    }
    const MatchMod *mod = &context->scene.model->mods[slot];
    if (!mod->active.has_rules || mod->is_off) {
        return true;
    }
    if (!rate_limiter_allow(&context->sent, context->now, 1.0 / MOD_CLIENT_MESSAGES_PER_SECOND,
                            data.kind == MOD_DATA_BUTTON ? BUTTON_BURST : MESSAGE_BURST)) {
        return false;
    }
    data.slot = slot;
    data.seat = context->scene.seat;
    context->server.send(context->server.context, &data);
    return true;
}

static void handle_messages(void *context, ModCall *call) {
    ClientPart *part = context;
    if (call->import == MOD_IMPORT_send_to_server) {
        warn_unless(part,
                    part_context_send(part->context, part->slot,
                                      mod_data_of_bytes(MOD_DATA_MESSAGE, call->arguments)),
                    "messages");
    } else if (part->slot != OWN_MOD) {
        assert(call->import == MOD_IMPORT_shared);
        const MatchMod *mod = &part->context->scene.model->mods[part->slot];
        mod_call_return_bytes(call, 0, mod->shared, (size_t)mod->shared_size);
    }
}

static void handle_pages(void *context, ModCall *call) {
    ClientPart *part = context;
    if (call->import != MOD_IMPORT_add_page) {
        warn_unless(part,
                    !check_running(part, call, MOD_EXPORT_build_page) ||
                        mod_pages_add_item(&part->pages, call),
                    "page items");
    } else if (check_running(part, call, MOD_EXPORT_on_start)) {
        mod_pages_add(&part->pages, call);
    }
}

static void handle_view(void *context, ModCall *call) {
    const ClientPart *part = context;
    const Rect visible = part->painter.visible;
    if (call->import == MOD_IMPORT_viewer) {
        call->result.i32 = part->context->scene.viewer;
    } else {
        call->result.f32 = call->import == MOD_IMPORT_view_x       ? visible.x
                           : call->import == MOD_IMPORT_view_y     ? visible.y
                           : call->import == MOD_IMPORT_view_width ? visible.width
                                                                   : visible.height;
    }
}

static void load_asset(ClientPart *part, ModCall *call) {
    if (check_running(part, call, MOD_EXPORT_on_start)) {
        mod_assets_load(&part->assets, call);
    }
}

static void handle_drawing(void *context, ModCall *call) {
    ClientPart *part = context;
    if (call->import == MOD_IMPORT_load_image) {
        load_asset(part, call);
    } else {
        const char *dropped = mod_painter_draw(&part->painter, call);
        warn_unless(part, dropped == NULL, dropped);
    }
}

static void play_sound(ClientPart *part, const ModCall *call) {
    const ModAsset *asset = mod_asset_of(&part->assets.sounds, call);
    const PartContext *context = part->context;
    const ModArgument *arguments = call->arguments;
    if (asset == NULL) {
        return;
    }
    if (call->import == MOD_IMPORT_loop_sound) {
        warn_unless(part, mod_sounds_loop(&part->sounds, asset, arguments[1].real), "loops");
        return;
    }
    const SoundCue cue =
        call->import == MOD_IMPORT_play_sound
            ? (SoundCue){.group = VOLUME_GROUP_EFFECTS, .gain = arguments[1].real}
            : spatial_audio_cue_at(&context->listeners,
                                   (Vec2d){(double)arguments[1].real, (double)arguments[2].real});
    warn_unless(part, mod_sounds_play(&part->sounds, asset, cue, context->now), "sounds");
}

static void play_effect(ClientPart *part, const ModCall *call) {
    const ModAsset *asset = mod_asset_of(&part->assets.effects, call);
    if (asset != NULL) {
        const LiveEffect effect = {asset->effect,
                                   part->context->scene.scene.stage,
                                   {call->arguments[1].real, call->arguments[2].real},
                                   colour_of_rgba(call->arguments[3].colour),
                                   .started = part->context->now};
        warn_unless(part, mod_effects_play(&part->effects, effect), "particles");
    }
}

static void handle_effects(void *context, ModCall *call) {
    if (call->import == MOD_IMPORT_load_sound || call->import == MOD_IMPORT_load_effect) {
        load_asset(context, call);
    } else if (call->import == MOD_IMPORT_play_effect) {
        play_effect(context, call);
    } else {
        play_sound(context, call);
    }
}

ClientPart *client_part_create(PartContext *context, const ActiveMod *mod, int32_t slot) {
    ClientPart *part = NEW(ClientPart);
    *part = (ClientPart){context, *mod, slot,
                         .assets = {mod_retain(mod->mod), .canvas = context->art.canvas},
                         .sounds.sink = context->sounds};
    return part;
}

void client_part_destroy(ClientPart *part) {
    client_part_stop(part);
    mod_assets_release(&part->assets);
    free(part->pages.items.items);
    mod_release(part->mod.mod);
    free(part);
}

static void clear_output(ClientPart *part) {
    mod_sounds_stop(&part->sounds, &part->assets);
    memset(part->sounds.loops, 0, sizeof part->sounds.loops);
    part->effects.count = part->effects.particles = 0;
    part->pages.count = part->pages.items.count = 0;
}

void client_part_stop(ClientPart *part) {
    mod_instance_destroy(part->instance);
    part->instance = NULL;
    clear_output(part);
}

bool client_part_is_on(const ClientPart *part) {
    return part->instance != NULL && mod_instance_is_on(part->instance);
}

static void run(ClientPart *part, ModExportId id, ModEvent event) {
    const int64_t before = mod_instance_fuel_used(part->instance);
    part->running = id;
    if (!(id == MOD_EXPORT_on_start ? mod_instance_start(part->instance)
                                    : mod_instance_call(part->instance, id, event))) {
        clear_output(part);
    }
    part->context->frame_fuel += mod_instance_fuel_used(part->instance) - before;
}

static void set_view(ClientPart *part, const ModView *view, int32_t view_count) {
    part->painter =
        (ModPainter){&part->context->art, &part->assets, view, .view_count = view_count};
    mod_painter_use_world_units(&part->painter, NULL);
}

void client_part_start(ClientPart *part) {
    const ModSetup setup = {part->mod,
                            MOD_CLIENT,
                            clock_random_seed(),
                            &part->context->scene.scene,
                            {[MOD_GROUP_MESSAGES] = handle_messages,
                             [MOD_GROUP_PAGES] = handle_pages,
                             [MOD_GROUP_VIEW] = handle_view,
                             [MOD_GROUP_DRAWING] = handle_drawing,
                             [MOD_GROUP_EFFECTS] = handle_effects},
                            part};
    part->instance = mod_instance_create(&setup, part->context->now);
    client_part_call(part, MOD_EXPORT_on_start, (ModEvent){0});
}

void client_part_load(ClientPart *part, bool waits) {
    Error error;
    if (client_part_is_on(part) && !mod_assets_update(&part->assets, waits, &error)) {
        mod_instance_switch_off(part->instance, "load_image", error.text);
        clear_output(part);
    }
}

void client_part_call(ClientPart *part, ModExportId id, ModEvent event) {
    if (client_part_is_on(part)) {
        set_view(part, &part->context->view, 1);
        run(part, id, event);
    }
}

bool client_part_has_turn(ClientPart *part) {
    const bool has_turn = part->context->frame_fuel < MOD_FRAME_FUEL;
    warn_unless(part, has_turn, "calls in a frame, together with the other mods");
    return has_turn;
}

static void draw_layer(ClientPart *part, ModExportId id, DrawList *list) {
    if (mod_instance_exports(part->instance, id) && client_part_has_turn(part)) {
        (id == MOD_EXPORT_draw_hud ? mod_painter_use_hud_units
                                   : mod_painter_use_world_units)(&part->painter, list);
        run(part, id, (ModEvent){0});
    }
}

static void draw_effects(ClientPart *part, const ModView *view, int32_t view_count) {
    PartContext *context = part->context;
    if (part->effects.count > 0 && client_part_has_turn(part)) {
        float screens = 0;
        warn_unless(part,
                    mod_effects_draw(&part->effects, context->art.entity_art, view,
                                     context->scene.scene.stage, context->now, &screens),
                    "particles");
        // Particles are not the module's to pay for, but they count against the frame.
        context->frame_fuel += (int64_t)(screens * MOD_SCREEN_FUEL) / view_count +
                               (int64_t)part->effects.particles * PARTICLE_FUEL;
    }
}

void client_part_draw(ClientPart *part, const ModView *view, int32_t view_count) {
    if (client_part_is_on(part)) {
        set_view(part, view, view_count);
        draw_layer(part, MOD_EXPORT_draw_background, &view->layers->background);
        draw_layer(part, MOD_EXPORT_draw_foreground, &view->layers->foreground);
        draw_effects(part, view, view_count);
        if (part->context->scene.model != NULL) {
            draw_layer(part, MOD_EXPORT_draw_hud, &view->layers->hud);
        }
    }
}
