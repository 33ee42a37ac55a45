#nullable enable

using System;

namespace Hitlane
{
    /// <summary>Mirrors a draw list into a node, for hosts that have their own transforms and order and want no tree.</summary>
    public sealed unsafe class Feed : IDisposable
    {
        private readonly FeedHandle _handle;
        private readonly Scene _scene;
        private NodeId[] _nodes = Array.Empty<NodeId>();

        /// <summary>An empty feed into <paramref name="canvas"/>, which may be any node.</summary>
        public Feed(Scene scene, NodeId canvas)
        {
            Native.FeedNew(scene.Handle, canvas, out _handle);
            _scene = scene;
        }

        /// <summary>Frees it, and leaves its nodes in the scene.</summary>
        public void Dispose() => _handle.Dispose();

        /// <summary>Replaces the list, bottom first, editing only what differs. Do not edit, move or remove its nodes.</summary>
        public void Update(ReadOnlySpan<Record> records)
        {
            fixed (Record* start = records)
            {
                Native.FeedUpdate(_handle, _scene.Handle, start, (nuint)records.Length);
            }
        }

        /// <summary>The node of each record. The span lasts until the next call.</summary>
        public ReadOnlySpan<NodeId> GetNodes()
        {
            for (nuint count; ; Native.Grow(ref _nodes, count))
            {
                fixed (NodeId* nodes = _nodes)
                {
                    if (Native.FeedNodes(_handle, nodes, (nuint)_nodes.Length, &count, Status.BufferTooSmall))
                    {
                        return _nodes.AsSpan(0, (int)count);
                    }
                }
            }
        }
    }
}
