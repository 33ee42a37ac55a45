import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

import { BindingTable, Feed, init, Path, RecordFlag, Scene, Snapshot, topRecords } from "hitlane";

await init();

const square = (x, y, side, more) => ({ position: [x, y], size: [side, side], graphic: {}, ...more });
const refusal = (status, message = /./) => ({ name: "HitlaneError", status, message });

function top(scene, x, y) {
  scene.commit();
  return scene.top([x, y])?.node ?? null;
}

test("nodes are added, read, changed, moved and removed", () => {
  const scene = new Scene(200, 200);
  const panel = scene.add(square(10, 10, 100, { user: 2 ** 40 + 1, clip: { shape: { rounded: 20 } } }));
  const arrow = scene.add(square(0, 0, 50, { graphic: { depth: 2, shape: { polygon: [[0, 0], [50, 0], [50, 50]] } } }), panel);
  assert.deepEqual([top(scene, 50, 20), top(scene, 20, 50), top(scene, 11, 11)], [arrow, panel, null]);
  assert.deepEqual(scene.top([20, 50]), { node: panel, user: 2 ** 40 + 1, local: [10, 40], distance: 0, passThrough: false });

  scene.update(arrow, { rotation: 90, position: [50, 0], graphic: { passThrough: true } });
  assert.equal(top(scene, 20, 55), arrow);
  assert.deepEqual(scene.hits([20, 55], "to_solid").map((hit) => hit.node), [arrow, panel]);
  assert.deepEqual([scene.depth(arrow), scene.position(arrow), scene.size(arrow), scene.parent(arrow)], [2, [50, 0], [50, 50], panel]);
  assert.deepEqual(scene.transform(arrow), { position: [50, 0, 0], rotation: 90, scale: [1, 1, 1] });
  assert.deepEqual(scene.localPoint(arrow, [20, 55]), [45, 40]);
  assert.deepEqual([scene.screenPoint(arrow, 45, 40).at, scene.plane(arrow).origin], [[20, 55], [60, 10, 0]]);

  scene.setTransform(arrow, { matrix: [2, 0, 0, 1, 5, 5] });
  const copy = scene.add(scene.node(arrow), { before: arrow });
  assert.deepEqual(scene.node(copy), scene.node(arrow));
  scene.move(copy, { lastIn: panel });
  assert.deepEqual([...scene.children(panel)], [arrow, copy]);
  scene.update(copy, { graphic: null });
  scene.setActive(arrow, false);
  assert.deepEqual([scene.depth(copy), scene.isActive(arrow), top(scene, 90, 30)], [null, false, panel]);
  scene.remove(panel);
  assert.deepEqual([top(scene, 50, 50), scene.children().length], [null, 0]);
});

test("bulk edits and batches go through typed arrays, while the memory grows", () => {
  const count = 40_000;
  const scene = new Scene(2000, 2000);
  const root = scene.add({});
  const nodes = BigUint64Array.from({ length: count }, (_, user) => scene.add({ user, graphic: {} }, root));
  const corners = Float32Array.from({ length: 2 * count }, (_, at) => 10 * (at % 2 ? Math.floor(at / 400) : (at / 2) % 200));
  scene.setPositions(nodes, corners);
  scene.setSizes(nodes, new Float32Array(2 * count).fill(5));
  scene.commit();
  const points = corners.map((value) => value + 2);
  assert.deepEqual(scene.topIds(points), nodes);
  const batch = scene.batch(points);
  assert.deepEqual([batch.nodes, batch.ends[9], batch.users[9], batch.locals[9]], [nodes, 10, 9, 2]);
  assert.equal(scene.batch(points, "top", { display: 1 }).nodes.length, 0);
  assert.equal(scene.batch([]).ends.length, 0);

  const two = nodes.subarray(0, 2);
  scene.setMatrices(two, Float32Array.of(1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0));
  scene.setDepths(two, Int32Array.of(1, 0));
  assert.equal(top(scene, 1, 1), nodes[0]);
  scene.setActiveFlags(two, Uint8Array.of(0, 7));
  assert.equal(top(scene, 1, 1), nodes[1]);
  scene.setTransforms(two, [{}, { position: [4, 4], scale: [0.5, 0.5] }]);
  assert.deepEqual([top(scene, 1, 1), top(scene, 6, 6)], [null, nodes[1]]);
});

