// Loads maps on a thread, so that no tick waits for one. The caller asks again until they are
// there.
#pragma once

#include "server/config/rotation.h"

typedef struct MapLoader MapLoader;

// Unless `threaded`, the first request is answered at once, so that tests are deterministic.
MapLoader *map_loader_create(bool threaded);
void map_loader_destroy(MapLoader *loader);

// As rotation_read. It also fails when the load has only begun, or is yet to end, and then the
// loader is busy. A result for other names is thrown away.
bool map_loader_take(MapLoader *loader, const MapNames *names, Rotation *rotation, Error *error);

// Whether the last map_loader_take failed only because it was too early.
bool map_loader_is_busy(const MapLoader *loader);

// False while a load is under way. Once it has returned true, the loader is not busy.
bool map_loader_poll(MapLoader *loader);

// Throws away a result that was never taken, since its files may change.
void map_loader_forget(MapLoader *loader);
