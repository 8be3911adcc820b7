// Keeps an unfinished tournament in the data folder, for a server that is started again.
#pragma once

#include "server/tournament/tournament_record.h"

// One that has not moved on for this long is not taken up again.
enum { STALE_TOURNAMENT_SECONDS = 6 * 60 * 60 };

typedef struct TournamentFile TournamentFile;

// With an empty `folder` nothing is kept. Destroying it waits for the last save.
TournamentFile *tournament_file_create(const char *folder, bool threaded);
void tournament_file_destroy(TournamentFile *file);

// For start-up, since it waits for the disk. Fills in the bracket, the entrants and the date of the
// save, and returns whether there is a tournament to go on with. A file that cannot be read is
// reported, and kept under another name.
bool tournament_file_load(TournamentFile *file, int64_t date, TournamentView *view,
                          TournamentRecord *record, int64_t *saved);

// Both return at once, and are carried out in order.
void tournament_file_save(TournamentFile *file, int64_t date, const TournamentView *view,
                          const TournamentRecord *record);
void tournament_file_remove(TournamentFile *file);