test("paths are given as in scene files, or made once and shared", () => {
  const scene = new Scene(200, 200);
  const path = { d: "M 10 10 C 50 10 50 90 90 90", fill: "none", stroke: 8 };
  const wire = scene.add(square(0, 0, 100, { graphic: { shape: { path } } }));
  scene.update(wire, { user: 7 });
  assert.deepEqual([top(scene, 52, 50), top(scene, 60, 50)], [wire, null]);
  assert.deepEqual(scene.node(wire).graphic.shape, { path });

  const ring = new Path({ d: "M0 0h100v100H0z M30 30h40v40H30z", fill: "evenodd", tolerance: 0.5 });
  assert.deepEqual([ring.bounds(), new Path({ d: "" }).bounds()], [[0, 0, 100, 100], null]);
  const graphic = { shape: { polygon: [0, 0, 100, 0, 100, 100] } };
  const half = scene.add(square(100, 0, 100, { graphic, clip: { shape: { path: ring } } }));
  ring.dispose();
  assert.deepEqual([top(scene, 190, 50), top(scene, 160, 50), top(scene, 110, 50)], [half, null, null]);
  assert.equal(scene.node(half).clip.shape.path.tolerance, 0.5);

  const add = (path) => () => scene.add({ graphic: { shape: { path } } });
  assert.throws(add(ring), refusal("null", /disposed/));
  assert.throws(add({ d: "M0 0 X" }), refusal("bad_file", /offset 5/));
  assert.throws(add({ d: "", strok: 1 }), refusal("invalid", /no field "strok"/));
  assert.throws(add("M0 0"), refusal("invalid", /`path`/));
});

test("a mistake is an exception that names its cause, and leaves the scene usable", () => {
  const scene = new Scene(100, 100);
  const [node, gone] = [scene.add(square(0, 0, 10)), scene.add({})];
  scene.remove(gone);
  assert.throws(() => scene.top([1, 1]), refusal("uncommitted"));
  for (const [mistake, status, message] of [
    [() => scene.add({ sise: [1, 1] }), "invalid", /no field "sise"/],
    [() => scene.add({ size: [1] }), "invalid", /`size` must be an array of 2/],
    [() => scene.add({ graphic: true }), "invalid", /`graphic`/],
    [() => scene.add({ graphic: { layer: 256 } }), "invalid", /`layer`/],
    [() => scene.add({ graphic: { shape: { polygon: [1, 2, 3] } } }), "invalid", /`polygon`/],
    [() => scene.add({ canvas: { mode: "flat" } }), "invalid", /one of overlay, camera, world/],
    [() => scene.add({ rotation: [0, 0, 0, 0] }), "invalid", /`rotation`/],
    [() => scene.add({ matrix: [1, 0, 0, 1, 0, 0], position: [1, 1] }), "invalid", /excludes/],
    [() => scene.add({ user: -1 }), "invalid", /`user`/],
    [() => scene.add({}, { above: node }), "invalid", /`place`/],
    [() => scene.update(node, { size: [NaN, 1] }), "invalid", /finite/],
    [() => scene.setPositions([node, gone], [50, 50, 0, 0]), "stale", /node/],
    [() => scene.setPositions([node], [50]), "invalid", /2 long, not 1/],
    [() => scene.addTexture({ width: 2, height: 2, alpha: [1] }), "invalid", /`alpha`/],
    [() => scene.setName(node, "a\0b"), "invalid", /U\+0000/],
    [() => scene.ui.frame(0, [{ at: [1, 1] }]), "invalid", /`kind`/],
    [() => Scene.read('{"version": 1,\n"nodes": 3}'), "bad_file", /screen/],
    [() => Snapshot.fromPacked(new Uint8Array(9)), "bad_file", /./],
    [() => new Scene(NaN, 1), "invalid", /./],
  ]) {
    assert.throws(mistake, refusal(status, message));
    assert.deepEqual([top(scene, 1, 1), scene.children().length], [node, 1]);
  }
  scene.dispose();
  scene.dispose();
  assert.throws(() => scene.commit(), refusal("null", /disposed/));
});

