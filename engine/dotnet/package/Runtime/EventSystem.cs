#nullable enable

using System;
using System.Runtime.InteropServices;

namespace Hitlane
{
    /// <summary>The selectables, input and events of one scene.</summary>
    public sealed unsafe class EventSystem
    {
        private readonly Handle _scene;
        private Event[] _events = new Event[32];

        internal EventSystem(Handle scene) => _scene = scene;

        /// <summary>The node that player 0 has selected as of the last frame, or none.</summary>
        public NodeId Selection => GetSelection(0);

        /// <summary>How input is read.</summary>
        public UiSettings Settings
        {
            get => Native.UiGetSettings(_scene);
            set => Native.UiSetSettings(_scene, &value);
        }

        /// <summary>Chooses a profile. That sets the rules, <c>ReachableOnly</c> and the thresholds
        /// of the mouse, pen and finger.</summary>
        public void SetProfile(Profile profile) => Native.UiSetProfile(_scene, profile);

        /// <summary>Makes a node selectable, or with null no longer. Start from
        /// <see cref="Selectable.Default"/>.</summary>
        public void SetSelectable(NodeId node, Selectable? selectable)
        {
            Selectable value = selectable.GetValueOrDefault();
            Native.UiSetSelectable(_scene, node, selectable.HasValue ? &value : null);
        }

        /// <summary>Enables or disables a selectable.</summary>
        public void SetInteractable(NodeId node, bool interactable) => Native.UiSetInteractable(_scene, node, interactable);

        /// <summary>Sets the events that a node listens for, besides a selectable's own.</summary>
        public void SetHandles(NodeId node, params EventKind[] kinds) => Native.UiSetHandles(_scene, node, Bits<EventKind>(kinds));

        /// <summary>Passes a node's drags and scrolls that have these headings to the next node up
        /// that handles them.</summary>
        public void SetDeclines(NodeId node, ReadOnlySpan<Heading> headings) => Native.UiSetDeclines(_scene, node, Bits(headings));

        /// <summary>Replaces the device's drag threshold where this is the nearest node that
        /// handles drags. Null gives it back.</summary>
        public void SetDragThreshold(NodeId node, float? threshold) => Native.UiSetDragThreshold(_scene, node, threshold ?? -1);

        /// <summary>Passes a mouse's drags with any other button to the next node up. Other
        /// pointers count as the left one.</summary>
        public void SetDragButtons(NodeId node, params Button[] buttons) =>
            Native.UiSetDragButtons(_scene, node, Bits<Button>(buttons));

        /// <summary>
        /// Makes a node a focus scope, such as a dialog: while it is the one shown last, keys act
        /// only inside it. It holds everyone's keys unless you name a player.
        /// </summary>
        public void SetScope(NodeId node, bool scope, uint? player = null) =>
            Native.UiSetScope(_scene, node, !scope ? Scope.None : player is null ? Scope.Everyone : Scope.Player, player ?? 0);

        /// <summary>Makes a direction that enters a node from outside select what the player last
        /// selected in it.</summary>
        public void SetRemembers(NodeId node, bool remembers) => Native.UiSetRemembers(_scene, node, remembers);

        /// <summary>Queues an input for the next frame, ahead of that frame's own.</summary>
        public void Push(Input input) => Native.UiPush(_scene, &input);

        /// <summary>
        /// Runs a frame on the committed scene, at a time in seconds, and returns its events, which
        /// last until the next. Call it in every frame, with input or without: hover follows the
        /// scene, and held keys repeat.
        /// </summary>
        public ReadOnlySpan<Event> Frame(double time, ReadOnlySpan<Input> inputs = default)
        {
            fixed (Input* start = inputs)
            {
                Native.UiFrame(_scene, time, start, (nuint)inputs.Length);
            }
            return Native.UiEvents(_scene, ref _events);
        }

        /// <summary>The node that a player has selected as of the last frame, or none.</summary>
        public NodeId GetSelection(uint player) => Native.UiSelection(_scene, player);

