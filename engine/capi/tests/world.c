// Billboards on a split screen, blockers as answers, and where a laser ends.

#include "support.h"

int main(void) {
    HitlaneScene *scene = new_scene();
    HitlaneQuery *query = hitlane_query_new();
    // One looks along z from the left half of the screen, and one along x from the right half.
    HitlaneCameraId cameras[2], seen_through;
    for (int nth = 0; nth < 2; nth++) {
        HitlaneCamera camera = hitlane_camera_default();
        camera.has_viewport = true;
        memcpy(camera.viewport, (const float[]){100.0f * (float)nth, 0, 100, 200}, sizeof camera.viewport);
        camera.position[nth ? 0 : 2] = -10;
        camera.rotation.quaternion[1] = (float)nth;
        camera.rotation.quaternion[3] = 1;
        OK(camera_add, scene, &camera, &cameras[nth]);
    }
    HitlaneNode node = square(0, 0, 2);
    node.pivot[0] = node.pivot[1] = 0.5f;
    node.has_canvas = node.canvas.billboard = true;
    FAILS(INVALID, "billboard", node_add, scene, HITLANE_PLACE_ROOT, 0, &node, NULL);
    node.canvas.mode = HITLANE_CANVAS_MODE_WORLD;
    node.canvas.camera = cameras[0];
    node.canvas.other_cameras[2] = cameras[1];
    HitlaneNodeId plate = add(scene, 0, node);
    CHECK(top(scene, 55, 100) == plate && top(scene, 155, 100) == plate);
    OK(node_get, scene, plate, &node);
    CHECK(node.canvas.billboard && node.canvas.other_cameras[0] == cameras[1] && !node.canvas.other_cameras[1]);

    HitlanePlane plane;
    OK(node_camera_for, scene, plate, AT(155, 100), &seen_through);
    OK(node_plane_through, scene, plate, seen_through, 0, 0, &plane);
    CHECK(seen_through == cameras[1] && plane.normal[0] == -1);

    HitlaneRay ray;
    HitlanePointer pointer;
    OK(camera_pointer_ray, scene, cameras[1], AT(150, 100), &ray);
    CHECK(ray.direction[0] == 1);
    FAILS(NOT_FOUND, "pointer", camera_pointer_ray, scene, cameras[0], AT(150, 100), &ray);
    OK(camera_project, scene, cameras[1], 0, 0, 0, &pointer);
    NEAR(pointer.at[0], 150);
    FAILS(NOT_FOUND, "point", camera_project, scene, cameras[1], -20, 0, 0, &pointer);

    HitlaneBlocker blocker = hitlane_blocker_default();
    HitlaneBlockerId mesh;
    blocker.kind = HITLANE_BLOCKER_KIND_MESH;
    blocker.user = 7;
    blocker.points = (const float[]){-1, -2, -4, 3, -2, -4, -1, 2, -4};
    blocker.point_count = 3;
    blocker.triangles = (const uint32_t[]){0, 1, 2};
    blocker.triangle_count = 1;
    OK(blocker_add, scene, &blocker, &mesh);
    OK(scene_commit, scene);
    HitlaneBlockerHit hits[2];
    OK(query_blockers, query, scene, ((const HitlanePointer[]){AT(50, 100), AT(150, 100)}), hits, 2, UINT32_MAX);
    CHECK(hits[0].blocker == mesh && hits[0].user == 7 && hits[0].has_triangle && hits[1].blocker == 0);
    CHECK(hits[0].barycentric[0] == 0.25f && hits[0].barycentric[1] == 0.5f && hits[0].normal[2] == -1);
    ray = hitlane_ray_default();
    ray.origin[2] = -6;
    OK(query_ray_blockers, query, scene, &ray, hits, 1, 2);
    CHECK(hits[0].blocker == 0);
    OK(query_ray_blockers, query, scene, &ray, hits, 1, 1);
    CHECK(hits[0].distance == 2 && hits[0].point[2] == -4);

    HitlanePointerHit end;
    HitlaneInput inputs[] = {hitlane_input_default(HITLANE_INPUT_KIND_MOVE), hitlane_input_default(HITLANE_INPUT_KIND_HOST_HIT)};
    inputs[0].device = inputs[1].device = HITLANE_DEVICE_RAY;
    inputs[0].ray = ray;
    inputs[1].hit = hits[0].host_hit;
    FAILS(NOT_FOUND, "nothing", ui_device_hit, scene, HITLANE_DEVICE_RAY, 0, &end);
    OK(ui_frame, scene, 0, inputs, 1);
    OK(ui_device_hit, scene, HITLANE_DEVICE_RAY, 0, &end);
    CHECK(end.node == plate && end.distance == 6 && end.has_normal);
    OK(ui_frame, scene, 1, inputs, 2);
    OK(ui_device_hit, scene, HITLANE_DEVICE_RAY, 0, &end);
    CHECK(end.node == 0 && end.world[2] == -4 && !end.has_normal);

    hitlane_query_free(query);
    hitlane_scene_free(scene);
    return 0;
}