test("another scene's handles are refused", () => {
  const fill = (scene) => [scene.add(square(0, 0, 10)), scene.addCamera(), scene.addTexture({ width: 1, height: 1, alpha: [0] }), scene.addBlocker({})];
  const hud = new Scene(100, 100);
  const [[own], [node, camera, texture, blocker]] = [fill(hud), fill(new Scene(100, 100))];
  assert.throws(() => hud.remove(node), refusal("stale", /another scene/));
  assert.throws(() => hud.removeCamera(camera), refusal("stale", /camera/));
  assert.throws(() => hud.removeTexture(texture), refusal("stale", /texture/));
  assert.throws(() => hud.removeBlocker(blocker), refusal("stale", /blocker/));
  assert.throws(() => hud.ui.push({ kind: "select", node }), refusal("stale", /node/));
  assert.equal(top(hud, 5, 5), own);
});

test("a billboard faces both halves of a split screen, and blockers are picked", () => {
  const scene = new Scene(200, 200);
  const front = scene.addCamera({ position: [0, 0, -10], viewport: [0, 0, 100, 200] });
  const side = scene.addCamera({ position: [-10, 0, 0], rotation: [0, 1, 0, 1], viewport: [100, 0, 100, 200] });
  const plate = scene.add(square(0, 0, 2, { pivot: [0.5, 0.5], canvas: { mode: "world", billboard: true, camera: [front, side] } }));
  scene.update(plate, { canvas: { sortingOrder: 0 } });
  assert.deepEqual([top(scene, 55, 100), top(scene, 155, 100), scene.node(plate).canvas.camera], [plate, plate, [front, side]]);
  assert.deepEqual(scene.plane(plate, 0, 0, scene.cameraFor(plate, [155, 100])).normal, [-1, 0, 0]);
  assert.deepEqual([scene.pointerRay(side, [150, 100]).direction, scene.pointerRay(front, [150, 100])], [[1, 0, 0], null]);
  assert.deepEqual([scene.project(side, 0, 0, 0).at.map(Math.round), scene.project(side, -20, 0, 0)], [[150, 100], null]);
  assert.throws(() => scene.update(plate, { canvas: { camera: [] } }), refusal("invalid", /1 to 8 cameras/));

  const mesh = scene.addBlocker({ kind: "mesh", user: 7, points: [[-1, -2, -4], [3, -2, -4], [-1, 2, -4]], triangles: [[0, 1, 2]] });
  scene.commit();
  const ray = { origin: [0, 0, -6] };
  const { hostHit, ...hit } = scene.blocker(ray);
  assert.deepEqual(hit, { blocker: mesh, user: 7, distance: 2, point: [0, 0, -4], normal: [0, 0, -1], triangle: 0, barycentric: [0.25, 0.5] });
  assert.deepEqual([scene.blocker(ray, 2), scene.hitsWith(ray, [hostHit], "top")], [null, [0]]);
  assert.deepEqual(scene.blockers([50, 100, 150, 100]).map((it) => it?.blocker), [mesh, undefined]);
  assert.deepEqual(scene.rayBlockers([0, 0, -6, 0, 0, 1, 0, 0, -9, 0, 0, 1], 1, 3).map((it) => it?.distance), [2, undefined]);

  assert.equal(scene.ui.hit("ray"), null);
  scene.ui.frame(0, [{ kind: "move", ray }]);
  assert.deepEqual(scene.ui.hit("ray"), { node: plate, distance: 6, world: [0, 0, 0], normal: [0, 0, -1] });
  scene.update(plate, { canvas: { camera: front } });
  assert.equal(top(scene, 155, 100), null);
});

test("many nodes are added from columns, all of them or none", () => {
  const scene = new Scene(200, 200);
  const root = scene.add({});
  const columns = { positions: Float32Array.of(0, 0, 50, 50), sizes: Float32Array.of(10, 10, 20, 20), users: [8, 2 ** 40] };
  assert.throws(() => scene.addAll({ ...columns, sizes: [1, 1, NaN, 1] }, root), refusal("invalid", /node 1 /));
  assert.throws(() => scene.addAll({ ...columns, users: [1] }, root), refusal("invalid", /users/));
  const ids = scene.addAll({ ...columns, like: { graphic: { shape: "ellipse" } } }, root);
  assert.deepEqual(scene.children(root), ids);
  assert.deepEqual([top(scene, 5, 5), top(scene, 51, 51), scene.top([60, 60]).user], [ids[0], null, 2 ** 40]);
});

