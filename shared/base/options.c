#include "shared/base/options.h"

#include "shared/base/path.h"
#include "shared/base/system_paths.h"
#include "shared/base/text.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

const char *build_version(void) {
    return HOOKLINE_VERSION;
}

bool option_switch(const Option *option, const char *text, Error *error) {
    static const char *const WORDS[] = {"true", "false", "on", "off", "yes", "no", "1", "0"};
    for (int32_t i = 0; i < COUNT_OF(WORDS); i++) {
        if (text == NULL || text_equal_ignoring_case(text, WORDS[i])) {
            *(bool *)option->target = i % 2 == 0;
            return true;
        }
    }
    return FAIL(error, "\"%s\" is not true or false", text);
}

bool option_bytes(const Option *option, const char *text, Error *error) {
    if (strlen(text) >= (size_t)option->high) {
        return FAIL(error, "it is longer than %.0f bytes", option->high - 1);
    }
    memcpy(option->target, text, strlen(text) + 1);
    return true;
}

bool option_path(const Option *option, const char *text, Error *error) {
    char path[PATH_SIZE];
    return path_expand_home(text, path, error) && option_bytes(option, path, error);
}

bool option_buffer(const Option *option, const char *text, Error *error) {
    if (!option_bytes(option, text, error)) {
        return false;
    }
    text_copy(option->target, (size_t)option->high, text);
    return text_equal(option->target, text) || FAIL(error, "it is not one line of UTF-8");
}

bool option_text(const Option *option, const char *text, Error *error) {
    (void)error;
    *(const char **)option->target = text;
    return true;
}

static bool read_integer(const char *text, int64_t low, int64_t high, int64_t *value,
                         Error *error) {
    return (text_to_int(text, value) && *value >= low && *value <= high) ||
           FAIL(error, "\"%s\" is not a whole number from %lld to %lld", text, (long long)low,
                (long long)high);
}

bool option_int(const Option *option, const char *text, Error *error) {
    int64_t value = 0;
    if (!read_integer(text, (int64_t)option->low, (int64_t)option->high, &value, error)) {
        return false;
    }
    *(int32_t *)option->target = (int32_t)value;
    return true;
}

bool option_seed(const Option *option, const char *text, Error *error) {
    int64_t value = 0;
    if (!read_integer(text, 0, UINT32_MAX, &value, error)) {
        return false;
    }
    *(uint32_t *)option->target = (uint32_t)value;
    return true;
}

bool option_number(const Option *option, const char *text, Error *error) {
    double value = 0;
    if (!text_to_number(text, &value) || value < option->low || value > option->high) {
        return FAIL(error, "\"%s\" is not a number from %g to %g", text, option->low, option->high);
    }
    *(double *)option->target = value;
    return true;
}

typedef struct {
    char text[64];
} Label;

static Label label_of(const Option *option) {
    Label label = {{0}};
    if (option->name != NULL) {
        text_append(label.text, sizeof label.text, "--%s%s", option->name,
                    option->value != NULL ? " " : "");
    }
    text_append(label.text, sizeof label.text, "%s", option->value != NULL ? option->value : "");
    return label;
}

static bool is_required(const Option *option) {
    return option->required || option->name == NULL;
}

static void print_help(const Program *program) {
    printf("Usage: %s", program->name);
    for (int32_t i = 0; i < program->option_count; i++) {
        if (is_required(&program->options[i])) {
            printf(" %s", label_of(&program->options[i]).text);
        }
    }
    printf(" [options]\n%s\n\n", program->summary);
    for (int32_t i = 0; i < program->option_count; i++) {
        printf("  %-26s  %s\n", label_of(&program->options[i]).text, program->options[i].help);
    }
    printf("  %-27s %s\n  %-27s %s\n", "--help", "show this text", "--version", "show the version");
}

// The option that an argument names, or else the first unfilled place for a bare argument.
static const Option *find_option(const Program *program, const char *argument, const bool *given) {
    const size_t length = strcspn(argument, "=");
    for (int32_t i = 0; i < program->option_count; i++) {
        const char *name = program->options[i].name;
        const bool matches = name == NULL
                                 ? argument[0] != '-' && !given[i]
                                 : length == strlen(name) + 2 && strncmp(argument, "--", 2) == 0 &&
                                       strncmp(argument + 2, name, length - 2) == 0;
        if (matches) {
            return &program->options[i];
        }
    }
    return NULL;
}

static bool read_arguments(const Program *program, int count, char *const *arguments,
                           Error *error) {
    assert(program->option_count <= MAX_OPTIONS);
    bool given[MAX_OPTIONS] = {false};
    for (int i = 1; i < count; i++) {
        const char *argument = arguments[i];
        const Option *option = find_option(program, argument, given);
        if (option == NULL) {
            return FAIL(error, "unknown %s \"%s\"", argument[0] == '-' ? "flag" : "argument",
                        argument);
        }
        const char *equals = strchr(argument, '=');
        const char *value = option->name == NULL ? argument : equals != NULL ? equals + 1 : NULL;
        if (value == NULL && option->value != NULL) {
            if (++i == count) {
                return FAIL(error, "%s needs a value: %s", argument, label_of(option).text);
            }
            value = arguments[i];
        }
        if (!option->read(option, value, error)) {
            return FAIL_IN(error, "%s", label_of(option).text);
        }
        given[option - program->options] = true;
    }
    for (int32_t i = 0; i < program->option_count; i++) {
        if (is_required(&program->options[i]) && !given[i]) {
            return FAIL(error, "%s is missing", label_of(&program->options[i]).text);
        }
    }
    return true;
}

// Lower case, without what stands between the words.
static Label letters_of(const char *name) {
    Label letters = {{0}};
    for (size_t used = 0; *name != '\0' && used < sizeof letters.text - 1; name++) {
        if (strchr("-_ ", *name) == NULL) {
            letters.text[used++] = (char)tolower((unsigned char)*name);
        }
    }
    return letters;
}

const Option *options_nearest(const Option *options, int32_t count, const char *name,
                              int32_t *distance) {
    const Label typed = letters_of(name);
    const Option *nearest = NULL;
    for (const Option *option = options; option < options + count; option++) {
        const int32_t edits = text_edit_distance(typed.text, letters_of(option->name).text);
        if (nearest == NULL || edits < *distance) {
            nearest = option;
            *distance = edits;
        }
    }
    return nearest;
}

const Option *options_find(const Option *options, int32_t count, const char *name, Error *error) {
    int32_t distance = 0;
    const Option *nearest = options_nearest(options, count, name, &distance);
    if (distance > 0) {
        error_set(error, "there is no setting \"%s\"; the nearest is \"%s\"", name, nearest->name);
        return NULL;
    }
    return nearest;
}

bool options_parse(const Program *program, int count, char *const *arguments, ExitCode *code) {
    *code = EXIT_DONE;
    for (int i = 1; i < count; i++) {
        if (text_equal(arguments[i], "--help") || text_equal(arguments[i], "-h")) {
            print_help(program);
            return false;
        }
        if (text_equal(arguments[i], "--version")) {
            printf("%s %s\n", program->name, build_version());
            return false;
        }
    }
    Error error;
    if (read_arguments(program, count, arguments, &error)) {
        return true;
    }
    text_copy(error.text, sizeof error.text, error.text);
    fprintf(stderr, "%s: %s\nTry \"%s --help\".\n", program->name, error.text, program->name);
    *code = EXIT_USAGE;
    return false;
}
