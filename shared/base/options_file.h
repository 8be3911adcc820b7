// Config files, which name options: {"version": 1, "rotation": ["a", "b"], "tune": {"gravity": 9}}.
#pragma once

#include "shared/base/options.h"

// Any mistake that could leave an option that guards access at its default is an error.
bool options_read_file(const Option *options, int32_t count, const char *path, Error *error);

// For --config: as option_text, but it may be given only once.
OptionReader option_config_path;

// As options_parse. If that sets `*path`, it then reads that file and the flags again, so that
// flags win. The file cannot set the first `flags_only` options.
bool options_parse_with_file(const Program *program, int32_t flags_only, const char *const *path,
                             int count, char *const *arguments, ExitCode *code);
