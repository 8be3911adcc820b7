// The longest reigns that people have had on this server, kept in its store.
#pragma once

#include "hookline.h"

void records_load(void);

// A bot's reign does not count.
void records_add(int32_t player, int32_t seconds);

void records_show(int32_t player);
