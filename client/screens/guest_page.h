// /guest: a guest chooses a name and a skin, with their pad and in their own part of the screen.
#pragma once

#include "client/screens/page_stack.h"

// The least room that it needs, in UI units. It is in no table of pages.
#define GUEST_PAGE_SIZE ((Vec2){580, 356})

extern const Page GUEST_PAGE;

// Opens it for the seat of the stack's owner.
void guest_page_open(PageStack *stack);
