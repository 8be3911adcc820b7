#include "client/mods/mod_runner.h"

#include "shared/base/text.h"
#include "shared/mod/mod_limits.h"

#include <string.h>

enum { MAX_PARTS = 2 * MAX_MODS };

typedef struct {
    int32_t size;
    uint8_t data[MOD_MAX_MESSAGE];
} WaitingMessage;

// For one slot. Messages may arrive before its part has started.
typedef struct {
    LIST(WaitingMessage) messages;
    bool has_overflowed;
} Inbox;

struct ModRunner {
    PartContext context;
    EventBus *bus;
    Listener listener;
    ClientPart *parts[MAX_PARTS];
    int32_t count;
    Inbox inboxes[MAX_MODS];
    bool hides_downloaded;
    bool waits, has_sought; // both until the next update
    bool has_clock;
    Seconds last_update;
};

static void clear_inboxes(ModRunner *runner) {
    for (int32_t slot = 0; slot < MAX_MODS; slot++) {
        runner->inboxes[slot].messages.count = 0;
    }
}

static void destroy_parts(ModRunner *runner) {
    while (runner->count > 0) {
        client_part_destroy(runner->parts[--runner->count]);
    }
}

// A demo announces its map in its first update, and never has another.
static void on_map(void *context, const ModelEvent *model_event) {
    (void)model_event;
    ModRunner *runner = context;
    if (!runner->context.scene.model->recorded) {
        destroy_parts(runner);
        clear_inboxes(runner);
    }
}

// What a part remembers is of another moment, so it starts afresh from the shared state.
static void on_seek(void *context, const ModelEvent *model_event) {
    (void)model_event;
    ModRunner *runner = context;
    for (int32_t i = 0; i < runner->count; i++) {
        if (runner->parts[i]->slot != OWN_MOD && client_part_is_on(runner->parts[i])) {
            client_part_stop(runner->parts[i]);
        }
    }
    clear_inboxes(runner);
    runner->has_sought = true;
}

static void on_message(void *context, const ModelEvent *model_event) {
    ModRunner *runner = context;
    Inbox *inbox = &runner->inboxes[model_event->mod_message.slot];
    if (inbox->messages.count == MOD_MAX_WAITING_MESSAGES) {
        inbox->has_overflowed = true;
        return;
    }
    WaitingMessage *message = LIST_ADD(inbox->messages);
    message->size = model_event->mod_message.size;
    memcpy(message->data, model_event->mod_message.data, (size_t)message->size);
}

ModRunner *mod_runner_create(const ModRunnerSetup *setup) {
    ModRunner *runner = NEW(ModRunner);
    PartContext *context = &runner->context;
    *context = (PartContext){
        setup->art, setup->sounds, setup->server,
        .view.camera = {{0, 0, CAMERA_REFERENCE_WIDTH, CAMERA_REFERENCE_HEIGHT}, .fov = 1}};
    context->art.font = font_create_limited(
        setup->art.font, (FontLimits){MOD_MAX_GLYPH_SIZE, MOD_GLYPH_PIXELS_PER_FRAME});
    client_scene_init(&context->scene, setup->model);
    runner->bus = setup->bus;
    runner->listener = (Listener){.context = runner};
    if (setup->bus != NULL) {
        const Listener *listener = &runner->listener;
        event_bus_subscribe(setup->bus, listener, SCOPE_GLOBAL, MODEL_EVENT_MAP, on_map);
        event_bus_subscribe(setup->bus, listener, SCOPE_GLOBAL, MODEL_EVENT_SEEK, on_seek);
        event_bus_subscribe(setup->bus, listener, SCOPE_GLOBAL, MODEL_EVENT_MOD_MESSAGE,
                            on_message);
    }
    return runner;
}

void mod_runner_destroy(ModRunner *runner) {
    if (runner->bus != NULL) {
        event_bus_detach(runner->bus, &runner->listener);
    }
    destroy_parts(runner);
    for (int32_t slot = 0; slot < MAX_MODS; slot++) {
        free(runner->inboxes[slot].messages.items);
    }
    client_scene_release(&runner->context.scene);
    font_destroy(runner->context.art.font);
    free(runner);
}

void mod_runner_set_map(ModRunner *runner, const Map *map) {
    runner->context.scene.scene.map = map;
}

// --- Events

static bool has_settings(const ClientPart *part, const ModSettings *settings) {
    bool same = true;
    for (int32_t i = 0; i < MOD_MAX_SETTINGS; i++) {
        same &= part->mod.settings.values[i] == settings->values[i];
    }
    return same;
}

// Takes the part for that mod out of the runner's list, or makes one.
static ClientPart *take_part(ModRunner *runner, const ActiveMod *mod, int32_t slot) {
    for (int32_t i = 0; i < runner->count; i++) {
        ClientPart *part = runner->parts[i];
        if (part->mod.mod == mod->mod && part->slot == slot) {
            runner->parts[i] = runner->parts[--runner->count];
            if (!has_settings(part, &mod->settings)) {
                client_part_stop(part);
                part->mod = *mod;
            }
            return part;
        }
    }
    return client_part_create(&runner->context, mod, slot);
}

