#include "tests/lab/wasm_spec.h"

#include "shared/base/file.h"
#include "shared/base/json.h"
#include "shared/base/log.h"
#include "shared/base/memory.h"
#include "shared/base/path.h"
#include "shared/base/text.h"
#include "shared/wasm/limits.h"
#include "shared/wasm/numerics.h"
#include "shared/wasm/wasm.h"

#include <inttypes.h>

enum { FILE_LIMIT = 64 << 20, MAX_MEMORY = 1 << 30, FUEL = 1 << 30 };

typedef enum { PASSED, FAILED, SKIPPED } Verdict;

// How far a module got.
typedef enum { UNREADABLE, UNSUPPORTED, INVALID, LOADED, UNLINKABLE, UNINSTANTIABLE, READY } Stage;

typedef struct Subject Subject;

// The function that an import stands for. Without an owner, it does nothing.
typedef struct {
    const Subject *owner;
    int32_t function;
} Link;

// A module of the script.
struct Subject {
    const char *name; // such as "$M", or empty
    Stage stage;
    Bytes bytes;
    WasmModule *module;
    WasmInstance *instance;
    LIST(Link) links; // one for each import
};

typedef struct {
    const char *name;
    Subject *subject;
} Registration;

typedef struct {
    char folder[PATH_SIZE];
    LIST(Subject *) subjects;         // from "module" commands
    LIST(Registration) registrations; // under the names that others import them by
    Error error;                      // why the current command failed
} Script;

#define FAILURE(script, ...) (error_set(&(script)->error, __VA_ARGS__), FAILED)

static bool contains(Bytes bytes, const void *part, size_t size) {
    for (size_t i = 0; i + size <= bytes.size; i++) {
        if (memcmp(bytes.data + i, part, size) == 0) {
            return true;
        }
    }
    return false;
}

// --- Loading and linking

static Subject *subject_load(Script *script, const cJSON *command) {
    Subject *subject = NEW(Subject);
    subject->name = json_text_or(command, "name", "");
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s", script->folder, json_text_or(command, "filename", ""));
    if (text_equal(json_text_or(command, "module_type", ""), "text")) {
        error_set(&script->error, "in text form");
        subject->stage = UNSUPPORTED;
    } else if (file_read(path, FILE_LIMIT, &subject->bytes, &script->error)) {
        subject->module =
            wasm_module_load(subject->bytes.data, subject->bytes.size, &script->error);
        subject->stage = subject->module != NULL                                ? LOADED
                         : strstr(script->error.text, WASM_UNSUPPORTED) != NULL ? UNSUPPORTED
                                                                                : INVALID;
    }
    return subject;
}

static void subject_destroy(Subject *subject) {
    wasm_instance_destroy(subject->instance);
    wasm_module_destroy(subject->module);
    free(subject->bytes.data);
    free(subject->links.items);
    free(subject);
}

static bool call(const Subject *subject, int32_t function, WasmValue *values, Error *error) {
    wasm_set_fuel(subject->instance, FUEL);
    return wasm_call(subject->instance, function, values, error);
}

static void call_link(void *context, int32_t import, WasmValue *values) {
    const Subject *subject = context;
    const Link link = subject->links.items[import];
    Error error;
    if (link.owner != NULL && !call(link.owner, link.function, values, &error)) {
        wasm_trap(subject->instance, "%s", error.text);
    }
}

// The module "spectest" is every script's to import from.
static bool is_spectest_function(WasmImport import) {
    static const char *const FUNCTIONS[][2] = {
        {"print", ":"},           {"print_i32", "i:"}, {"print_i64", "l:"},
        {"print_f32", "f:"},      {"print_f64", "d:"}, {"print_i32_f32", "if:"},
        {"print_f64_f64", "dd:"},
    };
    for (int32_t i = 0; i < COUNT_OF(FUNCTIONS); i++) {
        if (text_equal(import.name, FUNCTIONS[i][0]) &&
            text_equal(import.signature, FUNCTIONS[i][1])) {
            return text_equal(import.module, "spectest");
        }
    }
    return false;
}

static const Subject *find_registered(const Script *script, const char *name) {
    for (int32_t i = script->registrations.count - 1; i >= 0; i--) {
        if (text_equal(script->registrations.items[i].name, name)) {
            return script->registrations.items[i].subject;
        }
    }
    return NULL;
}