        /// <summary>A node's state as of the last frame, or null if it was not a selectable
        /// then.</summary>
        public State? GetState(NodeId node) => Native.UiState(_scene, node);

        /// <summary>The node that a pointer hovers as of the last frame, or none.</summary>
        public NodeId GetHovered(Device device = Device.Mouse, uint number = 0)
        {
            NodeId node;
            _ = Native.UiDeviceHovered(_scene, device, number, &node);
            return node;
        }

        /// <summary>Whether a pointer was over any graphic in the last frame, so that the game
        /// should ignore it.</summary>
        public bool IsOverUi(Device device = Device.Mouse, uint number = 0) =>
            Native.UiDeviceHovered(_scene, device, number, null);

        /// <summary>What a pointer hit in the last frame and where, so that a laser or a cursor can
        /// end on it.</summary>
        public PointerHit? GetHit(Device device = Device.Mouse, uint number = 0) => Native.UiDeviceHit(_scene, device, number);

        /// <summary>Where a direction leads from a selectable, or none. It selects
        /// nothing.</summary>
        public NodeId GetNeighbor(NodeId node, Direction direction) => Native.UiNeighbor(_scene, node, direction);

        /// <summary>Makes a selectable show its state by a tint, or with null not at all.</summary>
        public void SetTint(NodeId node, Tint? tint)
        {
            Tint value = tint.GetValueOrDefault();
            Native.LookSetTint(_scene, node, tint.HasValue ? &value : null);
        }

        /// <summary>Makes a selectable show its state by the sprites of these names. Null is the
        /// graphic's own.</summary>
        public void SetSprites(NodeId node, string? normal = null, string? highlighted = null, string? selected = null, string? pressed = null, string? disabled = null) =>
            Native.LookSetSprites(_scene, node, normal, highlighted, selected, pressed, disabled);

        /// <summary>Makes a selectable show its state by the animator's triggers of these
        /// names.</summary>
        public void SetTriggers(NodeId node, string normal = "Normal", string highlighted = "Highlighted", string selected = "Selected", string pressed = "Pressed", string disabled = "Disabled") =>
            Native.LookSetTriggers(_scene, node, normal, highlighted, selected, pressed, disabled);

        /// <summary>Sets the node whose graphic a selectable tints or swaps the sprite of. None is
        /// the selectable's own.</summary>
        public void SetLookTarget(NodeId node, NodeId target) => Native.LookSetTarget(_scene, node, target);

        /// <summary>What to draw for a state. Pass the node, state and instant of a Transition
        /// event.</summary>
        public Look GetLook(NodeId node, State state, bool instant = false) => Native.LookGet(_scene, node, state, instant);

        /// <summary>The name of a state's sprite or trigger. It makes a new string, so keep what
        /// you find by it.</summary>
        public string GetLookName(NodeId node, State state) =>
            Native.ReadText((text, capacity, count) => Native.LookName(_scene, node, state, text, capacity, count, Status.BufferTooSmall));

        /// <summary>Binds a property to the source with this path, or with null unbinds it. Make a
        /// new table after either.</summary>
        public void Bind(NodeId node, Property property, string? path) => Native.BindingSet(_scene, node, property, path);

        /// <summary>The path that a property is bound to, or null.</summary>
        public string? GetBinding(NodeId node, Property property)
        {
            try
            {
                return Native.ReadText((text, capacity, count) => Native.BindingPath(_scene, node, property, text, capacity, count, Status.BufferTooSmall));
            }
            catch (HitlaneException exception) when (exception.Status == Status.NotFound)
            {
                return null;
            }
        }

        private static uint Bits<T>(ReadOnlySpan<T> members) where T : unmanaged, Enum
        {
            uint bits = 0;
            foreach (int member in MemoryMarshal.Cast<T, int>(members))
            {
                bits |= 1u << member;
            }
            return bits;
        }
    }
}
