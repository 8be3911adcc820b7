#include "shared/mod/mod_instance.h"

#include "shared/base/hash.h"
#include "shared/base/log.h"
#include "shared/base/rate_limiter.h"
#include "shared/base/text.h"
#include "shared/mod/mod_limits.h"
#include "shared/mod/mod_text.h"

enum { NO_FUNCTION = -1, SETTING_SEARCH_FUEL = 3000 };

struct ModInstance {
    ModSetup setup;
    WasmInstance *wasm; // NULL once it is off
    int32_t initialiser, functions[MOD_EXPORT_COUNT];
    ModImportId *imports; // by the module's index
    int64_t fuel, fuel_used;
    Seconds started, now;
    Random random;
    ModEvent event;
    RateLimiter log_lines;
    LIST(const char *) warned_of;
};

static const ModManifest *manifest_of(const ModInstance *instance) {
    return &instance->setup.mod.mod->manifest;
}

void mod_instance_warn_of_drop(ModInstance *instance, const char *what) {
    for (int32_t i = 0; i < instance->warned_of.count; i++) {
        if (text_equal(instance->warned_of.items[i], what)) {
            return;
        }
    }
    *LIST_ADD(instance->warned_of) = what;
    log_warning("the mod %s has too many %s: the rest are dropped", manifest_of(instance)->name,
                what);
}

static void write_log(ModInstance *instance, const char *text) {
    if (!rate_limiter_allow(&instance->log_lines, instance->now, 1.0 / MOD_LOG_LINES_PER_SECOND,
                            MOD_LOG_BURST)) {
        mod_instance_warn_of_drop(instance, "log lines");
        return;
    }
    char line[MOD_TEXT_SIZE];
    mod_text_format(line, sizeof line, text);
    log_info("mod %s: %s", manifest_of(instance)->name, line);
}

static void read_setting(const ModInstance *instance, ModCall *call) {
    const char *name = call->arguments[0].text;
    const int32_t index = mod_manifest_find_setting(manifest_of(instance), name);
    if (index < 0) {
        mod_call_trap(call, MOD_MANIFEST_FILE " has no setting \"%s\"", name);
    } else if (mod_call_charge(call, SETTING_SEARCH_FUEL)) {
        call->result.f32 = instance->setup.mod.settings.values[index];
    }
}

static void handle_basic(ModInstance *instance, ModCall *call) {
    switch (call->import) {
    case MOD_IMPORT_log:
        write_log(instance, call->arguments[0].text);
        break;
    case MOD_IMPORT_random:
        call->result.i32 = random_int(&instance->random, 0, call->arguments[0].number - 1);
        break;
    case MOD_IMPORT_time:
        call->result.f64 = instance->now - instance->started;
        break;
    case MOD_IMPORT_setting:
        read_setting(instance, call);
        break;
    default:
        assert(call->import == MOD_IMPORT_event_data);
        mod_call_return_bytes(call, 0, instance->event.data, (size_t)instance->event.size);
    }
}

static void on_import(void *context, int32_t index, WasmValue *values) {
    ModInstance *instance = context;
    const ModImport *import = mod_import(instance->imports[index]);
    ModCall call;
    if (!mod_call_begin(&call, instance->imports[index], instance->wasm, values)) {
        return;
    }
    if (import->group == MOD_GROUP_BASIC) {
        handle_basic(instance, &call);
    } else if (import->group < MOD_GROUP_COMMANDS) {
        mod_scene_read(instance->setup.scene, &call);
    } else {
        instance->setup.handlers[import->group](instance->setup.context, &call);
    }
    if (import->result != MOD_TYPE_VOID) {
        values[0] = call.result;
    }
}

void mod_instance_switch_off(ModInstance *instance, const char *function, const char *cause) {
    const bool is_server = instance->setup.side == MOD_SERVER;
    // A server tells its players itself.
    (is_server ? log_write : log_write_alert)(LOG_WARNING, "the mod %s is switched off: in %s: %s",
                                              manifest_of(instance)->name, function, cause);
    wasm_instance_destroy(instance->wasm);
    instance->wasm = NULL;
}

