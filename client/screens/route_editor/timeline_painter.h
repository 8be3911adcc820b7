// Draws the route editor's timeline into the UI's draw list.
#pragma once

#include "client/screens/route_editor/timeline_pane.h"
#include "client/view/entities/entity_art.h"

void timeline_paint(const TimelinePane *pane, const EditorView *view, const Ui *ui,
                    const EntityArt *entity_art);
