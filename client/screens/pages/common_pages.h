// The pages that open both from the menu and over a match.
#pragma once

#include "client/screens/page.h"

extern const Page *const COMMON_PAGES[];
