// The mutators as a grid of buttons, for the pages that switch them.
#pragma once

#include "client/ui/widgets.h"
#include "shared/sim/mutator.h"

// Cuts a heading and the grid from the top of `rest`. Those of `on` are lit. Returns the index of
// the one that was pressed, or NO_MUTATOR.
int32_t mutator_buttons(Ui *ui, Rect *rest, MutatorSet on);
