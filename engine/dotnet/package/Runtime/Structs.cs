#nullable enable

using System;
using System.Numerics;

namespace Hitlane
{
    public partial struct Node
    {
        /// <summary>An active node with no parts. Set <c>HasGraphic</c> to make it
        /// hittable.</summary>
        public Node(Vector2 position, Vector2 size)
        {
            this = Default;
            Transform.Position = new Vector3(position, 0);
            Size = size;
        }
    }

    public partial struct Graphic
    {
        /// <summary>A rect that is a raycast target.</summary>
        public static Graphic Default => Node.Default.Graphic;
    }

    public partial struct Group
    {
        /// <summary>A group that blocks raycasts and is interactable.</summary>
        public static Group Default => Node.Default.Group;
    }

    public partial struct Canvas
    {
        /// <summary>An overlay on display 0.</summary>
        public static Canvas Default => Node.Default.Canvas;

        /// <summary>Puts the canvas in the world, where it is hit through each of 1 to 8
        /// cameras.</summary>
        public void SetCameras(ReadOnlySpan<CameraId> cameras)
        {
            Span<CameraId> all = stackalloc CameraId[8];
            if (cameras.IsEmpty || !cameras.TryCopyTo(all))
            {
                throw new HitlaneException(Status.Invalid, "`cameras` must be a list of 1 to 8 cameras");
            }
            (Mode, Camera, OtherCameras) = (CanvasMode.World, all[0], (all[1], all[2], all[3], all[4], all[5], all[6], all[7]));
        }
    }

    public partial struct Pointer
    {
        /// <summary>An unblocked pointer on display 0.</summary>
        public static implicit operator Pointer(Vector2 at) => new(at.X, at.Y);
    }

    public partial struct Ray
    {
        /// <summary>An endless ray.</summary>
        public Ray(Vector3 origin, Vector3 direction)
        {
            this = Default;
            Origin = origin;
            Direction = direction;
        }
    }

    public partial struct Record
    {
        /// <summary>A rect of x_min, y_min, x_max and y_max, with the transform that changes
        /// nothing.</summary>
        public Record(ulong user, Vector4 rect)
        {
            this = Default;
            User = user;
            Rect = rect;
        }
    }

    public partial struct Segment
    {
        /// <summary>A segment with as many points as its kind has.</summary>
        public Segment(SegmentKind kind, Vector2 first = default, Vector2 second = default, Vector2 third = default)
        {
            this = default;
            Kind = kind;
            Points = (first, second, third);
        }
    }

    public partial struct Value
    {
        /// <summary>A value for a bool property.</summary>
        public static implicit operator Value(bool flag) => new() { Kind = ValueKind.Bool, Flag = flag };

        /// <summary>A value for a number property.</summary>
        public static implicit operator Value(float number) => new() { Kind = ValueKind.Number, Number = number };

        /// <summary>A value for a position or a size.</summary>
        public static implicit operator Value(Vector2 pair) => new() { Kind = ValueKind.Pair, Pair = pair };
    }
}
