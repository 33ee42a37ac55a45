#nullable enable

using System;
using System.Numerics;
using System.Runtime.InteropServices;

namespace Hitlane
{
    /// <summary>The stacks of hits of many pointers. It lasts until its query's next
    /// call.</summary>
    public readonly ref struct Batch
    {
        private readonly ReadOnlySpan<nuint> _ends;

        internal Batch(ReadOnlySpan<Hit> hits, ReadOnlySpan<nuint> ends)
        {
            Hits = hits;
            _ends = ends;
        }

        /// <summary>Every hit, one stack after another.</summary>
        public ReadOnlySpan<Hit> Hits { get; }

        /// <summary>The number of pointers.</summary>
        public int Length => _ends.Length;

        /// <summary>The hits of one pointer, top first.</summary>
        public ReadOnlySpan<Hit> this[int index]
        {
            get
            {
                int start = index == 0 ? 0 : (int)_ends[index - 1];
                return Hits.Slice(start, (int)_ends[index] - start);
            }
        }
    }

    /// <summary>
    /// Options and reusable memory for asking any scene. Each thread needs its own. A span that it
    /// returns lasts until its next call, so it makes no garbage once it has seen work of the same
    /// size.
    /// </summary>
    public sealed unsafe class Query : IDisposable
    {
        private readonly Handle _handle = new(Native.hitlane_query_new(), Native.hitlane_query_free);
        private uint _layers = uint.MaxValue;
        private bool _mayBuildGrid = true;
        private Hit[] _hits = new Hit[16];
        private nuint[] _ends = Array.Empty<nuint>();
        private Merged[] _merged = Array.Empty<Merged>();
        private NodeId[] _nodes = Array.Empty<NodeId>();
        private Rejection[] _rejections = new Rejection[8];
        private Ranked[] _ranked = new Ranked[8];

        /// <summary>A bit for each layer whose graphics can be hit.</summary>
        public uint Layers
        {
            get => _layers;
            set
            {
                Native.QuerySetLayers(_handle, value);
                _layers = value;
            }
        }

        /// <summary>Whether a batch may build the scene's tile grid, once batches have done enough
        /// work to pay for it.</summary>
        public bool MayBuildGrid
        {
            get => _mayBuildGrid;
            set
            {
                Native.QuerySetMayBuildGrid(_handle, value);
                _mayBuildGrid = value;
            }
        }

        /// <summary>Frees it now, and not when it is collected.</summary>
        public void Dispose() => _handle.Dispose();

        /// <summary>The top hit under a pointer.</summary>
        public Hit? Top(View view, Pointer pointer)
        {
            Hit hit = Native.QueryTop(_handle, view.Handle, pointer);
            return hit.Node.IsNone ? (Hit?)null : hit;
        }

        /// <summary>The hits under a pointer, top first.</summary>
        public ReadOnlySpan<Hit> Hits(View view, Pointer pointer, Take take = Take.All) =>
            Native.QueryHits(_handle, view.Handle, pointer, take, ref _hits);

        /// <summary>The hits along a ray in the world, top first.</summary>
        public ReadOnlySpan<Hit> Hits(View view, Ray ray, Take take = Take.All) =>
            Native.QueryRayHits(_handle, view.Handle, &ray, take, ref _hits);

        /// <summary>The fastest batch: writes the top node, or none, at each point on display
        /// 0.</summary>
        public void TopIds(View view, ReadOnlySpan<Vector2> points, Span<NodeId> nodes)
        {
            fixed (Vector2* start = points)
            fixed (NodeId* tops = nodes)
            {
                Native.QueryTopIds(_handle, view.Handle, (float*)start, Native.SameLength(points.Length, nodes.Length), tops);
            }
        }

        /// <summary>The hits under many pointers.</summary>
        public Batch Batch(View view, ReadOnlySpan<Pointer> pointers, Take take = Take.All)
        {
            Span<nuint> room = Ends(pointers.Length);
            fixed (Pointer* start = pointers)
            fixed (nuint* ends = room)
            {
                return new Batch(Native.QueryBatch(_handle, view.Handle, start, (nuint)pointers.Length, take, ends, ref _hits), room);
            }
        }

        /// <summary>The hits along many rays in the world.</summary>
        public Batch Rays(View view, ReadOnlySpan<Ray> rays, Take take = Take.All)
        {
            Span<nuint> room = Ends(rays.Length);
            fixed (Ray* start = rays)
            fixed (nuint* ends = room)
            {
                return new Batch(Native.QueryRays(_handle, view.Handle, start, (nuint)rays.Length, take, ends, ref _hits), room);
            }
        }

        /// <summary>The hits under a pointer and those of your own raycaster, in one
        /// order.</summary>
        public ReadOnlySpan<Merged> HitsWith(View view, Pointer pointer, ReadOnlySpan<HostHit> hostHits, Take take = Take.All)
        {
            fixed (HostHit* own = hostHits)
            {
                return Native.QueryHitsWith(_handle, view.Handle, pointer, own, (nuint)hostHits.Length, take, ref _merged);
            }
        }

        /// <summary>The same along a ray.</summary>
        public ReadOnlySpan<Merged> HitsWith(View view, Ray ray, ReadOnlySpan<HostHit> hostHits, Take take = Take.All)
        {
            fixed (HostHit* own = hostHits)
            {
                return Native.QueryRayHitsWith(_handle, view.Handle, &ray, own, (nuint)hostHits.Length, take, ref _merged);
            }
        }

