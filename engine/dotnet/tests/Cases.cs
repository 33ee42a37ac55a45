using System;
using System.IO;
using System.Linq;
using System.Numerics;
using System.Text;
using System.Threading.Tasks;
using static Hitlane.Tests.Expect;

namespace Hitlane.Tests
{
    /// <summary>Each public method is a test.</summary>
    internal static class Cases
    {
        internal static readonly Query Ask = new();

        public static void PathsAreSharedAndReadBack()
        {
            using var scene = new Scene(200, 200);
            NodeId wire = scene.Add(Square(0, 0, 100));
            NodeId window = scene.Add(Square(100, 0, 100));
            PathStyle style = PathStyle.Default;
            style.Fill = Fill.None;
            style.Stroke = 8;
            Segment[] segments = { new(SegmentKind.Move, new(10, 10)), new(SegmentKind.Cubic, new(50, 10), new(50, 90), new(90, 90)) };
            using (var path = new ShapePath(segments, style))
            {
                scene.SetPath(wire, path);
                scene.SetPath(window, path, ofClip: true);
            }
            Node node = scene.GetNode(wire);
            scene.SetNode(wire, node);
            Equal((wire, window, default(NodeId)), (Top(scene, 52, 50), Top(scene, 152, 50), Top(scene, 60, 50)));

            using ShapePath kept = scene.GetPath(wire)!;
            Equal(("M 10 10 C 50 10 50 90 90 90", 8f), (kept.GetData(), kept.GetStyle().Stroke));
            Equal<Vector4?>(new Vector4(6, 6, 94, 94), kept.GetBounds());
            using var empty = new ShapePath("", style);
            Equal((true, true), (empty.GetBounds() is null, scene.GetPath(window) is null));
            Refused(Status.BadFile, "offset 5", () => new ShapePath("M0 0 X", style).Dispose());
            Refused(Status.Invalid, "SetPath", () => scene.Add(node));
            scene.SetPolygon(wire, default);
            Refused(Status.Invalid, "path", () => scene.SetNode(wire, node));
        }

        public static void ManyNodesAreAddedAtOnce()
        {
            using var scene = new Scene(200, 200);
            NodeId root = scene.Add(Node.Default);
            var ids = new NodeId[2];
            Refused(Status.Invalid, "node 1 ", () => scene.AddAll(new[] { Square(0, 0, 10), Square(0, 0, float.NaN) }, ids, root));
            Equal(default, Top(scene, 2, 2));
            scene.AddAll(new[] { Square(0, 0, 10), Square(5, 5, 10) }, ids, root);
            Equal((ids[0], ids[1]), (Top(scene, 2, 2), Top(scene, 7, 7)));
            scene.AddAll(Square(0, 0, 0), new Vector2[] { new(50), new(70) }, new Vector2[] { new(10), new(20) }, new ulong[] { 8, 9 }, ids, root);
            Equal((ids[0], 9ul), (Top(scene, 55, 55), Ask.Top(scene, new Pointer(85, 85))!.Value.User));
        }

        public static void ADrawListIsAskedWithoutAScene()
        {
            var hits = new RecordHit[2];
            Ask.TopRecords(new Record[] { new(3, new(0, 0, 50, 50)), new(7, new(20, 20, 30, 30)) }, new Vector2[] { new(25), new(99) }, hits);
            Equal((1, 7ul, -1), (hits[0].Index, hits[0].User, hits[1].Index));
        }

