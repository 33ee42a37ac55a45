#nullable enable

using System;
using System.Numerics;
using System.Runtime.InteropServices;

namespace Hitlane
{
    public sealed unsafe partial class Scene
    {
        /// <summary>Adds a node above its parent's other children, or with no parent as the last
        /// root.</summary>
        public NodeId Add(in Node node, NodeId parent = default) => Add(node, parent.IsNone ? Place.Root : Place.LastIn, parent);

        /// <summary>Adds a node at a place relative to <paramref name="anchor"/>.</summary>
        public NodeId Add(Node node, Place place, NodeId anchor)
        {
            KeepPoints(node.HasGraphic, ref node.Graphic.Shape, default);
            KeepPoints(node.HasClip, ref node.Clip.Shape, default);
            return Native.NodeAdd(Handle, place, anchor, &node);
        }

        /// <summary>Adds many children of one parent, or with none many roots, and writes their
        /// handles: all of them or none.</summary>
        public void AddAll(ReadOnlySpan<Node> nodes, Span<NodeId> ids, NodeId parent = default)
        {
            foreach (ref readonly Node node in nodes)
            {
                RefusePoints(node);
            }
            fixed (Node* start = nodes)
            fixed (NodeId* added = ids)
            {
                Native.NodeAddAll(Handle, parent.IsNone ? Place.Root : Place.LastIn, parent, start, added, Native.SameLength(nodes.Length, ids.Length));
            }
        }

        /// <summary>The same for copies of one node, which is the fastest way to build.
        /// <paramref name="users"/> may be empty.</summary>
        public void AddAll(Node like, ReadOnlySpan<Vector2> positions, ReadOnlySpan<Vector2> sizes, ReadOnlySpan<ulong> users, Span<NodeId> ids, NodeId parent = default)
        {
            RefusePoints(like);
            nuint count = Native.SameLength(positions.Length, ids.Length);
            _ = Native.SameLength(sizes.Length, ids.Length);
            _ = Native.SameLength(users.IsEmpty ? ids.Length : users.Length, ids.Length);
            fixed (Vector2* corners = positions, extents = sizes)
            fixed (ulong* values = users)
            fixed (NodeId* added = ids)
            {
                Native.NodeAddCopies(Handle, parent.IsNone ? Place.Root : Place.LastIn, parent, &like, (float*)corners, (float*)extents, values, added, count);
            }
        }

        private static void RefusePoints(in Node node)
        {
            (Shape graphic, Shape clip) = (node.Graphic.Shape, node.Clip.Shape);
            KeepPoints(node.HasGraphic, ref graphic, default);
            KeepPoints(node.HasClip, ref clip, default);
        }

        /// <summary>Adds a node with a path in its parent's coordinates, and a rect that just holds
        /// it.</summary>
        public NodeId AddPath(ShapePath path, NodeId parent = default, ulong user = 0)
        {
            using Claim alive = path.Handle.Read();
            Node node = Native.PathNode(path.Handle);
            node.User = user;
            return Native.NodeAdd(Handle, parent.IsNone ? Place.Root : Place.LastIn, parent, &node);
        }

        /// <summary>A node's description, with its latest edits.</summary>
        public Node GetNode(NodeId id)
        {
            Node node = Native.NodeGet(Handle, id);
            // They would dangle after the next edit.
            KeepPoints(false, ref node.Graphic.Shape, default);
            KeepPoints(false, ref node.Clip.Shape, default);
            return node;
        }

        /// <summary>Replaces a node's description. It keeps its handle, place, children, filter,
        /// polygons and paths.</summary>
        public void SetNode(NodeId id, Node node)
        {
            using Claim scene = Handle.Write();
            Node old = Borrow(scene, id);
            KeepPoints(node.HasGraphic, ref node.Graphic.Shape, old.Graphic.Shape);
            KeepPoints(node.HasClip, ref node.Clip.Shape, old.Clip.Shape);
            Store(scene, id, &node);
        }

        /// <summary>Gives a node a graphic, or a clip, in the shape of a polygon in its own space,
        /// filled even-odd.</summary>
        public void SetPolygon(NodeId id, ReadOnlySpan<Vector2> points, bool ofClip = false)
        {
            fixed (Vector2* start = points)
            {
                SetShape(id, new Shape { Kind = ShapeKind.Polygon, Points = (float*)start, PointCount = (nuint)points.Length }, ofClip);
            }
        }

