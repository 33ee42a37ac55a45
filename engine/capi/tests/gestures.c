// The modern profile, pointers in the world, gestures and focus.

#include "support.h"

#define ON(kind) (1u << HITLANE_EVENT_KIND_##kind)
#define DRAGS (ON(BEGIN_DRAG) | ON(DRAG) | ON(END_DRAG))
#define SENT(kind, node) (find(HITLANE_EVENT_KIND_##kind, node) < count)
#define EVENT(kind, node) (CHECK(SENT(kind, node)), events[find(HITLANE_EVENT_KIND_##kind, node)])
#define GESTURE(kind, node) (CHECK(SENT(kind, node)), gestures[find(HITLANE_EVENT_KIND_##kind, node)])
#define INPUT(kind) hitlane_input_default(HITLANE_INPUT_KIND_##kind)

static HitlaneScene *scene;
static HitlaneEvent events[32];
static HitlaneGesture gestures[32];
static size_t count;
static double now;

// Runs a frame on what has been pushed.
static void frame(void) {
    size_t gesture_count;
    now += 0.02;
    OK(scene_commit, scene);
    OK(ui_frame, scene, now, NULL, 0);
    OK(ui_events, scene, events, 32, &count);
    OK(ui_gestures, scene, gestures, 32, &gesture_count);
    CHECK(gesture_count == count);
}

static size_t find(HitlaneEventKind kind, HitlaneNodeId node) {
    size_t i = 0;
    while (i < count && (events[i].kind != kind || events[i].node != node)) i++;
    return i;
}

static void play(HitlaneInput input) {
    OK(ui_push, scene, &input);
    frame();
}

static HitlaneInput at(HitlaneInput input, HitlaneDevice device, uint32_t number, float x, float y) {
    input.device = device;
    input.pointer.number = number;
    input.at = AT(x, y);
    return input;
}

static HitlaneInput finger(HitlaneInput input, uint32_t number, float x, float y) {
    return at(input, HITLANE_DEVICE_FINGER, number, x, y);
}

static void begin(void) {
    hitlane_scene_free(scene);
    scene = new_scene();
    OK(ui_set_profile, scene, HITLANE_PROFILE_MODERN);
}

static HitlaneNodeId listener(HitlaneNodeId parent, HitlaneNode node, uint32_t kinds) {
    HitlaneNodeId id = add(scene, parent, node);
    OK(ui_set_handles, scene, id, kinds);
    return id;
}

static HitlaneNodeId button(HitlaneNodeId parent, HitlaneNode node) {
    HitlaneNodeId id = add(scene, parent, node);
    HitlaneSelectable selectable = hitlane_selectable_default();
    selectable.button = true;
    OK(ui_set_selectable, scene, id, &selectable);
    return id;
}

static void options(void) {
    begin();
    HitlaneUiSettings settings;
    HitlaneUiOptions options;
    OK(ui_get_settings, scene, &settings);
    OK(ui_get_options, scene, &options);
    CHECK(settings.drag_threshold == 4 && options.pen_threshold == 8 && options.finger_threshold == 18);
    CHECK(options.rules == (2u << HITLANE_UI_RULE_SCROLL_TO_SELECTION) - 1);

    HitlaneNodeId small = button(0, square(100, 100, 12));
    options.touch_radius = 8;
    options.rules = 1u << HITLANE_UI_RULE_WHEEL_STAYS;
    OK(ui_set_options, scene, &options);
    play(finger(INPUT(DOWN), 0, 116, 106));
    CHECK(SENT(DOWN, small));
    OK(ui_get_options, scene, &options);
    CHECK(options.rules == 1u << HITLANE_UI_RULE_WHEEL_STAYS);

    options.rules = 1u << 30;
    FAILS(INVALID, "rules", ui_set_options, scene, &options);
    options.dead_zone = NAN;
    FAILS(INVALID, "NaN", ui_set_options, scene, &options);
    OK(ui_set_profile, scene, HITLANE_PROFILE_UGUI);
    OK(ui_get_options, scene, &options);
    CHECK(options.rules == 0 && options.finger_threshold < 0 && options.touch_radius == 8);
}