        public static void NodesAreEditedAndReadBack()
        {
            using var scene = new Scene(200, 200);
            NodeId panel = scene.Add(Square(10, 10, 100));
            NodeId arrow = scene.Add(Square(0, 0, 50), panel);
            scene.SetPolygon(arrow, new Vector2[] { new(0, 0), new(50, 0), new(50, 50) });
            Equal((arrow, panel), (Top(scene, 50, 20), Top(scene, 20, 50)));

            // The copy outlives the points that it was read with.
            Node node = scene.GetNode(arrow);
            scene.SetPolygon(arrow, new Vector2[] { new(0, 0), new(0, 50), new(50, 50) });
            node.User = ulong.MaxValue;
            node.Graphic.PassThrough = true;
            scene.SetNode(arrow, node);
            Equal((panel, arrow), (Top(scene, 50, 20), Top(scene, 20, 50)));
            Hit hit = Ask.Hits(scene, new Pointer(20, 50), Take.ToSolid)[0];
            Equal((ulong.MaxValue, new Vector2(10, 40), true), (hit.User, hit.Local, hit.PassThrough));
            Equal(new Vector2(0, 50), scene.GetPolygon(arrow)[1]);
            Refused(Status.Invalid, "SetPolygon", () => scene.Add(node));
            Refused(Status.Invalid, "SetPolygon", () => scene.SetNode(panel, node));

            Transform turned = Transform.Default;
            turned.HasAxes = true;
            turned.Axes = (Vector3.UnitY, -Vector3.UnitX, Vector3.UnitZ);
            scene.SetTransform(arrow, turned);
            scene.Commit();
            Equal(Vector3.UnitY, scene.GetPlane(arrow).XAxis);
            Equal(-Vector3.UnitX, scene.GetTransform(arrow).Axes.Item2);
            Equal(new Vector2(40, -10), scene.GetLocalPoint(arrow, new Pointer(20, 50)));
            Equal(new Vector2(20, 50), scene.GetScreenPoint(arrow, new Vector2(40, -10))?.At);

            Equal((panel, arrow), (scene.GetParent(arrow), scene.GetChildren(panel).Single()));
            scene.Move(arrow, Place.Before, panel);
            Equal(arrow, scene.GetChildren()[0]);
            scene.SetSize(panel, new Vector2(5, 5));
            scene.SetActive(arrow, false);
            Equal((default(NodeId), false), (Top(scene, 20, 50), scene.IsActive(arrow)));
        }

        public static void BulkEditsAndBatchesTakeSpans()
        {
            using var scene = new Scene(1000, 10);
            NodeId root = scene.Add(Node.Default);
            NodeId[] ids = Enumerable.Range(0, 100).Select(_ => scene.Add(Square(0, 0, 0), root)).ToArray();
            Vector2[] corners = Enumerable.Range(0, 100).Select(index => new Vector2(10 * index, 0)).ToArray();
            scene.SetPositions(ids, corners);
            scene.SetSizes(ids, Enumerable.Repeat(new Vector2(5, 5), 100).ToArray());
            scene.Commit();
            scene.BuildGrid();
            var tops = new NodeId[100];
            Ask.TopIds(scene, corners, tops);
            Equal(true, tops.SequenceEqual(ids));
            Batch batch = Ask.Batch(scene, corners.Select(at => (Pointer)at).ToArray());
            Equal((100, ids[99]), (batch.Length, batch[99][0].Node));
            Equal((corners[7], new Vector2(5, 5)), (scene.GetPosition(ids[7]), scene.GetSize(ids[7])));

            NodeId[] two = { ids[0], ids[1] };
            scene.SetMatrices(two, new[] { Matrix3x2.Identity, Matrix3x2.CreateTranslation(1, 0) });
            scene.SetDepths(two, stackalloc int[] { 1, 0 });
            Equal((ids[0], ids[1], 1, (int?)null), (Top(scene, 2, 2), Top(scene, 5.5f, 2), scene.GetDepth(ids[0]), scene.GetDepth(root)));
            scene.SetActiveFlags(two, stackalloc bool[] { false, true });
            scene.SetTransforms(two, new[] { Transform.Default, Transform.Default });
            Equal(ids[1], Top(scene, 0.5f, 2));
        }

