#nullable enable

using System;
using System.Numerics;

namespace Hitlane
{
    /// <summary>
    /// What a <see cref="Query"/> can ask: a scene as last committed, a snapshot or a baked scene. Any number of threads
    /// may read one at once, but nothing else may use it while it is changed.
    /// </summary>
    public abstract unsafe class View : IDisposable
    {
        private protected View(SceneHandle handle) => Handle = handle;

        internal SceneHandle Handle { get; }

        /// <summary>Frees it now, and not when it is collected. A filter that refers to its scene needs this.</summary>
        public void Dispose()
        {
            Handle.Dispose();
            GC.SuppressFinalize(this);
        }

        /// <summary>Builds the tile grid now, so that no later batch has to. Commits keep it up to date while that pays.</summary>
        public void BuildGrid() => Native.SceneBuildGrid(Handle);

        /// <summary>A node's plane in the world, or in screen pixels on an overlay.</summary>
        public Plane GetPlane(NodeId node)
        {
            Plane plane;
            Native.NodePlane(Handle, node, &plane);
            return plane;
        }

        /// <summary>The plane that touches a node on a curved canvas at a point of its space, such as a hit's.</summary>
        public Plane GetPlane(NodeId node, Vector2 local)
        {
            Plane plane;
            Native.NodePlaneAt(Handle, node, local.X, local.Y, &plane);
            return plane;
        }

        /// <summary>A pointer in a node's space, even outside its rect, or null if it misses the node's plane.</summary>
        public Vector2? GetLocalPoint(NodeId node, Pointer pointer)
        {
            Vector2 local;
            return Native.NodeLocalPoint(Handle, node, pointer, (float*)&local, Status.NotFound) ? local : (Vector2?)null;
        }

        /// <summary>Where a point of a node's space is shown, or null if it is behind the camera.</summary>
        public Pointer? GetScreenPoint(NodeId node, Vector2 local)
        {
            Pointer pointer;
            return Native.NodeScreenPoint(Handle, node, local.X, local.Y, &pointer, Status.NotFound) ? pointer : (Pointer?)null;
        }

        /// <summary>Bytes for <see cref="Snapshot.FromPacked"/> in the same build. To keep a scene, bake it.</summary>
        public byte[] ToPacked() =>
            Native.ReadBytes((bytes, capacity, count) => Native.SceneWritePacked(Handle, bytes, capacity, count, Status.BufferTooSmall));

        /// <summary>The node that has this id in files, or none. A snapshot has no ids.</summary>
        public NodeId Find(string name)
        {
            NodeId node;
            return Native.NodeFind(Handle, name, &node, Status.NotFound) ? node : default;
        }

        /// <summary>The id that a node has in files. It is empty if the node has none.</summary>
        public string GetName(NodeId node) =>
            Native.ReadText((text, capacity, count) => Native.NodeName(Handle, node, text, capacity, count, Status.BufferTooSmall));
    }

    /// <summary>A copy of a committed scene, with its handles and filters, to query while another thread edits.</summary>
    public sealed unsafe class Snapshot : View
    {
        /// <summary>A snapshot of nothing.</summary>
        public Snapshot() : base(New()) { }

        private Snapshot(SceneHandle handle) : base(handle) { }

        /// <summary>Copies the bytes of <see cref="View.ToPacked"/>.</summary>
        public static Snapshot FromPacked(ReadOnlySpan<byte> packed)
        {
            fixed (byte* bytes = packed)
            {
                Native.SnapshotFromPacked(bytes, (nuint)packed.Length, out SceneHandle handle);
                return new Snapshot(handle);
            }
        }

        /// <summary>Replaces the copy, in the same memory if it fits.</summary>
        public void Refresh(View view)
        {
            if (view != this)
            {
                Native.SnapshotRefresh(Handle, view.Handle);
            }
        }

        private static SceneHandle New()
        {
            Native.SnapshotNew(out SceneHandle handle);
            return handle;
        }
    }

    /// <summary>A baked file, queried where it lies.</summary>
    public sealed unsafe class BakedScene : View
    {
        private BakedScene(SceneHandle handle) : base(handle) { }

        /// <summary>Maps a file. Until this is disposed, nothing may write to the file or cut it short.</summary>
        public static BakedScene Map(string path)
        {
            Native.SceneMapBaked(path, out SceneHandle handle);
            return new BakedScene(handle);
        }

        /// <summary>Uses native memory that starts at a multiple of 64, and stays as it is until this is disposed.</summary>
        public static BakedScene Borrow(IntPtr bytes, nuint size)
        {
            Native.SceneBorrowBaked((void*)bytes, size, out SceneHandle handle);
            return new BakedScene(handle);
        }

        /// <summary>Checks every byte against the checksum. Opening checks only the header.</summary>
        public void Verify() => Native.SceneVerify(Handle);

        /// <summary>An editable copy, with the same handles.</summary>
        public Scene Unbake()
        {
            Native.SceneUnbake(Handle, out SceneHandle copy);
            return new Scene(copy);
        }
    }
}