static int32_t find_function(const WasmModule *module, const char *name, const char *signature) {
    const WasmExport found = wasm_module_export(module, name);
    return found.kind == WASM_FUNCTION && text_equal(found.signature, signature) ? found.index
                                                                                 : NO_FUNCTION;
}

ModInstance *mod_instance_create(const ModSetup *setup, Seconds now) {
    const Mod *mod = mod_retain(setup->mod.mod);
    const WasmModule *module = setup->side == MOD_SERVER ? mod->server : mod->client;
    ModInstance *instance = NEW(ModInstance);
    *instance = (ModInstance){*setup, .started = now, .now = now, .random.seed = setup->seed};
    instance->imports = NEW_ARRAY(ModImportId, wasm_module_import_count(module) + 1);
    for (int32_t i = 0; i < wasm_module_import_count(module); i++) {
        instance->imports[i] = mod_import_named(wasm_module_import(module, i).name);
    }
    for (ModExportId id = 0; id < MOD_EXPORT_COUNT; id++) {
        const ModExport *entry = mod_export(id);
        instance->functions[id] =
            (entry->sides & setup->side) != 0
                ? find_function(module, entry->name, mod_export_signature(entry).text)
                : NO_FUNCTION;
    }
    // Modules that are linked with a C library have their constructors there.
    instance->initialiser = find_function(module, "_initialize", ":");
    Error error;
    instance->wasm =
        wasm_instance_create(module, (WasmHost){on_import, instance, MOD_MAX_MEMORY}, &error);
    if (instance->wasm == NULL) {
        mod_instance_switch_off(instance, "loading", error.text);
    }
    return instance;
}

void mod_instance_destroy(ModInstance *instance) {
    if (instance != NULL) {
        wasm_instance_destroy(instance->wasm);
        mod_release(instance->setup.mod.mod);
        free(instance->imports);
        free(instance->warned_of.items);
        free(instance);
    }
}

static bool run(ModInstance *instance, int32_t function, const char *name, ModEvent event,
                int64_t call_fuel) {
    if (instance->wasm == NULL || function == NO_FUNCTION) {
        return instance->wasm != NULL;
    }
    WasmValue values[COUNT_OF(event.arguments)];
    for (int32_t i = 0; i < COUNT_OF(values); i++) {
        values[i].i32 = event.arguments[i];
    }
    const int64_t fuel = MIN(instance->fuel, call_fuel);
    wasm_set_fuel(instance->wasm, fuel);
    instance->event = event;
    Error error;
    if (!wasm_call(instance->wasm, function, values, &error)) {
        instance->fuel_used += fuel;
        mod_instance_switch_off(instance, name, error.text);
        return false;
    }
    instance->fuel_used += fuel - wasm_fuel(instance->wasm);
    instance->fuel -= fuel - wasm_fuel(instance->wasm);
    return true;
}

bool mod_instance_start(ModInstance *instance) {
    instance->fuel = MOD_START_FUEL;
    const bool is_on =
        run(instance, instance->initialiser, "_initialize", (ModEvent){0}, MOD_START_FUEL) &&
        run(instance, instance->functions[MOD_EXPORT_on_start], "on_start", (ModEvent){0},
            MOD_START_FUEL);
    instance->fuel = MOD_PERIOD_FUEL;
    return is_on;
}

void mod_instance_refuel(ModInstance *instance, Seconds now) {
    instance->now = now;
    instance->fuel = MOD_PERIOD_FUEL;
}

int64_t mod_instance_fuel(const ModInstance *instance) {
    return instance->fuel;
}

int64_t mod_instance_fuel_used(const ModInstance *instance) {
    return instance->fuel_used;
}

bool mod_instance_exports(const ModInstance *instance, ModExportId id) {
    return instance->wasm != NULL && instance->functions[id] != NO_FUNCTION;
}

bool mod_instance_call(ModInstance *instance, ModExportId id, ModEvent event) {
    return run(instance, instance->functions[id], mod_export(id)->name, event, MOD_CALL_FUEL);
}

bool mod_instance_is_on(const ModInstance *instance) {
    return instance->wasm != NULL;
}