        public static void MistakesAreExceptionsThatLoseNothing()
        {
            var scene = new Scene(100, 100);
            NodeId node = scene.Add(Square(0, 0, 10)), gone = scene.Add(Node.Default);
            scene.Remove(gone);
            Refused(Status.Uncommitted, "commit", () => Ask.Top(scene, new Pointer(1, 1)));
            Refused(Status.Stale, "node", () => scene.SetPositions(new[] { node, gone }, new Vector2[] { new(50, 50), default }));
            Refused(Status.Invalid, "one length", () => scene.SetPositions(new[] { node }, default));
            Refused(Status.Invalid, "finite", () => scene.SetPosition(node, new Vector2(float.NaN, 0)));
            Refused(Status.Invalid, "alpha", () => scene.AddTexture(2, 2, new byte[3]));
            Refused(Status.Invalid, "U+0000", () => scene.SetName(node, "a\0b"));
            Refused(Status.Io, "再生.json", () => Scene.Open("再生.json"));
            Refused(Status.BadFile, "not a scene", () => Scene.Read(new byte[] { 65 }));
            Equal(node, Top(scene, 1, 1));
            scene.Dispose();
            Throws<ObjectDisposedException>(scene.Commit);
        }

        public static void CamerasBlockersTexturesAndRays()
        {
            using var scene = new Scene(100, 100);
            CameraId camera = scene.AddCamera(Camera.Default);
            TextureId texture = scene.AddTexture(1, 1, new byte[] { 255 });
            Node node = Square(-50, -50, 100);
            node.Transform.Position.Z = 10;
            node.HasCanvas = node.Canvas.HasBlocking = true;
            node.Canvas.Mode = CanvasMode.World;
            node.Canvas.Camera = camera;
            node.Canvas.Blocking = Blocking.All;
            node.Graphic.Image.Texture = texture;
            node.Graphic.Image.Threshold = 0.5f;
            NodeId wall = scene.Add(node);
            Blocker mesh = Blocker.Default;
            mesh.Kind = BlockerKind.Mesh;
            BlockerId blocker = scene.AddBlocker(mesh, new float[] { -9, -9, 5, 9, -9, 5, 0, 9, 5 }, new uint[] { 0, 1, 2 });

            var middle = new Pointer(50, 50);
            Rejection why = Ask.Explain(scene, wall, middle, out Verdict verdict)[0];
            Equal((Outcome.Missed, Rule.Blocked, blocker, "a blocker is in the way"), (verdict.Outcome, why.Rule, why.Blocker, why.Text));
            scene.SetBlockerPose(blocker, new Vector3(0, 0, 20));
            Equal((wall, wall), (Top(scene, 50, 50), Ask.ExplainStack(scene, middle)[0].Hit.Node));

            var ray = new Ray(new Vector3(0, 0, 2), Vector3.UnitZ);
            Equal(8f, Ask.Rays(scene, new[] { ray })[0][0].Distance);
            var aside = new Ray(new Vector3(70, 0, 0), Vector3.UnitZ);
            Equal((8f, wall), (Ask.Hits(scene, ray)[0].Distance, Ask.ExplainStack(scene, ray)[0].Hit.Node));
            Equal((Rule.OutsideRect, Outcome.Missed), (Ask.Explain(scene, wall, aside, out verdict)[0].Rule, verdict.Outcome));
            Equal(120.0, Math.Round(scene.GetLocalPoint(wall, aside)!.Value.X, 3));
            Equal(52.0, Math.Round(scene.GetNearestLocalPoint(wall, new Vector3(1, 2, 3))!.Value.Y, 3));
            HostHit[] own = { new(30), new(3) };
            Equal((nuint)1, Ask.HitsWith(scene, middle, own)[0].HostIndex);
            Equal(wall, Ask.HitsWith(scene, ray, own)[1].Hit.Node);
            using var picky = new Query { Layers = 2, MayBuildGrid = false };
            Equal(false, picky.Top(scene, middle).HasValue);

            scene.SetTexture(texture, 1, 1, new byte[1]);
            Equal(default, Top(scene, 50, 50));
            Refused(Status.InUse, "camera", () => scene.RemoveCamera(camera));
        }

        public static void CurvedCanvases()
        {
            using var scene = new Scene(100, 100);
            Node node = Square(0, -20, 40);
            node.Transform.Position.Z = 10;
            node.HasCanvas = true;
            node.Canvas.Curve = 10;
            Refused(Status.Invalid, "curve", () => scene.Add(node));
            node.Canvas.Mode = CanvasMode.World;
            node.Canvas.Camera = scene.AddCamera(Camera.Default);
            NodeId band = scene.Add(node);
            scene.Commit();
            var aside = new Ray(Vector3.Zero, Vector3.UnitX);
            Hit hit = Ask.HitsWith(scene, aside, Array.Empty<HostHit>())[0].Hit;
            Equal((band, 10f, 10f), (hit.Node, hit.Distance, scene.GetNode(band).Canvas.Curve));
            Equal(-1000.0, Math.Round(scene.GetPlane(band, hit.Local).Normal.X * 1000));
        }

