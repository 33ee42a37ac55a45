// A panel with two buttons: what is under the mouse, a click, and why the second button cannot be clicked.

#include <stdio.h>
#include <stdlib.h>

#include "hitlane.h"

static const char *const labels[] = {"the panel", "Play", "Quit"};
static HitlaneError error;

static void check(HitlaneStatus status) {
    if (status != HITLANE_STATUS_OK) {
        fprintf(stderr, "hitlane: %s\n", error.message);
        exit(EXIT_FAILURE);
    }
}

static HitlaneNode box(uint64_t label, float x, float y, float width, float height) {
    HitlaneNode node = hitlane_node_default();
    node.user = label;
    node.transform.position[0] = x;
    node.transform.position[1] = y;
    node.size[0] = width;
    node.size[1] = height;
    node.has_graphic = true;
    return node;
}

static HitlaneNodeId add_button(HitlaneScene *scene, HitlaneNodeId parent, HitlaneNode node) {
    HitlaneNodeId id;
    HitlaneSelectable selectable = hitlane_selectable_default();
    selectable.button = true;
    check(hitlane_node_add(scene, HITLANE_PLACE_LAST_IN, parent, &node, &id, &error));
    check(hitlane_ui_set_selectable(scene, id, &selectable, &error));
    return id;
}

static void click(HitlaneScene *scene, HitlanePointer mouse) {
    HitlaneInput inputs[2] = {hitlane_input_default(HITLANE_INPUT_KIND_DOWN),
                              hitlane_input_default(HITLANE_INPUT_KIND_UP)};
    inputs[0].at = inputs[1].at = mouse;
    check(hitlane_ui_frame(scene, 0.0, inputs, 2, &error));

    HitlaneEvent events[32];
    size_t count;
    check(hitlane_ui_events(scene, events, 32, &count, &error));
    for (size_t i = 0; i < count; i++) {
        if (events[i].kind == HITLANE_EVENT_KIND_ACTIVATE) {
            HitlaneNode node;
            check(hitlane_node_get(scene, events[i].node, &node, &error));
            printf("activated %s\n", labels[node.user]);
        }
    }
}

int main(void) {
    HitlaneScene *scene;
    check(hitlane_scene_new(1920, 1080, &scene, &error));

    HitlaneNodeId panel;
    HitlaneNode node = box(0, 100, 100, 400, 300);
    node.has_clip = true;
    check(hitlane_node_add(scene, HITLANE_PLACE_ROOT, 0, &node, &panel, &error));
    add_button(scene, panel, box(1, 20, 20, 160, 40));
    HitlaneNodeId quit = add_button(scene, panel, box(2, 20, 320, 160, 40));
    check(hitlane_scene_commit(scene, &error));

    HitlaneQuery *query = hitlane_query_new();
    HitlanePointer mouse = hitlane_pointer_default(130, 135);
    HitlaneHit hit;
    check(hitlane_query_top(query, scene, mouse, &hit, &error));
    if (hit.node != 0) {
        printf("at %g, %g: %s, %g, %g from its corner\n", mouse.at[0], mouse.at[1], labels[hit.user], hit.local[0],
               hit.local[1]);
    }
    click(scene, mouse);

    HitlaneVerdict verdict;
    HitlaneRejection rejections[16];
    size_t count;
    mouse = hitlane_pointer_default(130, 435);
    check(hitlane_explain_node(query, scene, quit, mouse, &verdict, rejections, 16, &count, &error));
    for (size_t i = 0; i < count; i++) {
        printf("Quit is missed: %s\n", rejections[i].text);
    }

    hitlane_query_free(query);
    hitlane_scene_free(scene);
    return EXIT_SUCCESS;
}
