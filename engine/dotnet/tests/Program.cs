using System;
using System.Linq;
using System.Reflection;

namespace Hitlane.Tests
{
    /// <summary>The same program runs on .NET and on Mono, so it needs no test framework.</summary>
    internal static class Program
    {
        private static int Main(string[] args)
        {
            switch (args.FirstOrDefault())
            {
                case "layouts":
                    Layouts.PrintAsC();
                    return 0;
                case "hits":
                    Array.ForEach(args.Skip(1).ToArray(), Conformance.AnswerFolder);
                    return 0;
                case "time":
                    Timing.Run();
                    return 0;
                case "test":
                    MethodInfo[] tests = new[] { typeof(Cases), typeof(World), typeof(Safety) }
                        .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static)).ToArray();
                    foreach (MethodInfo test in tests)
                    {
                        test.Invoke(null, null);
                    }
                    Console.WriteLine($"{tests.Length} tests pass on {System.Runtime.InteropServices.RuntimeInformation.FrameworkDescription}");
                    return 0;
                default:
                    Console.Error.WriteLine("usage: test | layouts | hits FOLDER... | time");
                    return 2;
            }
        }
    }
}