test("a draw list is asked without a scene", () => {
  const records = { users: [3, 7], rects: [0, 0, 50, 50, 20, 20, 30, 30], layers: [0, 1] };
  assert.deepEqual(topRecords(records, [25, 25, 99, 99]), [{ user: 7, index: 1, local: [25, 25], passThrough: false }, null]);
  assert.equal(topRecords(records, [25, 25], 1)[0].user, 3);
  assert.throws(() => topRecords({ ...records, layers: [0, 32] }, [1, 1]), refusal("invalid", /record 1/));
});

test("cameras, blockers, textures and rays", () => {
  const scene = new Scene(100, 100);
  const camera = scene.addCamera();
  const texture = scene.addTexture({ width: 1, height: 1, alpha: [255] });
  const canvas = { mode: "world", camera, blocking: "all" };
  const wall = scene.add({ position: [-50, -50, 10], size: [100, 100], canvas, graphic: { layer: 3, image: { texture, threshold: 0.5 } } });
  const blocker = scene.addBlocker({ kind: "mesh", position: [0, 0, 5], points: [[-9, -9, 0], [9, -9, 0], [0, 9, 0]], triangles: [[0, 1, 2]] });
  assert.equal(top(scene, 50, 50), null);
  assert.deepEqual(scene.explain(wall, [50, 50]).rejections.map(({ rule, blocker, text }) => [rule, blocker, text]), [["blocked", blocker, "a blocker is in the way"]]);
  scene.setBlockerPose(blocker, [0, 0, 20]);
  assert.equal(top(scene, 50, 50), wall);
  assert.deepEqual([scene.explain(wall, [50, 50]).outcome, scene.explainStack([50, 50])[0].hit.node], ["top", wall]);

  assert.deepEqual([...scene.rays([0, 0, 2, 0, 0, 3, 0, 0, 2, 0, 0, -1]).distances], [8]);
  assert.equal(scene.rays([0, 0, 2, 0, 0, 1], "all", 7).nodes.length, 0);
  assert.deepEqual(scene.hitsWith([50, 50], [{ distance: 30 }, { distance: 3 }]).map((hit) => hit.node ?? hit), [1, wall, 0]);
  assert.deepEqual(scene.hitsWith({ origin: [0, 0, 0] }, [{ distance: 3 }], "top"), [0]);
  scene.layers = 1;
  assert.equal(top(scene, 50, 50), null);
  scene.layers = -1;

  scene.setBlocker(blocker, { kind: "sphere", position: [0, 0, 5] });
  assert.equal(top(scene, 50, 50), null);
  scene.removeBlocker(blocker);
  scene.setCamera(camera, { lens: "orthographic", position: [0, 0, 4], nearPlane: 1 });
  scene.commit();
  assert.equal(scene.top([50, 50]).distance, 5);
  scene.setTexture(texture, { width: 1, height: 1, alpha: [0] });
  assert.equal(top(scene, 50, 50), null);
  assert.throws(() => scene.removeCamera(camera), refusal("in_use"));
  scene.update(wall, { graphic: { image: null } });
  scene.removeTexture(texture);
  assert.equal(top(scene, 50, 50), wall);
});

test("one ray is asked and explained as a pointer is", () => {
  const scene = new Scene(100, 100);
  const wall = scene.add({ position: [-50, -50, 10], size: [100, 100], canvas: { mode: "world", camera: scene.addCamera() }, graphic: {} });
  scene.commit();
  const [ahead, aside] = [{ direction: [0, 0, 2] }, { origin: [70, 0, 0] }];
  assert.deepEqual([scene.hits(ahead)[0].distance, scene.hits(aside), scene.explainStack(ahead)[0].hit.node], [10, [], wall]);
  assert.deepEqual([scene.explain(wall, ahead).outcome, scene.explain(wall, aside).rejections[0].rule], ["top", "outside_rect"]);
  assert.deepEqual([scene.localPoint(wall, aside).map(Math.round), scene.localPoint(wall, { direction: [0, 0, -1] })], [[120, 50], null]);
  assert.deepEqual(scene.nearestLocalPoint(wall, 1, 2, 3).map(Math.round), [51, 52]);
});

