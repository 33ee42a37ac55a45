// Checks and small builders for the tests.

#ifndef SUPPORT_H
#define SUPPORT_H

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "hitlane.h"

static HitlaneError error;

static inline void check(bool holds, const char *what, const char *file, int line) {
    if (!holds) {
        fprintf(stderr, "%s:%d: failed: %s\nlast message: %s\n", file, line, what, error.message);
        exit(EXIT_FAILURE);
    }
}

#define CHECK(holds) check(holds, #holds, __FILE__, __LINE__)
#define NEAR(a, b) CHECK(fabsf((a) - (b)) < 1e-3f)
#define OK(function, ...) CHECK(hitlane_##function(__VA_ARGS__, &error) == HITLANE_STATUS_OK)
// The call must end with this status, and with a message that has this text in it.
#define FAILS(code, text, function, ...)                                                                               \
    CHECK(hitlane_##function(__VA_ARGS__, &error) == HITLANE_STATUS_##code && error.status == HITLANE_STATUS_##code && \
          strstr(error.message, text))
#define AT hitlane_pointer_default

static inline HitlaneScene *new_scene(void) {
    HitlaneScene *scene;
    OK(scene_new, 200, 200, &scene);
    return scene;
}

static inline HitlaneNode square(float x, float y, float side) {
    HitlaneNode node = hitlane_node_default();
    node.transform.position[0] = x;
    node.transform.position[1] = y;
    node.size[0] = node.size[1] = side;
    node.has_graphic = true;
    return node;
}

static inline HitlaneNodeId add(HitlaneScene *scene, HitlaneNodeId parent, HitlaneNode node) {
    HitlaneNodeId id;
    OK(node_add, scene, parent ? HITLANE_PLACE_LAST_IN : HITLANE_PLACE_ROOT, parent, &node, &id);
    return id;
}

static inline HitlaneHit top_hit(const HitlaneScene *scene, HitlanePointer pointer) {
    HitlaneQuery *query = hitlane_query_new();
    HitlaneHit hit;
    OK(query_top, query, scene, pointer, &hit);
    hitlane_query_free(query);
    return hit;
}

// Commits, and gives the top node.
static inline HitlaneNodeId top(HitlaneScene *scene, float x, float y) {
    OK(scene_commit, scene);
    return top_hit(scene, AT(x, y)).node;
}

// A graphic that fills the view of a default camera, 10 in front of it, and that every blocker can hide.
static inline HitlaneNode wall(HitlaneCameraId camera) {
    HitlaneNode node = square(-50, -50, 100);
    node.transform.position[2] = 10;
    node.has_canvas = node.canvas.has_blocking = true;
    node.canvas.mode = HITLANE_CANVAS_MODE_WORLD;
    node.canvas.camera = camera;
    node.canvas.blocking = HITLANE_BLOCKING_ALL;
    return node;
}

#endif