        public static void AFittedWireIsSelectedOffTheScreen()
        {
            using var scene = new Scene(200, 200);
            var style = new PathStyle { Fill = Fill.None, Stroke = 10, Cap = Cap.Butt, Join = Join.Miter };
            using var path = new ShapePath("M20 20H60V60", style);
            using var far = new ShapePath("M-480 20h40v40", style);
            NodeId board = scene.Add(Node.Default), wire = scene.AddPath(path, board), hidden = scene.AddPath(far, board);
            scene.Commit();
            Equal((wire, default(NodeId)), (Top(scene, 65, 15), Top(scene, 19, 20)));
            Equal(hidden, scene.GetNextSibling(wire));
            Vector2[] trail = { new Vector2(-900, 0), new Vector2(90, 0), new Vector2(90, 90) };
            Equal((1, 2), (Ask.Lasso(scene, trail).Length, Ask.Lasso(scene, trail, new Lasso { Within = board }).Length));
        }

        public static void TouchesMarqueesReachAndTheFeed()
        {
            using var scene = new Scene(100, 100);
            using var feed = new Feed(scene, scene.Add(Node.Default));
            feed.Update(new Record[] { new(1, new(0, 0, 10, 10)), new(2, new(0, 0, 20, 20)), new(3, new(40, 0, 50, 10)) });
            NodeId[] nodes = feed.GetNodes().ToArray();
            scene.Commit();
            Equal(2ul, Ask.Touch(scene, new Pointer(25, 5), 20)?.Hit.User);
            Equal(nodes[2], Ask.Touch(scene, new Pointer(25, 5), 20, (node, user) => user == 3 && node == nodes[2])?.Hit.Node);
            Equal(2, Ask.Marquee(scene, new Marquee { To = new Vector2(30, 30) }).Length);
            Equal((Reach.Covered, nodes[1]), (Ask.Reach(scene, nodes.AsSpan(0, 1), out Spot spot), spot.Hit.Node));
        }

        public static void AThreadQueriesASnapshotWhileAnotherEdits()
        {
            var scene = new Scene(100, 100);
            using var snapshot = new Snapshot();
            NodeId node = scene.Add(Square(0, 0, 20));
            scene.Commit();
            Equal(node, Ask.Top(Snapshot.FromPacked(scene.ToPacked()), new Pointer(15, 5))?.Node);

            scene.SetFilter(node, (in Candidate _) => Top(scene, 0, 0).IsNone);
            Refused(Status.InUse, "this filter", () => Top(scene, 5, 5));
            WeakReference filter = FilterToTheLeftHalf(scene, node);
            scene.Commit();
            snapshot.Refresh(scene);
            Task<bool> reader = Task.Run(() =>
            {
                using var query = new Query();
                return Enumerable.Range(0, 20_000).All(step => query.Top(snapshot, new Pointer(step % 20, 5)).HasValue == step % 20 < 10);
            });
            scene.SetUsesLastCommit(true);
            scene.SetPosition(node, new Vector2(50, 50));
            Equal(new Vector2(3, 4), scene.GetLocalPoint(node, new Pointer(3, 4)));
            scene.SetFilter(node, null);
            Equal(node, Top(scene, 65, 55));
            GC.Collect();
            Equal((true, true), (reader.Result, filter.IsAlive));
            scene.Dispose();
            Equal(node, Ask.Top(snapshot, new Pointer(5, 5))?.Node);
        }

        public static void ShrinkingKeepsAnswersAndStaleHandles()
        {
            using var scene = new Scene(100, 100);
            NodeId node = scene.Add(Square(0, 0, 20)), gone = scene.Add(Square(0, 0, 20));
            scene.Remove(gone);
            scene.ShrinkToFit();
            Equal(node, Ask.Top(scene, new Pointer(5, 5))?.Node);
            scene.Add(Node.Default);
            Refused(Status.Stale, "node", () => scene.Remove(gone));
        }