static Stage link_import(Script *script, WasmImport import, Link *link) {
    *link = (Link){.owner = find_registered(script, import.module)};
    if (link->owner != NULL && link->owner->stage == UNSUPPORTED) {
        return UNSUPPORTED;
    }
    if (link->owner != NULL) {
        const WasmExport target = wasm_module_export(link->owner->module, import.name);
        link->function = target.index;
        if (target.kind == WASM_FUNCTION && text_equal(target.signature, import.signature)) {
            return LOADED;
        }
    } else if (is_spectest_function(import)) {
        return LOADED;
    }
    error_set(&script->error, "nothing matches the import %s.%s", import.module, import.name);
    return UNLINKABLE;
}

// A module that we cannot run might have changed the memory, table or globals of those that it
// imports from. Later commands expect such changes, so those modules are skipped from now on, and
// so are the ones that call them. Its imports were never read, so we look for the names in its
// bytes.
static void skip_linked_modules(Script *script, const Subject *skipped) {
    for (int32_t i = 0; i < script->registrations.count; i++) {
        const Registration *registration = &script->registrations.items[i];
        if (contains(skipped->bytes, registration->name, strlen(registration->name))) {
            registration->subject->stage = UNSUPPORTED;
        }
    }
    for (int32_t i = 0; i < script->subjects.count; i++) {
        Subject *subject = script->subjects.items[i];
        for (int32_t j = 0; j < subject->links.count; j++) {
            const Subject *owner = subject->links.items[j].owner;
            if (owner != NULL && owner->stage == UNSUPPORTED) {
                subject->stage = UNSUPPORTED;
            }
        }
    }
}

static Subject *subject_instantiate(Script *script, const cJSON *command) {
    Subject *subject = subject_load(script, command);
    for (int32_t i = 0; subject->stage == LOADED && i < wasm_module_import_count(subject->module);
         i++) {
        subject->stage =
            link_import(script, wasm_module_import(subject->module, i), LIST_ADD(subject->links));
    }
    if (subject->stage == LOADED) {
        const WasmHost host = {call_link, subject, MAX_MEMORY};
        subject->instance = wasm_instance_create(subject->module, host, &script->error);
        subject->stage = subject->instance != NULL ? READY : UNINSTANTIABLE;
    } else if (subject->stage == UNSUPPORTED) {
        skip_linked_modules(script, subject);
    }
    return subject;
}

// The last module with that name, or without a name the last of all. NULL if there is none.
static Subject *find_subject(const Script *script, const char *name) {
    for (int32_t i = script->subjects.count - 1; i >= 0; i--) {
        if (name == NULL || text_equal(script->subjects.items[i]->name, name)) {
            return script->subjects.items[i];
        }
    }
    return NULL;
}

// PASSED if commands can use it.
static Verdict check_ready(Script *script, const Subject *subject) {
    if (subject != NULL && subject->stage == UNSUPPORTED) {
        return SKIPPED;
    }
    return subject != NULL && subject->stage == READY ? PASSED
                                                      : FAILURE(script, "its module is missing");
}

// --- Commands on modules

static Verdict run_module(Script *script, const cJSON *command) {
    Subject *subject = subject_instantiate(script, command);
    *LIST_ADD(script->subjects) = subject;
    return subject->stage == READY ? PASSED : subject->stage == UNSUPPORTED ? SKIPPED : FAILED;
}

static Verdict run_register(Script *script, const cJSON *command) {
    Subject *subject = find_subject(script, json_text_or(command, "name", NULL));
    const Verdict verdict = check_ready(script, subject);
    if (verdict != FAILED) {
        *LIST_ADD(script->registrations) = (Registration){json_text_or(command, "as", ""), subject};
    }
    return verdict;
}

// WebAssembly 1.0 forbids padding the table index of call_indirect, and Lime1 allows it.
static bool forbids_padded_table_index(const Subject *subject, const char *cause) {
    static const uint8_t PADDED_CALL[] = {0x11, 0x00, 0x80};
    return text_equal(cause, "zero flag expected") &&
           contains(subject->bytes, PADDED_CALL, sizeof PADDED_CALL);
}