static bool server_shows(const ModRunner *runner, const char *name) {
    const Model *model = runner->context.scene.model;
    bool shows = false;
    for (int32_t slot = 0; model != NULL && slot < model->mod_count; slot++) {
        const Mod *mod = model->mods[slot].active.mod;
        shows |= mod->client != NULL && text_equal_ignoring_case(mod->manifest.name, name);
    }
    return shows && !runner->hides_downloaded;
}

// The player's own come first, so that a mod with rules draws over them.
static void choose_parts(ModRunner *runner, const ModChoices *choices) {
    const Model *model = runner->context.scene.model;
    ClientPart *chosen[MAX_PARTS];
    int32_t count = 0;
    for (const ActiveMod *own = choices->own; own < choices->own + choices->own_count; own++) {
        if (own->mod->client != NULL && !server_shows(runner, own->mod->manifest.name)) {
            chosen[count++] = take_part(runner, own, OWN_MOD);
        }
    }
    for (int32_t slot = 0; model != NULL && slot < model->mod_count; slot++) {
        if (model->mods[slot].active.mod->client != NULL) {
            chosen[count++] = take_part(runner, &model->mods[slot].active, slot);
        }
    }
    destroy_parts(runner);
    for (; runner->count < count; runner->count++) {
        runner->parts[runner->count] = chosen[runner->count];
    }
}

// Returns whether there is a match or a menu for mods to look at.
static bool look_from_first_view(ModRunner *runner) {
    PartContext *context = &runner->context;
    client_scene_look_from(&context->scene, context->view.seat, context->view.tee_views);
    return context->scene.model == NULL || context->scene.model->state == CONNECTION_PLAYING;
}

static bool server_part_is_off(const ModRunner *runner, const ClientPart *part) {
    return part->slot != OWN_MOD && runner->context.scene.model->mods[part->slot].is_off;
}

// Those that do not fit in this frame's fuel start in the next.
static void start_parts(ModRunner *runner) {
    for (int32_t i = 0; i < runner->count; i++) {
        ClientPart *part = runner->parts[i];
        if (part->instance == NULL && !server_part_is_off(runner, part) &&
            (runner->waits || runner->context.frame_fuel < MOD_FRAME_FUEL)) {
            client_part_start(part);
        }
    }
}

void mod_runner_load(ModRunner *runner, const ModChoices *choices) {
    runner->hides_downloaded = choices->hides_downloaded;
    choose_parts(runner, choices);
    if (look_from_first_view(runner)) {
        start_parts(runner);
    }
    for (int32_t i = 0; i < runner->count; i++) {
        client_part_load(runner->parts[i], false);
    }
}

void mod_runner_wait(ModRunner *runner) {
    runner->waits = true;
}

// --- Simulation

// Half of its fuel is kept for the frame itself, and the other messages wait.
static void deliver_messages(ClientPart *part, Inbox *inbox) {
    int32_t count = 0;
    for (; count < inbox->messages.count &&
           mod_instance_fuel(part->instance) > MOD_PERIOD_FUEL / 2 && client_part_has_turn(part);
         count++) {
        const WaitingMessage *message = &inbox->messages.items[count];
        client_part_call(part, MOD_EXPORT_on_server_message,
                         (ModEvent){.data = message->data, .size = message->size});
    }
    inbox->messages.count -= count;
    if (count > 0) {
        memmove(inbox->messages.items, inbox->messages.items + count,
                sizeof(WaitingMessage) * (size_t)inbox->messages.count);
    }
    if (inbox->has_overflowed) {
        mod_instance_warn_of_drop(part->instance, "messages from the server");
    }
}

static void set_muted(ClientPart *part, bool is_muted) {
    if (is_muted && !part->sounds.is_muted) {
        mod_sounds_stop(&part->sounds, &part->assets);
    }
    part->sounds.is_muted = is_muted;
}

static void run_frame(ModRunner *runner, ClientPart *part) {
    const Seconds now = runner->context.now;
    mod_effects_update(&part->effects, now);
    if (part->slot != OWN_MOD) {
        deliver_messages(part, &runner->inboxes[part->slot]);
    }
    if (mod_instance_exports(part->instance, MOD_EXPORT_on_frame) && client_part_has_turn(part)) {
        client_part_call(part, MOD_EXPORT_on_frame, (ModEvent){0});
    }
}

static void copy_lengths(DrawList *to, const DrawList *from) {
    to->commands.count = from->commands.count;
    to->data.count = from->data.count;
}