        public static void FilesRoundTrip()
        {
            using var scene = new Scene(100, 100);
            scene.SetName(scene.Add(Square(0, 0, 20)), "再生 <b>");
            scene.SetDisplays(new Vector2[] { new(100, 100), new(50, 50) });
            scene.SetOrdering(Ordering.Depth);
            scene.SetYUp(true);
            string path = Path.GetTempFileName();
            scene.SaveJson(path);
            Equal(scene.ToJson(), File.ReadAllText(path));
            scene.SaveBaked(path);
            byte[] bytes = scene.Bake();
            BakedScene opened = BakedScene.Open(path), read = BakedScene.Read(bytes);
            bytes[^1] ^= 1;
            File.WriteAllBytes(path, bytes);
            Refused(Status.BadFile, "checksum", () => BakedScene.Open(path));
            Refused(Status.BadFile, "checksum", () => BakedScene.Read(bytes));
            Refused(Status.BadFile, "checksum", () => Scene.Open(path));
            // Emptying the file would kill a process that had mapped it.
            File.WriteAllText(path, "");
            foreach (View copy in new View[] { Scene.Read(Encoding.UTF8.GetBytes(scene.ToJson())), opened.Unbake(), opened, read })
            {
                NodeId top = Ask.Top(copy, new Pointer(5, 5))!.Value.Node;
                Equal(("再生 <b>", top, true), (copy.GetName(top), copy.Find("再生 <b>"), copy.Find("other").IsNone));
                copy.Dispose();
            }
            File.Delete(path);
        }

        public static void EventsLooksAndBindings()
        {
            using var scene = new Scene(100, 100);
            EventSystem ui = scene.Ui;
            NodeId root = scene.Add(Node.Default), play = scene.Add(Square(0, 0, 20), root), quit = scene.Add(Square(0, 30, 20), root);
            ui.SetProfile(Profile.Ugui);
            Equal((10f, 4f), (ui.Settings.DragThreshold, UiSettings.Default.DragThreshold));
            UiSettings settings = ui.Settings;
            settings.DragThreshold = 2;
            ui.Settings = settings;
            Equal(2f, ui.Settings.DragThreshold);
            ui.SetSelectable(play, Selectable.Default);
            ui.SetSelectable(quit, Selectable.Default);
            ui.SetHandles(play, EventKind.Drag);
            ui.SetSprites(play, pressed: "down");
            ui.SetLookTarget(play, quit);
            scene.Commit();

            Event shown = ui.Frame(0, new[] { Mouse(InputKind.Down, 5) }).ToArray().Last(each => each.Kind == EventKind.Transition && each.Node == play);
            Look look = ui.GetLook(shown.Node, shown.State, shown.Instant);
            Equal((LookKind.Sprite, quit, "down"), (look.Kind, look.Target, ui.GetLookName(play, shown.State)));
            Equal(new Vector2(3, 0), ui.Frame(0.1, new[] { Mouse(InputKind.Move, 8) }).ToArray().Single(each => each.Kind == EventKind.Drag).Delta);
            Equal((play, play, true, quit), (ui.Selection, ui.GetHovered(), ui.IsOverUi(), ui.GetNeighbor(play, Direction.Down)));
            Equal((false, (State?)null), (ui.IsOverUi(Device.Finger), ui.GetState(root)));

            Tint tint = Tint.Default;
            tint.Pressed = (255, 0, 0, 255);
            ui.SetTint(quit, tint);
            Equal(new Vector4(1, 0, 0, 1), ui.GetLook(quit, State.Pressed).Color);
            ui.SetTriggers(quit);
            Equal("Selected", ui.GetLookName(quit, State.Selected));

            ui.Bind(quit, Property.Position, "menu.at");
            Refused(Status.Invalid, "menu.at", () => new BindingTable(scene).Dispose());
            using var table = new BindingTable(scene, new BindingSource("menu.at", ValueKind.Pair, 1, 1));
            Equal((1, quit), (table.Apply(new Value[] { new Vector2(60, 60) }), Top(scene, 65, 65)));
            Equal(("menu.at", (string?)null), (ui.GetBinding(quit, Property.Position), ui.GetBinding(quit, Property.Size)));
        }