static Verdict expect_refusal(Script *script, const cJSON *command) {
    Subject *subject = subject_load(script, command);
    const char *cause = json_text_or(command, "text", "no cause");
    Verdict verdict = subject->stage == INVALID ? PASSED : FAILED;
    if (subject->stage == UNSUPPORTED) {
        // That shows nothing, unless the feature is the fault, as with "multiple memories".
        const bool is_the_fault =
            subject->bytes.data != NULL && strstr(script->error.text, cause) != NULL;
        verdict = is_the_fault ? PASSED : SKIPPED;
    } else if (subject->stage == LOADED) {
        verdict = forbids_padded_table_index(subject, cause)
                      ? SKIPPED
                      : FAILURE(script, "it loads, despite \"%s\"", cause);
    }
    subject_destroy(subject);
    return verdict;
}

static Verdict expect_no_instance(Script *script, const cJSON *command) {
    Subject *subject = subject_instantiate(script, command);
    const Stage stage = subject->stage;
    subject_destroy(subject);
    // Versions of the tests differ on which command a segment that does not fit gets.
    const char *cause = json_text_or(command, "text", "no cause");
    const Stage expected = strstr(cause, "import") != NULL ? UNLINKABLE : UNINSTANTIABLE;
    if (stage == READY) {
        return FAILURE(script, "it is instantiated, despite \"%s\"", cause);
    }
    return stage == expected ? PASSED : stage == UNSUPPORTED ? SKIPPED : FAILED;
}

// --- Commands with an action

// The letter of the type of {"type", "value"}, or '?'.
static char type_letter(const cJSON *value) {
    static const char *const NAMES[] = {"i32", "i64", "f32", "f64"};
    for (int32_t i = 0; i < COUNT_OF(NAMES); i++) {
        if (text_equal(json_text_or(value, "type", ""), NAMES[i])) {
            return "ilfd"[i];
        }
    }
    return '?';
}

static bool is_64_bit(const cJSON *value) {
    return type_letter(value) == 'l' || type_letter(value) == 'd';
}

// Floats too are written as the decimal number of their bits.
static uint64_t value_bits(const cJSON *value) {
    return strtoull(json_text_or(value, "value", ""), NULL, 10);
}

static void append_letters(char *out, size_t size, const cJSON *values) {
    const cJSON *value = NULL;
    cJSON_ArrayForEach (value, values) {
        text_append(out, size, "%c", type_letter(value));
    }
}

static Verdict check_results(Script *script, const cJSON *expected, const WasmValue *results) {
    const cJSON *value = NULL;
    cJSON_ArrayForEach (value, expected) {
        const bool wide = is_64_bit(value);
        const uint64_t bits = wide ? results->u64 : results->u32;
        const uint64_t nan = wide ? F64_CANONICAL_NAN : F32_CANONICAL_NAN;
        const uint64_t sign = wide ? F64_SIGN : F32_SIGN;
        const char *text = json_text_or(value, "value", "");
        const bool matches = text_equal(text, "nan:canonical")    ? (bits & ~sign) == nan
                             : text_equal(text, "nan:arithmetic") ? (bits & nan) == nan
                                                                  : bits == value_bits(value);
        if (!matches) {
            return FAILURE(script, "it gives %" PRIu64 ", not %s", bits, text);
        }
        results++;
    }
    return PASSED;
}

// Performs the command's action. PASSED means that it was performed, even if it trapped.
static Verdict perform(Script *script, const cJSON *command, WasmValue *values, bool *trapped) {
    const cJSON *action = json_get(command, "action");
    const Subject *subject = find_subject(script, json_text_or(action, "module", NULL));
    const Verdict ready = check_ready(script, subject);
    if (ready != PASSED) {
        return ready;
    }
    const char *name = json_text_or(action, "field", "");
    const WasmExport target = wasm_module_export(subject->module, name);
    const cJSON *expected = json_get(command, "expected");
    if (text_equal(json_text_or(action, "type", ""), "get")) {
        if (target.kind != WASM_GLOBAL || cJSON_GetArraySize(expected) != 1) {
            return FAILURE(script, "there is no global \"%s\" with such a value", name);
        }
        values[0] = wasm_global(subject->instance, target.index);
        return PASSED;
    }
    char signature[2 * WASM_MAX_PARAMS] = "";
    append_letters(signature, sizeof signature, json_get(action, "args"));
    text_append(signature, sizeof signature, ":");
    append_letters(signature, sizeof signature, expected);
    if (target.kind != WASM_FUNCTION || !text_equal(target.signature, signature)) {
        return FAILURE(script, "there is no function \"%s\" of type %s", name, signature);
    }
    WasmValue *value = values;
    const cJSON *argument = NULL;
    cJSON_ArrayForEach (argument, json_get(action, "args")) {
        const uint64_t bits = value_bits(argument);
        *value++ =
            is_64_bit(argument) ? (WasmValue){.u64 = bits} : (WasmValue){.u32 = (uint32_t)bits};
    }
    *trapped = !call(subject, target.index, values, &script->error);
    return PASSED;
}

