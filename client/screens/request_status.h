// Asking the community for something, and the line that says how it went.
#pragma once

#include "client/screens/page.h"

void page_ask_community(const PageContext *context, CommunityMessage request);
void page_change_contact(const PageContext *context, ContactAction action, NamedKey player);

// The player's last request, or NULL if it was made before the page opened.
const PlayerRequest *page_request(const PageContext *context);

// Whether that is of this kind, and has succeeded.
bool page_request_is_done(const PageContext *context, CommunityMessageKind kind);

// The wait with its Cancel button, the failure or the success. It has room for two lines.
void request_status(const PageContext *context, Rect row);

// A reason as a paragraph, with a capital letter and a full stop.
void paint_reason(const Ui *ui, Rect *rest, const char *reason, TextStyle style);
