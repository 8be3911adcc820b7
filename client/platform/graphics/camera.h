// What part of the world a viewport shows. Pure maths: a camera is a plain value, rebuilt each
// frame, and split screen is several of them.
#pragma once

#include "client/platform/graphics/geometry.h"

// A viewport of this size has a window scaling of 1.
enum { CAMERA_REFERENCE_WIDTH = 1920, CAMERA_REFERENCE_HEIGHT = 1080 };

typedef struct {
    Rect viewport; // in real pixels from the window's top left; not empty
    Vec2 centre;   // the world position in the middle of the viewport
    float fov;     // sent by the server; smaller sees more
} Camera;

// max(width / 1920, height / 1080), so that no window shape sees more than 16:9 does.
float camera_window_scaling(const Camera *camera);

// Pixels per world unit: FOV times window scaling. Every conversion goes through it.
float camera_scaling_factor(const Camera *camera);

Vec2 camera_world_to_pixel(const Camera *camera, Vec2 world);
Vec2 camera_pixel_to_world(const Camera *camera, Vec2 pixel);

// Mouse events come in window points, which are larger than pixels on a high-DPI screen.
Vec2 camera_mouse_to_world(const Camera *camera, Vec2 mouse_points, float pixels_per_point);

Rect camera_visible_world(const Camera *camera);

// From world units around `world` to pixels, for drawing something there.
Transform camera_transform(const Camera *camera, Vec2 world);