test("curved canvases", () => {
  const scene = new Scene(100, 100);
  const canvas = { mode: "world", camera: scene.addCamera(), curve: 10 };
  const band = scene.add({ position: [0, 0, 10], size: [40, 2], pivot: [0.5, 0.5], canvas, graphic: {} });
  scene.commit();
  assert.deepEqual([...scene.rays([0, 0, 0, 1, 0, 0]).distances], [10]);
  assert.equal(Math.round(scene.plane(band, 5 * Math.PI, 0).normal[0] * 1000), -1000);
  assert.throws(() => scene.add({ canvas: { curve: 10 } }), refusal("invalid", /`curve`/));
});

test("a fitted wire with flat ends is selected by a lasso, on the screen or off it", () => {
  const scene = new Scene(200, 200);
  const style = { d: "M 20 20 L 60 20 L 60 60", fill: "none", stroke: 10, cap: "butt", join: "miter", miterLimit: 2 };
  const board = scene.add({});
  const fitted = new Path(style).node();
  const [wire, hidden] = [0, -500].map((x) => scene.add({ ...fitted, position: [x, 0] }, board));
  scene.commit();
  assert.deepEqual([top(scene, 65, 15), top(scene, 19, 20)], [wire, null]);
  assert.deepEqual(scene.node(wire).graphic.shape.path, style);
  assert.deepEqual([scene.nextSibling(wire), scene.nextSibling(hidden)], [hidden, null]);
  const trail = [-900, 0, 90, 0, 90, 90];
  assert.deepEqual([[...scene.lasso(trail)], [...scene.lasso(trail, { within: board })]], [[wire], [wire, hidden]]);
  assert.deepEqual([...scene.marquee({ to: [-900, 90], within: board })], [hidden]);
});

test("touches, marquees and reach", () => {
  const scene = new Scene(100, 100);
  const [hidden, cover, far] = [square(0, 0, 10), square(0, 0, 20), square(40, 0, 10, { user: 7 })].map((node) => scene.add(node));
  scene.commit();
  assert.equal(scene.touch([25, 5], 20).hit.node, cover);
  assert.equal(scene.touch([25, 5], 20, (_, user) => user === 7).hit.node, far);
  assert.equal(scene.touch([90, 90], 2), null);
  assert.deepEqual([...scene.marquee({ from: [0, 0], to: [30, 30] })], [hidden, cover]);
  assert.deepEqual([scene.reach([hidden]).reach, scene.reach([far]).spot.hit.node], ["covered", far]);
});

test("the feed mirrors columns", () => {
  const scene = new Scene(100, 100);
  const feed = new Feed(scene, scene.add({}));
  const records = { users: Uint32Array.of(1, 2), rects: Float32Array.of(0, 0, 50, 50, 0, 0, 20, 20) };
  feed.update({ ...records, transforms: [1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 10, 10], flags: [0, RecordFlag.ellipse] });
  const nodes = feed.nodes();
  assert.deepEqual([top(scene, 11, 11), top(scene, 20, 20)], [...nodes]);
  assert.throws(() => feed.update({ ...records, layers: [0] }), refusal("invalid", /`layers`/));
  feed.update({ ...records, scissors: [0, 0, 0, 0, 0, 0, 5, 5], flags: [0, RecordFlag.scissored] });
  assert.deepEqual([top(scene, 11, 11), top(scene, 2, 2)], [...nodes]);
});

