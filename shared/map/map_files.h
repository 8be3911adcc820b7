// The files that a map refers to. Maps are untrusted, and their images are sent to everyone who
// joins, so docs/maps.md limits where each kind of file may be.
#pragma once

#include "shared/base/file.h"
#include "shared/map/tiled/tiled_project.h"

enum { MAP_FILES_MAX_LOOKUPS = 2048 };

// The game's own tileset and its image are found by name, if they are not where a map says.
#define GAME_TILESET_FILE "hookline.tsj"
#define GAME_TILESET_IMAGE "game.png"

typedef struct {
    void (*visit)(const char *path, void *context); // may be NULL
    void *context;
} FileVisitor;

typedef struct {
    char root[PATH_SIZE]; // the map's folder: resolved, with a slash at the end
    FileVisitor visitor;  // called for every file looked for
    int32_t lookups;
    TiledProject *project;
} MapFiles;

typedef enum { MAP_FILE_TILESET_OR_TEMPLATE, MAP_FILE_IMAGE } MapFileKind;

typedef struct {
    char location[PATH_SIZE]; // that its own references start from; the same for each use of it
    char path[PATH_SIZE];     // to read it from, which differs only for the game's own files
    bool exists;
} ResolvedFile;

bool map_files_init(MapFiles *files, const char *map_path, FileVisitor visitor, Error *error);
void map_files_release(MapFiles *files);

// A reference's file name without its folders, for text that players may be sent.
const char *reference_file_name(const char *reference);

// Follows a reference made by the file `from`, which is a ResolvedFile's `location`, or "" for the
// map itself. Letter case is matched as by path_match_case. A file that is merely missing is no
// failure. The error says what to do, but does not name the reference.
bool map_files_find(MapFiles *files, MapFileKind kind, const char *from, const char *reference,
                    ResolvedFile *file, Error *error);