// Either may say more: "unreachable" matches "unreachable executed, in function 1".
static bool is_same_cause(const char *trap, const char *expected) {
    return strncmp(trap, expected, MIN(strcspn(trap, ","), strlen(expected))) == 0;
}

static Verdict run_action(Script *script, const cJSON *command) {
    WasmValue values[WASM_MAX_PARAMS] = {0};
    bool trapped = false;
    const Verdict verdict = perform(script, command, values, &trapped);
    if (verdict != PASSED) {
        return verdict;
    }
    const char *type = json_text_or(command, "type", "");
    if (text_equal(type, "assert_trap") || text_equal(type, "assert_exhaustion")) {
        const char *cause = json_text_or(command, "text", "");
        if (!trapped) {
            return FAILURE(script, "it does not trap with \"%s\"", cause);
        }
        return is_same_cause(script->error.text, cause) ? PASSED : FAILED;
    }
    if (trapped) {
        return FAILED;
    }
    if (text_equal(type, "assert_return")) {
        return check_results(script, json_get(command, "expected"), values);
    }
    return text_equal(type, "action") ? PASSED : FAILURE(script, "it throws no exception");
}

// --- The script

static Verdict run_command(Script *script, const cJSON *command) {
    static const struct {
        const char *type;
        Verdict (*run)(Script *script, const cJSON *command);
    } COMMANDS[] = {
        {"module", run_module},
        {"register", run_register},
        {"action", run_action},
        {"assert_return", run_action},
        {"assert_trap", run_action},
        {"assert_exhaustion", run_action},
        {"assert_exception", run_action},
        {"assert_malformed", expect_refusal},
        {"assert_invalid", expect_refusal},
        {"assert_unlinkable", expect_no_instance},
        {"assert_uninstantiable", expect_no_instance},
    };
    for (int32_t i = 0; i < COUNT_OF(COMMANDS); i++) {
        if (text_equal(json_text_or(command, "type", ""), COMMANDS[i].type)) {
            return COMMANDS[i].run(script, command);
        }
    }
    return FAILURE(script, "unknown command");
}

// cJSON cannot hold a NUL, so each \u0000 becomes the two bytes that wasm.h has for it.
static cJSON *load_script(const char *path, Error *error) {
    Bytes bytes;
    if (!file_read(path, FILE_LIMIT, &bytes, error)) {
        return NULL;
    }
    uint8_t *out = bytes.data;
    for (const uint8_t *at = bytes.data; at < bytes.data + bytes.size;) {
        if (strncmp((const char *)at, "\\u0000", 6) == 0) {
            *out++ = 0xC0;
            *out++ = 0x80;
            at += 6;
            continue;
        }
        if (at[0] == '\\' && at[1] == '\\') {
            *out++ = *at++;
        }
        *out++ = *at++;
    }
    *out = '\0';
    cJSON *json = json_parse((const char *)bytes.data, (size_t)(out - bytes.data), error);
    free(bytes.data);
    if (json == NULL) {
        error_add_context(error, "%s", path);
    }
    return json;
}

bool wasm_spec_run(const char *path, WasmSpecCounts *counts, Error *error) {
    cJSON *json = load_script(path, error);
    if (json == NULL) {
        return false;
    }
    const cJSON *commands = NULL;
    if (!json_array(json, "commands", &commands, error)) {
        cJSON_Delete(json);
        return FAIL_IN(error, "%s", path);
    }
    Script script = {0};
    path_folder(path, script.folder);
    *counts = (WasmSpecCounts){0};
    const cJSON *command = NULL;
    cJSON_ArrayForEach (command, commands) {
        const Verdict verdict = run_command(&script, command);
        counts->passed += verdict == PASSED;
        counts->failed += verdict == FAILED;
        counts->skipped += verdict == SKIPPED;
        if (verdict == FAILED) {
            log_warning("line %.0f: %s: %s", json_number_or(command, "line", 0),
                        json_text_or(command, "type", ""), script.error.text);
        }
    }
    for (int32_t i = 0; i < script.subjects.count; i++) {
        subject_destroy(script.subjects.items[i]);
    }
    free(script.subjects.items);
    free(script.registrations.items);
    cJSON_Delete(json);
    return true;
}
