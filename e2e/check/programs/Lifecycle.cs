// Calls NetManager as a Unity script does. Each line of input is a call, and each frame and event is printed.
using System;
using System.Collections.Concurrent;
using System.Threading;
using System.Threading.Tasks;

public static class Lifecycle
{
    public static void Main()
    {
        var net = new NetManager();
        net.Received += Console.WriteLine;
        net.Unconfirmed += text => Console.WriteLine($"unconfirmed {text}");
        var calls = new ConcurrentQueue<string>();
        Task reading = Task.Run(() =>
        {
            for (string line = Console.ReadLine(); line != null; line = Console.ReadLine()) calls.Enqueue(line);
        });
        while (!reading.IsCompleted)
        {
            while (calls.TryDequeue(out string call))
            {
                string[] words = call.Split(' ');
                if (words[0] == "Connect") net.Connect("127.0.0.1", int.Parse(words[1]));
                if (words[0] == "Send") net.Send(words[1]);
                if (words[0] == "Close") net.Close();
                Console.WriteLine($"returned from {words[0]}");
            }
            net.Update();
            Thread.Sleep(5);
        }
    }
}
