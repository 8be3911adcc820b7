// Exports a part of a demo into the data folder, over the demo player. It shows the progress, and
// then the result. Closing it cancels the export.
#pragma once

#include "client/screens/screen.h"

extern const ScreenType EXPORT_SCREEN;

// An MP4 has the window's size, and a GIF its shape. `data_folder` may be empty. The art and the
// preferences must outlive the screen.
Screen export_screen_create(const ExportRequest *request, const RenderAssets *art,
                            const Prefs *prefs, const char *data_folder);