static void drags(void) {
    begin();
    HitlaneNodeId page = listener(0, square(0, 0, 200), DRAGS | ON(PINCH));
    HitlaneNodeId shelf = listener(page, square(0, 0, 100), DRAGS | ON(CLICK));
    OK(ui_set_declines, scene, shelf, 1u << HITLANE_HEADING_PLUS_Y | 1u << HITLANE_HEADING_MINUS_Y);
    OK(ui_set_drag_threshold, scene, shelf, 2);
    FAILS(INVALID, "headings", ui_set_declines, scene, shelf, 1u << 4);
    FAILS(INVALID, "threshold", ui_set_drag_threshold, scene, shelf, NAN);

    play(at(INPUT(DOWN), HITLANE_DEVICE_PEN, 1, 50, 50));
    play(at(INPUT(MOVE), HITLANE_DEVICE_PEN, 1, 50, 53));
    CHECK(EVENT(BEGIN_DRAG, page).device == HITLANE_DEVICE_PEN && GESTURE(DRAG, page).press_position[1] == 50);
    HitlaneInput hand = at(INPUT(HAND_DRAG), HITLANE_DEVICE_PEN, 1, 0, 0);
    hand.node = shelf;
    play(hand);
    CHECK(SENT(END_DRAG, page) && SENT(BEGIN_DRAG, shelf));
    play(at(INPUT(UP), HITLANE_DEVICE_PEN, 1, 50, 59));
    NEAR(GESTURE(END_DRAG, shelf).velocity[1], 150);

    play(finger(INPUT(DOWN), 0, 50, 50));
    play(finger(INPUT(SUPPRESS_CLICK), 0, 0, 0));
    play(finger(INPUT(UP), 0, 50, 50));
    CHECK(!SENT(CLICK, shelf));

    play(finger(INPUT(DOWN), 0, 120, 120));
    play(finger(INPUT(DOWN), 1, 140, 120));
    play(finger(INPUT(MOVE), 1, 120, 160));
    CHECK(GESTURE(PINCH, page).scale == 2 && GESTURE(PINCH, page).rotation == 90);
}

static void world(void) {
    begin();
    HitlaneCamera camera = hitlane_camera_default();
    HitlaneCameraId head;
    OK(camera_add, scene, &camera, &head);
    HitlaneNode node = wall(head);
    node.user = 77;
    HitlaneNodeId key = button(0, node), crate = listener(0, hitlane_node_default(), ON(ENTER));

    HitlaneRay ray = hitlane_ray_default();
    ray.origin[0] = 3;
    ray.direction[2] = 1;
    HitlaneInput press = INPUT(DOWN), release = INPUT(UP), submit = INPUT(SUBMIT);
    OK(ui_push_ray, scene, &press, &ray);
    OK(ui_push_ray, scene, &release, &ray);
    frame();
    CHECK(EVENT(ACTIVATE, key).device == HITLANE_DEVICE_RAY && EVENT(ACTIVATE, key).user == 77);
    CHECK(GESTURE(CLICK, key).world[0] == 3 && GESTURE(CLICK, key).world[2] == 10);
    FAILS(INVALID, "kind", ui_push_ray, scene, &submit, &ray);
    press.device = HITLANE_DEVICE_RAY;
    FAILS(INVALID, "hitlane_ui_push_ray", ui_push, scene, &press);

    HitlaneHostHit hit = hitlane_host_hit_default(4);
    HitlaneNodeId hovered;
    OK(ui_push_host_hit, scene, HITLANE_DEVICE_RAY, 0, &hit, crate);
    frame();
    OK(ui_device_hovered, scene, HITLANE_DEVICE_RAY, 0, &hovered, NULL);
    CHECK(SENT(EXIT, key) && SENT(ENTER, crate) && hovered == crate);

    OK(ui_push_tip, scene, 2, 0, 0, 9.9f);
    OK(ui_push_tip, scene, 2, 0, 0, 10.1f);
    OK(ui_push_tip, scene, 2, 0, 0, 9.9f);
    frame();
    CHECK(EVENT(ACTIVATE, key).device == HITLANE_DEVICE_TIP && EVENT(ACTIVATE, key).pointer.number == 2);
}

static void focus(void) {
    begin();
    HitlaneNodeId outside = button(0, square(0, 150, 20)), dialog = listener(0, square(0, 0, 100), ON(CANCEL));
    HitlaneNodeId slider = button(dialog, square(0, 0, 20)), close = button(dialog, square(50, 0, 20));
    HitlaneSelectable keeping = hitlane_selectable_default();
    keeping.keeps = 1u << HITLANE_DIRECTION_RIGHT;
    OK(ui_set_selectable, scene, slider, &keeping);
    keeping.keeps = 1u << HITLANE_DIRECTION_NONE;
    FAILS(INVALID, "keeps", ui_set_selectable, scene, slider, &keeping);

    play(INPUT(NEXT));
    CHECK(SENT(SELECT, outside));
    OK(ui_set_scope, scene, dialog, true);
    HitlaneInput stick = INPUT(STICK);
    stick.delta[0] = 0.9f;
    play(stick);
    CHECK(EVENT(MOVE, slider).direction == HITLANE_DIRECTION_RIGHT && !SENT(SELECT, close));
    play(INPUT(PREVIOUS));
    CHECK(SENT(SELECT, close));
    play(INPUT(CANCEL));
    CHECK(SENT(CANCEL, dialog));
}

int main(void) {
    options();
    drags();
    world();
    focus();
    hitlane_scene_free(scene);
}
