// Tells Infection's bots where to go: the infected hunt, and survivors keep together and flee.
#pragma once

// Picks the place where survivors gather.
void bots_begin_round(void);

void bots_tick(void);
