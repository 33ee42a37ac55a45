// The header as C++ sees it: it links, its structs keep their sizes, and threads can share a scene.

#include "hitlane.h"
#include "hitlane.h"

#include <atomic>
#include <cstring>
#include <memory>
#include <thread>
#include <vector>

// Programs that are already built depend on these. A new field must come out of `reserved`.
#define FROZEN(name, size) static_assert(sizeof(void *) != 8 || sizeof(Hitlane##name) == size, #name " has changed size")
FROZEN(Blocker, 128);
FROZEN(Camera, 248);
FROZEN(Candidate, 80);
FROZEN(Canvas, 64);
FROZEN(Clip, 80);
FROZEN(Error, 512);
FROZEN(Event, 96);
FROZEN(Graphic, 152);
FROZEN(Group, 8);
FROZEN(Hit, 40);
FROZEN(HostHit, 32);
FROZEN(Image, 72);
FROZEN(Input, 80);
FROZEN(Look, 48);
FROZEN(Marquee, 40);
FROZEN(Merged, 48);
FROZEN(Node, 496);
FROZEN(Plane, 64);
FROZEN(Pointer, 24);
FROZEN(PointerId, 8);
FROZEN(Ranked, 72);
FROZEN(Ray, 40);
FROZEN(Record, 96);
FROZEN(Rejection, 56);
FROZEN(Rotation, 20);
FROZEN(Selectable, 104);
FROZEN(Shape, 40);
FROZEN(Source, 40);
FROZEN(Spot, 64);
FROZEN(Tint, 48);
FROZEN(Value, 32);
FROZEN(Texture, 40);
FROZEN(Transform, 92);
FROZEN(UiSettings, 72);
FROZEN(Verdict, 48);

int main() {
    HitlaneScene *made = nullptr;
    hitlane_scene_new(100, 100, &made, nullptr);
    const std::unique_ptr<HitlaneScene, decltype(&hitlane_scene_free)> scene(made, hitlane_scene_free);

    HitlaneNode node = hitlane_node_default();
    node.size[0] = node.size[1] = 50;
    node.has_graphic = true;
    HitlaneNodeId id = 0;
    hitlane_node_add(scene.get(), HITLANE_PLACE_ROOT, 0, &node, &id, nullptr);
    hitlane_scene_commit(scene.get(), nullptr);

    std::atomic<int> right(0);
    std::vector<std::thread> threads;
    for (int i = 0; i < 4; i++) {
        threads.emplace_back([&] {
            HitlaneQuery *query = hitlane_query_new();
            HitlaneHit hit;
            const HitlaneStatus status = hitlane_query_top(query, made, hitlane_pointer_default(5, 5), &hit, nullptr);
            right += status == HITLANE_STATUS_OK && id != 0 && hit.node == id;
            hitlane_query_free(query);
        });
    }
    for (std::thread &thread : threads) thread.join();
    return right == 4 && std::strchr(hitlane_version(), '.') ? 0 : 1;
}
