// Edits of many nodes, and reading single fields back.

#include "support.h"

int main(void) {
    HitlaneScene *scene = new_scene();
    HitlaneNodeId root = add(scene, 0, hitlane_node_default());
    HitlaneNodeId ids[] = {add(scene, root, square(0, 0, 10)), add(scene, root, square(0, 0, 10))};
    float pair[2];
    int32_t depth;
    bool active;

    OK(node_set_sizes, scene, ids, ((const float[]){50, 40, 20, 20}), 2);
    CHECK(top(scene, 30, 30) == ids[0] && top(scene, 5, 5) == ids[1]);
    FAILS(INVALID, "finite", node_set_sizes, scene, ids, ((const float[]){1, 1, NAN, 1}), 2);
    OK(node_size, scene, ids[0], pair);
    CHECK(pair[0] == 50 && pair[1] == 40);

    OK(node_set_depths, scene, ids, ((const int32_t[]){3, -1}), 2);
    OK(node_depth, scene, ids[1], &depth);
    CHECK(depth == -1 && top(scene, 5, 5) == ids[0]);
    FAILS(NOT_FOUND, "graphic", node_depth, scene, root, &depth);

    OK(node_set_active_flags, scene, ids, ((const bool[]){false, true}), 2);
    OK(node_is_active, scene, ids[0], &active);
    CHECK(!active && top(scene, 5, 5) == ids[1]);
    FAILS(STALE, "node", node_set_active_flags, scene, ((const HitlaneNodeId[]){ids[1], 0}), ((const bool[]){0, 0}), 2);
    CHECK(top(scene, 5, 5) == ids[1]);

    OK(node_set_matrices, scene, ids + 1, ((const float[]){2, 0, 0, 1, 100, 50}), 1);
    OK(node_position, scene, ids[1], pair);
    CHECK(pair[0] == 100 && pair[1] == 50 && top(scene, 135, 55) == ids[1] && top(scene, 105, 75) == 0);

    HitlaneTransform transforms[] = {hitlane_transform_default(), hitlane_transform_default()}, read;
    transforms[1].position[0] = 60;
    transforms[1].rotation.degrees = 90;
    OK(node_set_transforms, scene, ids, transforms, 2);
    OK(node_transform, scene, ids[1], &read);
    CHECK(read.rotation.degrees == 90 && !read.has_axes && top(scene, 50, 10) == ids[1]);

    char json[512];
    size_t length;
    HitlaneScene *copy;
    OK(scene_write_json, scene, json, sizeof json, &length);
    OK(scene_read, json, length - 1, &copy);
    CHECK(top(copy, 50, 10) != 0 && top(copy, 70, 10) == 0);
    hitlane_scene_free(copy);
    hitlane_scene_free(scene);
    return 0;
}