        /// <summary>The points of a node's graphic or clip. There are none unless it is a
        /// polygon.</summary>
        public Vector2[] GetPolygon(NodeId id, bool ofClip = false)
        {
            using Claim scene = Handle.Read();
            Shape shape = BorrowShape(scene, id, ofClip);
            return new ReadOnlySpan<Vector2>(shape.Points, (int)shape.PointCount).ToArray();
        }

        /// <summary>Gives a node a graphic, or a clip, in the shape of a path. Nodes with the same
        /// path share its index.</summary>
        public void SetPath(NodeId id, ShapePath path, bool ofClip = false)
        {
            using Claim alive = path.Handle.Read();
            SetShape(id, Native.PathShape(path.Handle), ofClip);
        }

        /// <summary>The path of a node's graphic or clip, or null if that has another
        /// shape.</summary>
        public ShapePath? GetPath(NodeId id, bool ofClip = false)
        {
            using Claim scene = Handle.Read();
            IntPtr path = BorrowShape(scene, id, ofClip).Path;
            Error error;
            return Native.Check(Native.hitlane_path_share(path, &path, &error), &error, Status.Null) ? new ShapePath(path) : null;
        }

        /// <summary>Reorders or reparents a node with its descendants. It keeps its local
        /// transform.</summary>
        public void Move(NodeId id, Place place, NodeId anchor = default) => Native.NodeMove(Handle, id, place, anchor);

        /// <summary>Removes a node and its descendants.</summary>
        public void Remove(NodeId id) => Native.NodeRemove(Handle, id);

        /// <summary>Shows or hides a node and its descendants.</summary>
        public void SetActive(NodeId id, bool active) => Native.NodeSetActive(Handle, id, active);

        /// <summary>Moves a node in its parent's plane. This is the cheapest edit to
        /// commit.</summary>
        public void SetPosition(NodeId id, Vector2 position) => Native.NodeSetPosition(Handle, id, position.X, position.Y);

        /// <summary>Resizes a node's rect.</summary>
        public void SetSize(NodeId id, Vector2 size) => Native.NodeSetSize(Handle, id, size.X, size.Y);

        /// <summary>Replaces a node's whole transform.</summary>
        public void SetTransform(NodeId id, Transform transform) => Native.NodeSetTransform(Handle, id, &transform);

        /// <summary>Gives a node an id for files, which no other may have.</summary>
        public void SetName(NodeId id, string name) => Native.NodeSetName(Handle, id, name);

        /// <summary>Sets the filter of a node and its descendants, or with null removes
        /// it.</summary>
        public void SetFilter(NodeId id, Filter? filter)
        {
            // Nothing may throw between making the GCHandle and handing it to the library, which
            // then frees it.
            using Claim scene = Handle.Write();
            IntPtr callback = default, context = default, release = default;
            if (filter is not null)
            {
                var held = GCHandle.Alloc(new HeldFilter(filter, Handle.Filters ??= new()), GCHandleType.WeakTrackResurrection);
                (callback, context, release) = (Callbacks.Filter, GCHandle.ToIntPtr(held), Callbacks.Release);
            }
            Error error;
            Native.Check(Native.hitlane_node_set_filter(scene.Address, id, callback, context, release, &error), &error);
        }

        /// <summary>Moves many nodes. As in every bulk edit, it changes all of them or, on an
        /// error, none.</summary>
        public void SetPositions(ReadOnlySpan<NodeId> ids, ReadOnlySpan<Vector2> positions)
        {
            fixed (NodeId* nodes = ids)
            fixed (Vector2* values = positions)
            {
                Native.NodeSetPositions(Handle, nodes, (float*)values, Native.SameLength(ids.Length, positions.Length));
            }
        }

        /// <summary>Resizes many nodes.</summary>
        public void SetSizes(ReadOnlySpan<NodeId> ids, ReadOnlySpan<Vector2> sizes)
        {
            fixed (NodeId* nodes = ids)
            fixed (Vector2* values = sizes)
            {
                Native.NodeSetSizes(Handle, nodes, (float*)values, Native.SameLength(ids.Length, sizes.Length));
            }
        }

        /// <summary>Replaces the transforms of many nodes.</summary>
        public void SetTransforms(ReadOnlySpan<NodeId> ids, ReadOnlySpan<Transform> transforms)
        {
            fixed (NodeId* nodes = ids)
            fixed (Transform* values = transforms)
            {
                Native.NodeSetTransforms(Handle, nodes, values, Native.SameLength(ids.Length, transforms.Length));
            }
        }

