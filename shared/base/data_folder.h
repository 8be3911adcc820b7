// The folder in which a server, a relay or a community keeps its files.
#pragma once

#include "shared/base/error.h"

// Creates it, and removes what killed saves have left there. The usual folder becomes private; any
// other keeps its permissions, since it may be shared on purpose.
bool data_folder_prepare(const char *folder, Error *error);