test("a snapshot keeps its frame and its filters", () => {
  const scene = new Scene(100, 100);
  const node = scene.add(square(0, 0, 20));
  scene.commit();
  const shifted = Uint8Array.of(0, ...scene.toPacked()).subarray(1);
  assert.equal(Snapshot.fromPacked(shifted).top([15, 5]).node, node);

  scene.setFilter(node, () => scene.isActive(node));
  assert.throws(() => top(scene, 5, 5), refusal("invalid", /filter cannot call/));
  scene.setFilter(node, ({ local }) => local[0] < 10);
  scene.commit();
  const snapshot = Snapshot.of(scene);
  scene.setFilter(node, null);
  scene.setPosition(node, 50, 50);
  scene.setUsesLastCommit(true);
  assert.deepEqual(scene.localPoint(node, [3, 4]), [3, 4]);
  assert.deepEqual([top(scene, 5, 5), snapshot.top([5, 5]).node, snapshot.top([15, 5])], [null, node, null]);
  snapshot.refresh(scene);
  assert.deepEqual([snapshot.top([65, 55]).node, scene.engine.filters.size], [node, 0]);
});

test("a scene that its filter refers to is collected, once no snapshot has the filter", async () => {
  setFlagsFromString("--expose-gc");
  const collect = async () => {
    for (let round = 0; round < 5; round++) {
      await setTimeout(1);
      runInNewContext("gc")();
    }
  };
  const { filters } = new Scene(1, 1).engine;
  const snapshots = [];
  (() => {
    const scene = new Scene(100, 100);
    scene.setFilter(scene.add(square(0, 0, 20)), ({ local }) => scene.layers !== 0 && local[0] < 10);
    scene.commit();
    snapshots.push(Snapshot.of(scene));
  })();
  await collect();
  assert.deepEqual([snapshots[0].hits([5, 5]).length, snapshots[0].hits([15, 5]).length, filters.size], [1, 0, 1]);
  snapshots.pop();
  await collect();
  assert.equal(filters.size, 0);
});

test("a frame with a bad input takes none of its inputs", () => {
  const scene = new Scene(100, 100);
  scene.ui.setHandles(scene.add(square(0, 0, 20)), ["down"]);
  scene.commit();
  assert.throws(() => scene.ui.frame(0, [{ kind: "down", at: [5, 5] }, { kind: "down", device: "ray", at: [5, 5] }]), refusal("invalid", /`device`/));
  assert.deepEqual(scene.ui.frame(0), []);
});

test("shrinking keeps answers, and stale handles stale", () => {
  const scene = new Scene(100, 100);
  const node = scene.add(square(0, 0, 20));
  const gone = scene.add(square(0, 0, 20));
  scene.remove(gone);
  scene.shrinkToFit();
  assert.equal(scene.top([5, 5]).node, node);
  assert.notEqual(scene.add({}), gone);
  assert.throws(() => scene.remove(gone), refusal("stale", /node/));
});

test("files round-trip, with any text as an id", () => {
  const scene = new Scene(100, 100);
  const name = "\uFEFF再生 <b>".repeat(20);
  scene.setName(scene.add(square(0, 0, 20)), name);
  scene.setDisplays([100, 100, 50, 50]);
  scene.setOrdering("depth");
  scene.setYUp(true);
  assert.match(scene.toJson(), /"displays".*"up".*"depth"/s);
  for (const file of [scene.toJson(), scene.bake(), scene.bake().buffer, Buffer.from(`\uFEFF${scene.toJson()}`, "utf16le")]) {
    const copy = Scene.read(file);
    assert.deepEqual([copy.name(copy.top([5, 5]).node), copy.find(name), copy.find("other")], [name, copy.top([5, 5]).node, null]);
  }
  const damaged = scene.bake();
  damaged[damaged.length - 1] ^= 1;
  assert.throws(() => Scene.read(damaged), refusal("bad_file", /checksum/));
});