        /// <summary>The same with flat matrices.</summary>
        public void SetMatrices(ReadOnlySpan<NodeId> ids, ReadOnlySpan<Matrix3x2> matrices)
        {
            fixed (NodeId* nodes = ids)
            fixed (Matrix3x2* values = matrices)
            {
                Native.NodeSetMatrices(Handle, nodes, (float*)values, Native.SameLength(ids.Length, matrices.Length));
            }
        }

        /// <summary>Shows or hides many nodes.</summary>
        public void SetActiveFlags(ReadOnlySpan<NodeId> ids, ReadOnlySpan<bool> flags)
        {
            fixed (NodeId* nodes = ids)
            fixed (bool* values = flags)
            {
                Native.NodeSetActiveFlags(Handle, nodes, values, Native.SameLength(ids.Length, flags.Length));
            }
        }

        /// <summary>Sets the depths of the graphics of many nodes.</summary>
        public void SetDepths(ReadOnlySpan<NodeId> ids, ReadOnlySpan<int> depths)
        {
            fixed (NodeId* nodes = ids)
            fixed (int* values = depths)
            {
                Native.NodeSetDepths(Handle, nodes, values, Native.SameLength(ids.Length, depths.Length));
            }
        }

        /// <summary>A node's pivot in its parent's space.</summary>
        public Vector2 GetPosition(NodeId id) => Native.NodePosition(Handle, id);

        /// <summary>A node's width and height.</summary>
        public Vector2 GetSize(NodeId id) => Native.NodeSize(Handle, id);

        /// <summary>A node's transform.</summary>
        public Transform GetTransform(NodeId id) => Native.NodeTransform(Handle, id);

        /// <summary>A node's own flag, whatever those of its ancestors.</summary>
        public bool IsActive(NodeId id) => Native.NodeIsActive(Handle, id);

        /// <summary>The depth of a node's graphic, or null if it has none.</summary>
        public int? GetDepth(NodeId id) => Native.NodeDepth(Handle, id);

        /// <summary>A node's parent, or none for a root.</summary>
        public NodeId GetParent(NodeId id) => Native.NodeParent(Handle, id);

        /// <summary>The sibling just above a node, or none for the top one.</summary>
        public NodeId GetNextSibling(NodeId id) => Native.NodeNextSibling(Handle, id);

        /// <summary>Writes a node's children, or the roots, bottom first, as far as they fit.
        /// Returns how many there are.</summary>
        public int GetChildren(NodeId id, Span<NodeId> children)
        {
            nuint count;
            fixed (NodeId* start = children)
            {
                Native.NodeChildren(Handle, id, start, (nuint)children.Length, &count, Status.BufferTooSmall);
            }
            return (int)count;
        }

        /// <summary>A node's children, or the roots, bottom first.</summary>
        public NodeId[] GetChildren(NodeId id = default)
        {
            NodeId[] children = Array.Empty<NodeId>();
            return Native.NodeChildren(Handle, id, ref children).ToArray();
        }

        /// <summary>Gives a shape the polygon or path of <paramref name="old"/>, since a caller's
        /// struct holds neither.</summary>
        private static void KeepPoints(bool isUsed, ref Shape shape, in Shape old)
        {
            bool isSameKind = shape.Kind == old.Kind;
            if (isUsed && !isSameKind && shape.Kind is ShapeKind.Polygon or ShapeKind.Path)
            {
                throw new HitlaneException(Status.Invalid, "a Node holds no polygon or path: give it another shape, then call SetPolygon or SetPath");
            }
            shape.Points = isSameKind ? old.Points : null;
            shape.PointCount = isSameKind ? old.PointCount : 0;
            shape.Path = isSameKind ? old.Path : default;
        }

        /// <summary>Its shapes point into the scene, so they last only as long as the
        /// claim.</summary>
        private static Node Borrow(in Claim scene, NodeId id)
        {
            Node node;
            Error error;
            Native.Check(Native.hitlane_node_get(scene.Address, id, &node, &error), &error);
            return node;
        }

        private static Shape BorrowShape(in Claim scene, NodeId id, bool ofClip) =>
            ofClip ? Borrow(scene, id).Clip.Shape : Borrow(scene, id).Graphic.Shape;

        private static void Store(in Claim scene, NodeId id, Node* node)
        {
            Error error;
            Native.Check(Native.hitlane_node_set(scene.Address, id, node, &error), &error);
        }

        private void SetShape(NodeId id, Shape shape, bool ofClip)
        {
            using Claim scene = Handle.Write();
            Node node = Borrow(scene, id);
            node.HasClip |= ofClip;
            node.HasGraphic |= !ofClip;
            (ofClip ? ref node.Clip.Shape : ref node.Graphic.Shape) = shape;
            Store(scene, id, &node);
        }
    }
}
