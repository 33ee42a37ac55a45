#nullable enable

using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;

namespace Hitlane
{
    /// <summary>
    /// Returns false to let the pointer through. It runs on any thread that queries, any number of times, and must give
    /// the same answer each time. It cannot edit or query. What it throws comes out of the query.
    /// </summary>
    public delegate bool Filter(in Candidate candidate);

    /// <summary>Says whether a graphic is something to touch. It cannot edit or query.</summary>
    public delegate bool IsTarget(NodeId node, ulong user);

    /// <summary>IL2CPP knows this attribute by its name alone, and compiles an entry point for each method that has it.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) => Type = type;

        public Type Type { get; }
    }

    /// <summary>The static methods that C calls. Each finds the host's delegate through the GCHandle in its context.</summary>
    internal static unsafe class Callbacks
    {
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate byte FilterEntry(Candidate* candidate, IntPtr context);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate byte IsTargetEntry(ulong node, ulong user, IntPtr context);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void ReleaseEntry(IntPtr context);

        // A function pointer lasts only as long as its delegate.
        private static readonly FilterEntry FilterDelegate = RunFilter;
        private static readonly IsTargetEntry IsTargetDelegate = RunIsTarget;
        private static readonly ReleaseEntry ReleaseDelegate = RunRelease;

        internal static readonly IntPtr Filter = Marshal.GetFunctionPointerForDelegate(FilterDelegate);
        internal static readonly IntPtr IsTarget = Marshal.GetFunctionPointerForDelegate(IsTargetDelegate);
        internal static readonly IntPtr Release = Marshal.GetFunctionPointerForDelegate(ReleaseDelegate);

        [ThreadStatic]
        private static bool _isRunning;

        /// <summary>An exception cannot unwind through C, so it waits here until the call returns.</summary>
        [ThreadStatic]
        private static ExceptionDispatchInfo? _thrown;

        /// <summary>The running query has borrowed its scene and its buffers, so to change either would corrupt memory.</summary>
        internal static void RefuseReentry()
        {
            if (_isRunning)
            {
                throw new HitlaneException(Status.Invalid, "a filter cannot edit or query");
            }
        }

        internal static void Rethrow()
        {
            if (_thrown is { } thrown && !_isRunning)
            {
                _thrown = null;
                thrown.Throw();
            }
        }

        [MonoPInvokeCallback(typeof(FilterEntry))]
        private static byte RunFilter(Candidate* candidate, IntPtr context)
        {
            bool wasRunning = _isRunning;
            _isRunning = true;
            try
            {
                return ((Filter)GCHandle.FromIntPtr(context).Target!)(in *candidate) ? (byte)1 : (byte)0;
            }
            catch (Exception exception)
            {
                _thrown ??= ExceptionDispatchInfo.Capture(exception);
                return 0;
            }
            finally
            {
                _isRunning = wasRunning;
            }
        }

        [MonoPInvokeCallback(typeof(IsTargetEntry))]
        private static byte RunIsTarget(ulong node, ulong user, IntPtr context)
        {
            _isRunning = true;
            try
            {
                return ((IsTarget)GCHandle.FromIntPtr(context).Target!)(new NodeId(node), user) ? (byte)1 : (byte)0;
            }
            catch (Exception exception)
            {
                _thrown ??= ExceptionDispatchInfo.Capture(exception);
                return 0;
            }
            finally
            {
                _isRunning = false;
            }
        }

        [MonoPInvokeCallback(typeof(ReleaseEntry))]
        private static void RunRelease(IntPtr context) => GCHandle.FromIntPtr(context).Free();
    }
}