        public static void ProfilesRaysFingertipsAndScopes()
        {
            using var scene = new Scene(100, 100);
            EventSystem ui = scene.Ui;
            Node wall = Square(-50, -50, 100);
            wall.Transform.Position.Z = 10;
            wall.HasCanvas = true;
            wall.Canvas.Mode = CanvasMode.World;
            wall.Canvas.Camera = scene.AddCamera(Camera.Default);
            NodeId list = scene.Add(wall), row = scene.Add(Square(0, 0, 100), list);
            ui.SetHandles(list, EventKind.BeginDrag, EventKind.Drag);
            ui.SetHandles(row, EventKind.Down, EventKind.Drag);
            ui.SetDeclines(row, stackalloc Heading[] { Heading.PlusX });
            ui.SetDragThreshold(row, null);
            ui.SetSelectable(row, Selectable.Default);
            ui.SetScope(list, true);
            UiSettings settings = ui.Settings;
            settings.TipHoverDistance = 1;
            ui.Settings = settings;
            scene.Commit();
            ui.Frame(0);
            Equal(row, ui.Selection);

            ui.Push(Mouse(InputKind.Down, 50));
            Equal(list, ui.Frame(0.1, new[] { Mouse(InputKind.Move, 55) }).ToArray().Single(each => each.Kind == EventKind.BeginDrag).Node);
            ui.Push(Mouse(InputKind.Up, 55));
            ui.Push(new Input(InputKind.Down) { Device = Device.Ray, Ray = new Ray(new Vector3(1, 2, 0), Vector3.UnitZ) });
            ui.Push(new Input(InputKind.Move) { Device = Device.Tip, Pointer = 3, Tip = new Vector3(0, 0, 9.5f) });
            Event down = Array.Find(ui.Frame(0.2).ToArray(), each => each.Kind == EventKind.Down && each.Device == Device.Ray);
            Equal((new Vector3(1, 2, 10), row, row), (down.World, ui.GetHovered(Device.Tip, 3), ui.GetHovered()));
            ui.Push(new Input(InputKind.HostHit) { Hit = new HostHit(1) });
            ui.Frame(0.3);
            Equal(default, ui.GetHovered());
        }

        public static void EachPlayerHasASelection()
        {
            using var scene = new Scene(100, 100);
            EventSystem ui = scene.Ui;
            NodeId back = scene.Add(Square(0, 0, 20)), bag = scene.Add(Node.Default);
            NodeId sword = scene.Add(Square(50, 0, 20), bag), shield = scene.Add(Square(50, 50, 20), bag);
            Selectable selectable = Selectable.Default;
            ui.SetSelectable(back, selectable);
            ui.SetSelectable(sword, selectable);
            selectable.TabIndex = -1;
            ui.SetSelectable(shield, selectable);
            ui.SetRemembers(bag, true);
            scene.Commit();
            (NodeId, uint) Press(InputKind kind, Direction direction = Direction.None) =>
                ui.Frame(0, new Input[] { new(kind) { Player = 1, Direction = direction } }).ToArray()
                    .Where(each => each.Kind == EventKind.Select).Select(each => (each.Node, each.Player)).Single();

            Equal((shield, 1u), Press(InputKind.Next));
            Equal((back, 1u), Press(InputKind.Navigate, Direction.Left));
            Equal((shield, 1u), Press(InputKind.Navigate, Direction.Right));
            ui.SetScope(back, true, player: 2);
            ui.Frame(0);
            Equal((default(NodeId), shield, back), (ui.Selection, ui.GetSelection(1), ui.GetSelection(2)));
            Refused(Status.Invalid, "64 players", () => ui.Push(new Input(InputKind.Submit) { Player = 64 }));
        }

