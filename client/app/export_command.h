// --export: runs an export to its end, with its progress in the log.
#pragma once

#include "client/app/launch_options.h"
#include "client/view/world/render_assets.h"

// It is cancelled by a signal, or when the clock reaches `end`. Exporting a demo uses neither `art`
// nor `prefs`, which may then be zeroed. `data_folder` has the player's own mods, and may be empty.
bool export_command_run(const LaunchOptions *options, const RenderAssets *art, const Prefs *prefs,
                        const char *data_folder, Seconds end, Error *error);