test("selectables, looks and bindings", () => {
  const scene = new Scene(100, 100);
  const root = scene.add({});
  const [play, quit] = [0, 30].map((y) => scene.add(square(0, y, 20), root));
  const { ui } = scene;
  ui.configure({ dragThreshold: 2 });
  for (const node of [play, quit]) ui.setSelectable(node);
  ui.setHandles(play, ["drag"]);
  ui.setSprites(play, { pressed: "down" });
  ui.setLookTarget(play, quit);
  scene.commit();
  const shown = ui.frame(0, [{ kind: "down", at: [5, 5] }]).findLast(({ kind, node }) => kind === "transition" && node === play);
  assert.deepEqual([ui.look(shown).kind, ui.look(shown).name, ui.look(shown).target], ["sprite", "down", quit]);
  assert.deepEqual(ui.frame(0.1, [{ kind: "move", at: [8, 5] }]).find(({ kind }) => kind === "drag").delta, [3, 0]);
  assert.deepEqual([ui.selection(), ui.state(root), ui.hovered(), ui.neighbor(play, "down")], [play, null, { node: play, isOverUi: true }, quit]);
  ui.setTint(quit, { pressed: [255, 0, 0, 255] });
  assert.deepEqual(ui.look({ node: quit, state: "pressed" }).color, [1, 0, 0, 1]);
  ui.setTriggers(quit, { normal: "a", highlighted: "b", selected: "c", pressed: "d", disabled: "e" });
  assert.equal(ui.look({ node: quit, state: "selected" }).name, "c");

  ui.bind(quit, "position", "menu.at");
  assert.throws(() => new BindingTable(scene, []), refusal("invalid", /menu\.at/));
  const table = new BindingTable(scene, [{ path: "menu.at", ids: [1, 1], kind: "pair" }]);
  assert.deepEqual([table.apply([[60, 60]]), table.apply([null]), top(scene, 65, 65)], [1, 0, quit]);
  assert.deepEqual([ui.binding(quit, "position"), ui.binding(quit, "size")], ["menu.at", null]);
});

test("profiles, rays, fingertips, gestures and scopes", () => {
  const scene = new Scene(100, 100);
  const { ui } = scene;
  const list = scene.add({ position: [-50, -50, 10], size: [100, 100], graphic: {}, canvas: { mode: "world", camera: scene.addCamera() } });
  const row = scene.add(square(0, 0, 100, { user: 9 }), list);
  ui.setHandles(list, ["begin_drag", "drag"]);
  ui.setHandles(row, ["enter", "down", "begin_drag", "drag", "pinch"]);
  ui.setDeclines(row, ["plus_y", "minus_y"]);
  ui.configure({ rules: { near_clicks: false }, tipHoverDistance: 1, doubleClickTime: 1 });
  assert.throws(() => ui.configure({ profile: "ugui", dragThresold: 1 }), refusal("invalid", /dragThresold/));
  scene.commit();
  let time = 0;
  const play = (...inputs) => inputs.flatMap((input) => ui.frame((time += 0.01), [input]));
  const find = (events, wanted) => events.find(({ kind }) => kind === wanted);

  // Only the modern profile, which is the default, drags after 5 pixels.
  assert.equal(find(play({ kind: "down", at: [50, 50] }, { kind: "move", at: [50, 55] }, { kind: "up", at: [50, 55] }), "begin_drag").node, list);
  ui.setDragThreshold(row, 30);
  assert.equal(find(play({ kind: "down", at: [50, 50] }, { kind: "move", at: [70, 50] }, { kind: "up", at: [70, 50] }), "begin_drag"), undefined);
  ui.setDragThreshold(row, null);

  const down = find(play({ kind: "down", ray: { origin: [1, 2, 0] } }), "down");
  assert.deepEqual([down.device, down.user, down.world], ["ray", 9, [1, 2, 10]]);
  play({ kind: "move", tip: [0, 0, 9.5], pointer: 3 });
  assert.equal(ui.hovered("tip", 3).node, row);
  const finger = (kind, number, x) => ({ kind, device: "finger", pointer: number, at: [x, 50] });
  assert.equal(find(play(finger("down", 0, 10), finger("down", 1, 30), finger("move", 1, 90)), "pinch").scale, 4);
  ui.push({ kind: "host_hit", hit: { distance: 1 } });
  play({ kind: "move", at: [5, 5] });
  assert.equal(ui.hovered().node, null);

  const dialog = scene.add({});
  const [slider, other] = [0, 30].map((x) => scene.add(square(x, 0, 10), dialog));
  ui.setSelectable(slider, { keeps: ["right"] });
  ui.setSelectable(other);
  ui.setScope(dialog, true);
  scene.commit();
  play({ kind: "navigate", direction: "right" });
  assert.equal(ui.selection(), slider);
  play({ kind: "next" });
  assert.equal(ui.selection(), other);
});

