using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;

namespace Hitlane.Tests
{
    internal static class Expect
    {
        public static void Equal<T>(T expected, T actual, string place = "", [CallerLineNumber] int line = 0)
        {
            if (!EqualityComparer<T>.Default.Equals(expected, actual))
            {
                throw new InvalidOperationException($"line {line}: expected {expected}, but got {actual} {place}");
            }
        }

        public static T Throws<T>(Action action, [CallerLineNumber] int line = 0) where T : Exception
        {
            try
            {
                action();
            }
            catch (T exception)
            {
                return exception;
            }
            throw new InvalidOperationException($"line {line}: no {typeof(T).Name} was thrown");
        }

        public static void Refused(Status status, string words, Action action, [CallerLineNumber] int line = 0)
        {
            HitlaneException exception = Throws<HitlaneException>(action, line);
            Equal((status, true), (exception.Status, exception.Message.Contains(words)), exception.Message, line);
        }
    }
}
