// The button that pauses or resumes the match: at once for staff, and otherwise by a vote.
#pragma once

#include "client/screens/page.h"

void pause_button(const PageContext *context, Rect area);