test("each player has a selection, with a tab order, a memory and scopes", () => {
  const scene = new Scene(100, 100);
  const { ui } = scene;
  const [back, bag] = [scene.add(square(0, 0, 20)), scene.add({})];
  const [sword, shield] = [0, 50].map((y) => scene.add(square(50, y, 20), bag));
  for (const node of [back, sword, shield]) ui.setSelectable(node, { tabIndex: node === shield ? -1 : 0 });
  ui.setRemembers(bag, true);
  scene.commit();
  const press = (kind, direction) => ui.frame(0, [{ kind, direction, player: 1 }]).filter((event) => event.kind === "select").map(({ node, player }) => [node, player]);
  assert.deepEqual([press("next"), press("navigate", "left"), press("navigate", "right")].flat(), [[shield, 1], [back, 1], [shield, 1]]);
  ui.setScope(back, { player: 2 });
  ui.frame(0);
  assert.deepEqual([ui.selection(), ui.selection(1), ui.selection(2)], [null, shield, back]);
  assert.throws(() => ui.push({ kind: "submit", player: 64 }), refusal("invalid", /64 players/));
  assert.throws(() => ui.setScope(back, { players: 2 }), refusal("invalid", /`player`/));
});

test("drag buttons, single clicks and a mouse's radius", () => {
  const scene = new Scene(100, 100);
  const { ui } = scene;
  const [map, link] = [scene.add(square(0, 0, 50)), scene.add(square(80, 0, 10))];
  const pin = scene.add(square(0, 0, 20), map);
  for (const node of [map, pin]) ui.setHandles(node, ["begin_drag", "drag"]);
  ui.setHandles(link, ["click", "single_click"]);
  ui.setDragButtons(pin, ["right"]);
  ui.configure({ mouseRadius: 5 });
  scene.commit();
  const stroke = (button, from, to) => [["down", from], ["move", to], ["up", to]].map(([kind, x]) => ({ kind, button, at: [x, 5] }));
  const sent = (kind, time, inputs) => ui.frame(time, inputs).find((event) => event.kind === kind)?.node;
  assert.deepEqual([sent("begin_drag", 0, stroke("left", 5, 15)), sent("begin_drag", 1, stroke("right", 5, 15))], [map, pin]);
  assert.deepEqual([sent("click", 2, stroke("left", 93, 93)), sent("single_click", 3)], [link, link]);
});

test("the scripts that uGUI answered give its events", () => {
  const folder = "../../tests/data/ugui-events/";
  const lines = (path) => readFileSync(path, "utf8").trim().split("\n").map((line) => JSON.parse(line));
  const scripts = readdirSync(folder).filter((name) => name.endsWith(".script.jsonl"));
  assert.ok(scripts.length > 30);
  for (const stem of scripts.map((name) => folder + name.replace("script.jsonl", ""))) {
    const scene = Scene.read(readFileSync(`${stem}scene.json`));
    scene.ui.configure({ profile: "ugui" });
    // A script starts from settled states.
    scene.ui.frame(0);
    let now = -1 / 60;
    const events = lines(`${stem}script.jsonl`).flatMap(({ input, time, pointer, touch, node, interactable, ...rest }, step) => {
      const id = node ? scene.find(node) : null;
      if (input === "set") scene.update(id, rest);
      if (interactable !== undefined && scene.ui.state(id)) scene.ui.setInteractable(id, interactable);
      else if (interactable !== undefined) scene.update(id, { group: { interactable } });
      scene.commit();
      now = time ?? now + 1 / 60;
      const inputs = input === "set" || input === "wait" ? [] : [{ kind: input, node: id, device: touch ? "finger" : "mouse", pointer, ...rest }];
      return scene.ui.frame(now, inputs).filter(({ kind }) => kind !== "transition").map(({ kind, node, count, state }) => ({
        step, event: kind, node: scene.name(node), ...(kind === "click" && { count }), ...(kind === "state" && { state }),
      }));
    });
    assert.deepEqual(events, lines(`${stem}events.jsonl`), stem);
  }
});
