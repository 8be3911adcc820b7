// Command lines, described by a table that also writes --help.
#pragma once

#include "shared/base/error.h"

enum { MAX_OPTIONS = 64 };

typedef struct Option Option;

// Stores `text` in `option->target`, or says what is wrong with it.
typedef bool OptionReader(const Option *option, const char *text, Error *error);

struct Option {
    const char *name;  // without the dashes; NULL for a required argument given by position
    const char *value; // what --help calls the value; NULL for a switch, which takes none
    const char *help;
    OptionReader *read;
    void *target;
    double low, high; // for numbers
    bool required;
    bool guards_access; // so a slip in it must be an error, and never leave it at its default
    bool takes_list;    // even though it guards access
};

OptionReader option_switch; // bool; also takes true, false, on, off, yes, no, 1 and 0
OptionReader option_buffer; // char[high]: one line of UTF-8
OptionReader option_bytes;  // char[high]: any bytes
OptionReader option_path;   // the same, but a leading ~ is the home folder
OptionReader option_text;   // const char *, pointing into the arguments
OptionReader option_int;    // int32_t
OptionReader option_seed;   // uint32_t
OptionReader option_number; // double

typedef struct {
    const char *name; // as typed, such as "hookline-lab move"
    const char *summary;
    const Option *options;
    int32_t option_count;
} Program;

// Reads `--name value` and `--name=value`, skipping arguments[0]. Returns false if the program
// should now exit with *code: after --help, --version, or a mistake, which it has reported.
bool options_parse(const Program *program, int count, char *const *arguments, ExitCode *code);

// An option as a file or a console names it: in any letter case, and with _, -, a space or nothing
// between words. The error for an unknown name gives the nearest.
const Option *options_find(const Option *options, int32_t count, const char *name, Error *error);

// The option whose name takes the fewest edits of a letter to reach, and how many.
const Option *options_nearest(const Option *options, int32_t count, const char *name,
                              int32_t *distance);

// This build's version, such as "1.2.0".
const char *build_version(void);
