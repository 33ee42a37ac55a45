#nullable enable

using System;
using System.Numerics;

namespace Hitlane
{
    /// <summary>
    /// What a <see cref="Query"/> can ask: a scene as last committed, a snapshot or a baked scene.
    /// Any number of threads may read one at once, but a call that overlaps a change to it throws.
    /// </summary>
    public abstract unsafe class View : IDisposable
    {
        private protected View(IntPtr address)
        {
            Handle = new Handle(address, Native.hitlane_scene_free);
            Weigh();
        }

        internal Handle Handle { get; }

        /// <summary>Frees it now, and not when it is collected.</summary>
        public void Dispose()
        {
            Handle.Dispose();
            GC.SuppressFinalize(this);
        }

        /// <summary>Builds the tile grid now, so that no later batch has to. Commits keep it up to
        /// date while that pays.</summary>
        public void BuildGrid() => Native.SceneBuildGrid(Handle);

        /// <summary>
        /// A node's plane in the world, or in screen pixels on an overlay. On a curved canvas it
        /// touches the node at
        /// <paramref name="local"/>, such as a hit's.
        /// </summary>
        public Plane GetPlane(NodeId node, Vector2 local = default) => Native.NodePlaneAt(Handle, node, local.X, local.Y);

        /// <summary>The same as one of its canvas's cameras sees it, which matters to a
        /// billboard.</summary>
        public Plane GetPlane(NodeId node, CameraId camera, Vector2 local = default) => Native.NodePlaneThrough(Handle, node, camera, local.X, local.Y);

        /// <summary>The camera that a pointer sees a node through, or none on an overlay.</summary>
        public CameraId GetCameraFor(NodeId node, Pointer pointer) => Native.NodeCameraFor(Handle, node, pointer);

        /// <summary>A pointer's ray through a camera, or null if the camera's viewport does not
        /// hold it.</summary>
        public Ray? GetPointerRay(CameraId camera, Pointer pointer) => Native.CameraPointerRay(Handle, camera, pointer);

        /// <summary>Where a camera shows a point of the world, or null if that is before its near
        /// plane.</summary>
        public Pointer? Project(CameraId camera, Vector3 point) => Native.CameraProject(Handle, camera, point.X, point.Y, point.Z);

        /// <summary>A pointer in a node's space, even outside its rect, or null if it misses the
        /// node's plane.</summary>
        public Vector2? GetLocalPoint(NodeId node, Pointer pointer) => Native.NodeLocalPoint(Handle, node, pointer);

        /// <summary>The same for a ray in the world.</summary>
        public Vector2? GetLocalPoint(NodeId node, Ray ray) => Native.NodeRayLocalPoint(Handle, node, &ray);

        /// <summary>The point of a node's space that is nearest to a point of the world, such as a
        /// fingertip.</summary>
        public Vector2? GetNearestLocalPoint(NodeId node, Vector3 point) => Native.NodeNearestLocalPoint(Handle, node, point.X, point.Y, point.Z);

        /// <summary>Where a point of a node's space is shown, or null if it is behind the
        /// camera.</summary>
        public Pointer? GetScreenPoint(NodeId node, Vector2 local) => Native.NodeScreenPoint(Handle, node, local.X, local.Y);

        /// <summary>Bytes for <see cref="Snapshot.FromPacked"/> in the same build. To keep a scene,
        /// bake it.</summary>
        public byte[] ToPacked() =>
            Native.ReadBytes((bytes, capacity, count) => Native.SceneWritePacked(Handle, bytes, capacity, count, Status.BufferTooSmall));

        /// <summary>The node that has this id in files, or none. A snapshot has no ids.</summary>
        public NodeId Find(string name) => Native.NodeFind(Handle, name) ?? default;

        /// <summary>The id that a node has in files. It is empty if the node has none.</summary>
        public string GetName(NodeId node) =>
            Native.ReadText((text, capacity, count) => Native.NodeName(Handle, node, text, capacity, count, Status.BufferTooSmall));

        private protected void Weigh()
        {
            using Claim claim = Handle.Read();
            Handle.Weigh((long)Native.SceneMemory(Handle));
        }
    }

    /// <summary>A copy of a committed scene, with its handles and filters, to query while another
    /// thread edits.</summary>
    public sealed unsafe class Snapshot : View
    {
        /// <summary>A snapshot of nothing.</summary>
        public Snapshot() : base(Native.SnapshotNew()) { }

        private Snapshot(IntPtr address) : base(address) { }

        /// <summary>Copies the bytes of <see cref="View.ToPacked"/>.</summary>
        public static Snapshot FromPacked(ReadOnlySpan<byte> packed)
        {
            fixed (byte* bytes = packed)
            {
                return new Snapshot(Native.SnapshotFromPacked(bytes, (nuint)packed.Length));
            }
        }

        /// <summary>Replaces the copy, in the same memory if it fits.</summary>
        public void Refresh(View view)
        {
            if (view != this)
            {
                Native.SnapshotRefresh(Handle, view.Handle);
                Handle.Filters = view.Handle.Filters;
                Weigh();
            }
        }
    }

    /// <summary>A baked file, which can only be queried, and opens much sooner than a
    /// <see cref="Scene"/>.</summary>
    public sealed unsafe class BakedScene : View
    {
        private BakedScene(IntPtr address) : base(address) { }

        /// <summary>Reads a baked file and checks its checksums. Later changes to the file do not
        /// reach it.</summary>
        public static BakedScene Open(string path) => new BakedScene(Native.SceneOpenBaked(path));

        /// <summary>The same from a copy of these bytes.</summary>
        public static BakedScene Read(ReadOnlySpan<byte> file)
        {
            fixed (byte* bytes = file)
            {
                return new BakedScene(Native.SceneReadBaked(bytes, (nuint)file.Length));
            }
        }

        /// <summary>An editable copy, with the same handles.</summary>
        public Scene Unbake() => new Scene(Native.SceneUnbake(Handle));
    }
}