        public static void DragButtonsSingleClicksAndAMouseRadius()
        {
            using var scene = new Scene(100, 100);
            EventSystem ui = scene.Ui;
            NodeId map = scene.Add(Square(0, 0, 50)), pin = scene.Add(Square(0, 0, 20), map), link = scene.Add(Square(80, 0, 10));
            ui.SetHandles(map, EventKind.BeginDrag, EventKind.Drag);
            ui.SetHandles(pin, EventKind.BeginDrag, EventKind.Drag);
            ui.SetHandles(link, EventKind.Click, EventKind.SingleClick);
            ui.SetDragButtons(pin, Button.Right);
            UiSettings settings = ui.Settings;
            settings.MouseRadius = 5;
            ui.Settings = settings;
            scene.Commit();
            NodeId Sent(EventKind kind, double time, params Input[] inputs) => Array.Find(ui.Frame(time, inputs).ToArray(), each => each.Kind == kind).Node;

            Equal(map, Sent(EventKind.BeginDrag, 0, Mouse(InputKind.Down, 5), Mouse(InputKind.Move, 15), Mouse(InputKind.Up, 15)));
            Equal(link, Sent(EventKind.Click, 1, Mouse(InputKind.Down, 93), Mouse(InputKind.Up, 93)));
            Equal(link, Sent(EventKind.SingleClick, 2));
        }

        public static void AWarmFrameMakesNoGarbage()
        {
            using var scene = new Scene(100, 100);
            using var snapshot = new Snapshot();
            NodeId button = scene.Add(Square(0, 0, 20));
            using var feed = new Feed(scene, scene.Add(Node.Default));
            scene.SetFilter(button, (in Candidate _) => true);
            scene.Ui.SetSelectable(button, Selectable.Default);
            scene.Ui.Bind(button, Property.Active, "shown");
            using var table = new BindingTable(scene, new BindingSource("shown", ValueKind.Bool, 1));

            int Frame(int step)
            {
                scene.SetPositions(stackalloc NodeId[] { button }, stackalloc Vector2[] { new(step % 3, 0) });
                feed.Update(stackalloc Record[] { new(1, new(50, 50, 60 + (step % 5), 60)) });
                table.Apply(stackalloc Value[] { true });
                scene.Commit();
                snapshot.Refresh(scene);
                int work = Ask.Batch(snapshot, stackalloc Pointer[] { new(5, 5), new(55, 55) }).Hits.Length;
                Ask.TopIds(scene, stackalloc Vector2[1], stackalloc NodeId[1]);
                work += Ask.Hits(scene, new Pointer(5, 5)).Length + (Ask.Top(scene, new Pointer(5, 5)).HasValue ? 1 : 0);
                foreach (Event each in scene.Ui.Frame(step, stackalloc Input[] { Mouse(InputKind.Move, step % 2 * 40 + 5) }))
                {
                    work += each.Kind == EventKind.Transition && scene.Ui.GetLook(each.Node, each.State).Kind == LookKind.Tint ? 1 : 0;
                }
                return work;
            }

            int total = 0;
            long warm = 0;
            for (int step = 0; step < 1100; step++)
            {
                if (step == 100)
                {
                    total = 0;
                    warm = GC.GetAllocatedBytesForCurrentThread();
                }
                total += Frame(step);
            }
            Equal((0L, 5000), (GC.GetAllocatedBytesForCurrentThread() - warm, total));
            // The counter must be able to see garbage.
            Equal(true, scene.GetChildren().Length == 2 && GC.GetAllocatedBytesForCurrentThread() > warm);
        }

        private static WeakReference FilterToTheLeftHalf(Scene scene, NodeId node)
        {
            float half = scene.GetSize(node).X / 2;
            Filter filter = (in Candidate candidate) => candidate.HasLocal && candidate.Local.X < half;
            scene.SetFilter(node, filter);
            return new WeakReference(filter);
        }

        internal static Node Square(float x, float y, float side) => new(new Vector2(x, y), new Vector2(side)) { HasGraphic = true };

        private static Input Mouse(InputKind kind, float x) => new(kind) { At = new Pointer(x, 5) };

        internal static NodeId Top(Scene scene, float x, float y)
        {
            scene.Commit();
            return Ask.Top(scene, new Pointer(x, y))?.Node ?? default;
        }
    }
}