// If it traps, all that it has drawn in this frame is taken back.
static void draw_part(ModRunner *runner, ClientPart *part, const ModView *views, int32_t count) {
    ModLayers before[MAX_SEATS];
    for (int32_t i = 0; i < count; i++) {
        before[i] = *views[i].layers;
        client_scene_look_from(&runner->context.scene, views[i].seat, views[i].tee_views);
        client_part_draw(part, &views[i], count);
    }
    for (int32_t i = 0; i < count && !client_part_is_on(part); i++) {
        copy_lengths(&views[i].layers->background, &before[i].background);
        copy_lengths(&views[i].layers->foreground, &before[i].foreground);
        copy_lengths(&views[i].layers->hud, &before[i].hud);
        views[i].layers->backdrop_tint = before[i].backdrop_tint;
        views[i].layers->cover_count = before[i].cover_count;
    }
    look_from_first_view(runner);
}

static void follow_views(ModRunner *runner, const ModView *views, int32_t view_count, Seconds now) {
    PartContext *context = &runner->context;
    context->now += runner->has_clock && view_count > 0 ? now - runner->last_update : 0;
    runner->has_clock = true;
    runner->last_update = now;
    context->listeners.count = view_count;
    for (int32_t i = 0; i < view_count; i++) {
        const Vec2 centre = views[i].camera.centre;
        context->listeners.items[i] = (Vec2d){(double)centre.x, (double)centre.y};
    }
    if (view_count > 0) {
        context->view = (ModView){views->camera, views->seat, .tee_views = views->tee_views};
    } else {
        context->view.tee_views = NULL;
    }
}

void mod_runner_update(ModRunner *runner, const ModView *views, int32_t view_count, Seconds now) {
    assert(view_count <= MAX_SEATS);
    font_update(runner->context.art.font);
    follow_views(runner, views, view_count, now);
    const bool is_running = look_from_first_view(runner) && view_count > 0;
    // Events has passed, and dragging a demo's bar seeks in every frame.
    if (is_running && (runner->has_sought || runner->waits)) {
        start_parts(runner);
        runner->context.frame_fuel = 0;
    }
    for (int32_t i = 0; i < runner->count; i++) {
        ClientPart *part = runner->parts[i];
        const bool is_hidden = part->slot != OWN_MOD && runner->hides_downloaded;
        set_muted(part, !is_running || is_hidden);
        if (server_part_is_off(runner, part) && client_part_is_on(part)) {
            client_part_stop(part);
        }
        if (runner->waits) {
            client_part_load(part, true);
        }
        // Its pages are built while it is paused too.
        if (client_part_is_on(part)) {
            mod_instance_refuel(part->instance, runner->context.now);
        }
        if (is_running && client_part_is_on(part)) {
            run_frame(runner, part);
            draw_part(runner, part, views, is_hidden ? 0 : view_count);
            mod_sounds_update(&part->sounds);
        }
    }
    runner->waits = runner->has_sought = false;
    runner->context.frame_fuel = 0;
}

// --- Pages

const ClientPart *mod_runner_part(const ModRunner *runner, int32_t index) {
    for (int32_t i = 0; i < runner->count; i++) {
        if (client_part_is_on(runner->parts[i]) && index-- == 0) {
            return runner->parts[i];
        }
    }
    return NULL;
}

static bool is_named(const ClientPart *part, const char *mod) {
    return text_equal_ignoring_case(part->mod.mod->manifest.name, mod);
}

static ClientPart *find_part(const ModRunner *runner, const char *mod) {
    for (int32_t i = runner->count - 1; i >= 0; i--) {
        if (client_part_is_on(runner->parts[i]) && is_named(runner->parts[i], mod)) {
            return runner->parts[i];
        }
    }
    return NULL;
}

const ClientPart *mod_runner_find(const ModRunner *runner, const char *mod) {
    return find_part(runner, mod);
}

void mod_runner_build_page(ModRunner *runner, const char *mod, const char *page) {
    ClientPart *part = find_part(runner, mod);
    const int32_t number = part != NULL ? mod_pages_find(&part->pages, page) : NO_MOD_PAGE;
    if (number != NO_MOD_PAGE && look_from_first_view(runner)) {
        part->pages.items.count = 0;
        client_part_call(part, MOD_EXPORT_build_page, (ModEvent){.arguments = {number}});
    }
}

void mod_runner_press(ModRunner *runner, const ModButton *button) {
    const Model *model = runner->context.scene.model;
    const bool is_gone =
        button->slot != OWN_MOD &&
        (button->slot >= model->mod_count ||
         !text_equal(model->mods[button->slot].active.mod->manifest.name, button->mod));
    if (is_gone || !look_from_first_view(runner)) {
        return;
    }
    part_context_send(&runner->context, button->slot,
                      (ModData){.kind = MOD_DATA_BUTTON, .number = button->number});
    for (int32_t i = 0; i < runner->count; i++) {
        ClientPart *part = runner->parts[i];
        if (part->slot == button->slot && is_named(part, button->mod)) {
            client_part_call(part, MOD_EXPORT_on_button, (ModEvent){.arguments = {button->number}});
        }
    }
}

Font *mod_runner_font(const ModRunner *runner) {
    return runner->context.art.font;
}