        /// <summary>The nearest blocker on <paramref name="layers"/> under a pointer, through the
        /// highest camera whose viewport holds it.</summary>
        public BlockerHit? Blocker(View view, Pointer pointer, uint layers = uint.MaxValue)
        {
            BlockerHit hit;
            Native.QueryBlockers(_handle, view.Handle, &pointer, &hit, 1, layers);
            return hit.Blocker.IsNone ? (BlockerHit?)null : hit;
        }

        /// <summary>The same along a ray.</summary>
        public BlockerHit? Blocker(View view, Ray ray, uint layers = uint.MaxValue)
        {
            BlockerHit hit;
            Native.QueryRayBlockers(_handle, view.Handle, &ray, &hit, 1, layers);
            return hit.Blocker.IsNone ? (BlockerHit?)null : hit;
        }

        /// <summary>Writes the nearest blocker, or a hit on none, under each pointer.</summary>
        public void Blockers(View view, ReadOnlySpan<Pointer> pointers, Span<BlockerHit> hits, uint layers = uint.MaxValue)
        {
            fixed (Pointer* start = pointers)
            fixed (BlockerHit* found = hits)
            {
                Native.QueryBlockers(_handle, view.Handle, start, found, Native.SameLength(pointers.Length, hits.Length), layers);
            }
        }

        /// <summary>The same along each ray.</summary>
        public void Blockers(View view, ReadOnlySpan<Ray> rays, Span<BlockerHit> hits, uint layers = uint.MaxValue)
        {
            fixed (Ray* start = rays)
            fixed (BlockerHit* found = hits)
            {
                Native.QueryRayBlockers(_handle, view.Handle, start, found, Native.SameLength(rays.Length, hits.Length), layers);
            }
        }

        /// <summary>Writes the top record of a draw list under each point, or an index of -1. It
        /// needs no scene, and reads the records where they lie.</summary>
        public void TopRecords(ReadOnlySpan<Record> records, ReadOnlySpan<Vector2> points, Span<RecordHit> hits)
        {
            fixed (Record* list = records)
            fixed (Vector2* start = points)
            fixed (RecordHit* tops = hits)
            {
                Native.QueryTopRecords(_handle, list, (nuint)records.Length, (float*)start, tops, Native.SameLength(points.Length, hits.Length));
            }
        }

        /// <summary>The nearest uncovered target within a radius of a finger, or else the top hit
        /// under the finger itself.</summary>
        public Spot? Touch(View view, Pointer pointer, float radius, IsTarget? isTarget = null)
        {
            var context = GCHandle.Alloc(isTarget);
            try
            {
                IntPtr callback = isTarget is null ? IntPtr.Zero : Callbacks.IsTarget;
                Spot spot = Native.QueryTouch(_handle, view.Handle, pointer, radius, callback, GCHandle.ToIntPtr(context));
                return spot.Hit.Node.IsNone ? (Spot?)null : spot;
            }
            finally
            {
                context.Free();
            }
        }

        /// <summary>In tree order, the graphics that a pointer somewhere in a rect would hit. All
        /// includes covered ones.</summary>
        public ReadOnlySpan<NodeId> Marquee(View view, Marquee marquee, Take take = Take.All) =>
            Native.QueryMarquee(_handle, view.Handle, &marquee, take, ref _nodes);

        /// <summary>As <see cref="Marquee"/>, for a polygon by the even-odd rule.</summary>
        public ReadOnlySpan<NodeId> Lasso(View view, ReadOnlySpan<Vector2> points, Lasso lasso = default, Take take = Take.All)
        {
            fixed (Vector2* start = points)
            {
                return Native.QueryLasso(_handle, view.Handle, (float*)start, (nuint)points.Length, &lasso, take, ref _nodes);
            }
        }

        /// <summary>Finds a pointer that gets to one of the nodes, or else what covers them. Give a
        /// button with its descendants.</summary>
        public Reach Reach(View view, ReadOnlySpan<NodeId> nodes, out Spot spot)
        {
            Reach reach;
            fixed (NodeId* start = nodes)
            {
                spot = Native.QueryReach(_handle, view.Handle, start, (nuint)nodes.Length, &reach);
            }
            return reach;
        }

        /// <summary>Every rule that keeps a pointer from a node. It needs no commit, and visits
        /// every node, so it is for debugging.</summary>
        public ReadOnlySpan<Rejection> Explain(Scene scene, NodeId node, Pointer pointer, out Verdict verdict)
        {
            fixed (Verdict* found = &verdict)
            {
                return Native.ExplainNode(_handle, scene.Handle, node, pointer, found, ref _rejections);
            }
        }

        /// <summary>The same along a ray.</summary>
        public ReadOnlySpan<Rejection> Explain(Scene scene, NodeId node, Ray ray, out Verdict verdict)
        {
            fixed (Verdict* found = &verdict)
            {
                return Native.ExplainRayNode(_handle, scene.Handle, node, &ray, found, ref _rejections);
            }
        }

        /// <summary>Every hit under a pointer, top first, each with the rule that put it above the
        /// next.</summary>
        public ReadOnlySpan<Ranked> ExplainStack(Scene scene, Pointer pointer) =>
            Native.ExplainStack(_handle, scene.Handle, pointer, ref _ranked);

        /// <summary>The same along a ray.</summary>
        public ReadOnlySpan<Ranked> ExplainStack(Scene scene, Ray ray) =>
            Native.ExplainRayStack(_handle, scene.Handle, &ray, ref _ranked);

        private Span<nuint> Ends(int stacks)
        {
            if (_ends.Length < stacks)
            {
                Native.Grow(ref _ends, (nuint)stacks);
            }
            return _ends.AsSpan(0, stacks);
        }
    }
}
