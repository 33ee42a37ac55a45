using System.Numerics;
using static Hitlane.Tests.Cases;
using static Hitlane.Tests.Expect;

namespace Hitlane.Tests
{
    /// <summary>Picking in a 3D game. Each public method is a test.</summary>
    internal static class World
    {
        public static void ABillboardFacesBothHalvesOfASplitScreen()
        {
            using var scene = new Scene(200, 200);
            Camera camera = Camera.Default;
            (camera.HasViewport, camera.Viewport, camera.Position) = (true, new(0, 0, 100, 200), new(0, 0, -10));
            CameraId front = scene.AddCamera(camera);
            (camera.Viewport, camera.Position, camera.Rotation.Quaternion) = (new(100, 0, 100, 200), new(-10, 0, 0), new(0, 1, 0, 1));
            CameraId side = scene.AddCamera(camera);
            Node node = Square(0, 0, 2);
            (node.Pivot, node.HasCanvas, node.Canvas.Billboard) = (new(0.5f), true, true);
            Refused(Status.Invalid, "1 to 8", () => node.Canvas.SetCameras(default));
            node.Canvas.SetCameras(new[] { front, side });
            NodeId plate = scene.Add(node);
            Equal((plate, plate, side), (Top(scene, 55, 100), Top(scene, 155, 100), scene.GetCameraFor(plate, new Pointer(155, 100))));
            Equal(-Vector3.UnitX, scene.GetPlane(plate, side).Normal);
            Equal((Vector3.UnitX, true), (scene.GetPointerRay(side, new Pointer(150, 100))!.Value.Direction, scene.GetPointerRay(front, new Pointer(150, 100)) is null));
            Equal(new Vector2(150, 100), scene.Project(side, Vector3.Zero)!.Value.At);

            Equal(true, scene.Ui.GetHit(Device.Ray) is null);
            scene.Ui.Push(new Input(InputKind.Move) { Device = Device.Ray, Ray = new Ray(new(0, 0, -6), Vector3.UnitZ) });
            scene.Ui.Frame(0);
            PointerHit end = scene.Ui.GetHit(Device.Ray)!.Value;
            Equal((plate, 6f), (end.Node, end.Distance));
        }

        public static void BlockersArePicked()
        {
            using var scene = new Scene(200, 200);
            scene.AddCamera(Camera.Default);
            Blocker blocker = Blocker.Default;
            blocker.Kind = BlockerKind.Mesh;
            BlockerId mesh = scene.AddBlocker(blocker, new float[] { -1, -2, 4, 3, -2, 4, -1, 2, 4 }, new uint[] { 0, 1, 2 });
            scene.Commit();
            var ray = new Ray(Vector3.Zero, Vector3.UnitZ);
            BlockerHit hit = Ask.Blocker(scene, ray)!.Value;
            Equal((mesh, 4f, true, new Vector2(0.25f, 0.5f)), (hit.Blocker, hit.HostHit.Distance, hit.HasTriangle, hit.Barycentric));
            Equal((true, mesh), (Ask.Blocker(scene, ray, layers: 2) is null, Ask.Blocker(scene, new Pointer(100, 100))!.Value.Blocker));
            var hits = new BlockerHit[2];
            Ask.Blockers(scene, new Pointer[] { new(100, 100), new(1, 1) }, hits);
            Equal((mesh, true), (hits[0].Blocker, hits[1].Blocker.IsNone));
            Ask.Blockers(scene, new[] { new Ray(Vector3.Zero, Vector3.UnitY), ray }, hits);
            Equal((true, mesh), (hits[0].Blocker.IsNone, hits[1].Blocker));
        }
    }
}
