// The files that a map refers to. Maps are untrusted, and these files are sent to everyone who
// joins, so no reference may lead out of the map's own folder.
#pragma once

#include "shared/base/file.h"
#include "shared/base/path.h"

enum { MAP_FILES_MAX_LOOKUPS = 2048 };

// The game's own tileset and its image are found by name, wherever a map says that they are.
#define GAME_TILESET_FILE "hookline.tsj"
#define GAME_TILESET_IMAGE "game.png"

typedef struct {
    void (*visit)(const char *path, void *context); // may be NULL
    void *context;
} FileVisitor;

typedef struct {
    char root[PATH_SIZE]; // absolute, with a slash at the end
    FileVisitor visitor;  // called for every file looked for
    int32_t lookups;
} MapFiles;

typedef struct {
    char relative[PATH_SIZE]; // to the map's folder; two references to one file agree on it
    char path[PATH_SIZE];     // to read it from
    bool exists;
} ResolvedFile;

bool map_files_init(MapFiles *folder, const char *map_path, FileVisitor visitor, Error *error);

// A reference's file name without its folders, for text that players may be sent.
const char *reference_file_name(const char *reference);

// Follows a reference made by the file `from`, which is a ResolvedFile's `relative`, or "" for the
// map itself. Letter case is matched as by path_match_case. A file that is merely missing is no
// failure.
bool map_files_find(MapFiles *folder, const char *from, const char *reference, ResolvedFile *file,
                    Error *error);
