// A round robin on the bracket page: its table, and beside that the matches being played.
#pragma once

#include "client/screens/page.h"

void round_robin_table_run(const PageContext *context, Rect area);
