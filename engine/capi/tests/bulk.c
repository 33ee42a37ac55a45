// Many nodes or records at once, and reading single fields back.

#include "support.h"

static void nodes_are_added_together(void) {
    HitlaneScene *scene = new_scene();
    HitlaneNodeId root = add(scene, 0, hitlane_node_default()), ids[2], children[4];
    HitlaneNode nodes[] = {square(0, 0, 10), square(5, 5, NAN)};
    size_t count;
    FAILS(INVALID, "node 1 ", node_add_all, scene, HITLANE_PLACE_LAST_IN, root, nodes, ids, 2);
    nodes[1].initialized = false;
    FAILS(INVALID, "node 1 ", node_add_all, scene, HITLANE_PLACE_LAST_IN, root, nodes, ids, 2);
    nodes[1] = square(5, 5, 10);
    OK(node_add_all, scene, HITLANE_PLACE_LAST_IN, root, nodes, ids, 2);
    CHECK(top(scene, 2, 2) == ids[0] && top(scene, 7, 7) == ids[1]);

    float positions[] = {50, 50, 70, INFINITY}, sizes[] = {10, 10, 20, 20};
    uint64_t users[] = {8, 9};
    FAILS(INVALID, "node 1 ", node_add_copies, scene, HITLANE_PLACE_FIRST_IN, root, nodes, positions, sizes, NULL, ids, 2);
    positions[3] = 50;
    OK(node_add_copies, scene, HITLANE_PLACE_FIRST_IN, root, nodes, positions, sizes, users, ids, 2);
    CHECK(top(scene, 55, 55) == ids[0] && top_hit(scene, AT(85, 65)).user == 9);
    OK(node_children, scene, root, children, 4, &count);
    CHECK(count == 4 && children[0] == ids[0] && children[1] == ids[1]);
    hitlane_scene_free(scene);
}

static void a_draw_list_is_asked_without_a_scene(void) {
    HitlaneQuery *query = hitlane_query_new();
    HitlaneRecord records[] = {hitlane_record_default(), hitlane_record_default()};
    HitlaneRecordHit hits[3];
    const float points[] = {5, 5, 25, 25, 99, 99};
    records[0].rect[2] = records[0].rect[3] = 50;
    records[1].rect[2] = records[1].rect[3] = 10;
    records[1].transform[4] = records[1].transform[5] = 20;
    records[1].user = 7;
    OK(query_top_records, query, records, 2, points, hits, 3);
    CHECK(hits[0].index == 0 && hits[1].index == 1 && hits[1].user == 7 && hits[1].local[0] == 5 && hits[2].index == -1);
    records[1].layer = 32;
    FAILS(INVALID, "record 1", query_top_records, query, records, 2, points, hits, 3);
    hitlane_query_free(query);
}

int main(void) {
    nodes_are_added_together();
    a_draw_list_is_asked_without_a_scene();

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
