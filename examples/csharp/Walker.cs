using System;
using System.Globalization;
using System.Text;
using System.Threading;
using System.Threading.Tasks;

/// <summary>Walks a square in the lobby until you press Enter. Usage: mono walker.exe [host] [port]</summary>
public static class Walker
{
    static readonly float[,] Corners = { { 2.5f, 2.5f }, { -2.5f, 2.5f }, { -2.5f, -2.5f }, { 2.5f, -2.5f } };
    const int TickMs = 20;
    const int TicksPerSide = 100;
    static bool isUnreachable;

    public static int Main(string[] args)
    {
        Console.OutputEncoding = new UTF8Encoding(false);
        var net = new NetManager();
        net.AddListener("Welcome", fields => Console.WriteLine($"You are player {fields.Split(';')[0]}. Press Enter to leave."));
        net.AddListener("Enter", OnEnter);
        net.AddListener("Move", OnMove);
        net.AddListener("Say", OnSay);
        net.AddListener("Leave", id => Console.WriteLine($"{id} left"));
        net.AddListener("Error", fields => Console.Error.WriteLine($"refused: {fields}"));
        net.AddListener("Close", OnClose);

        net.Connect(args.Length > 0 ? args[0] : "127.0.0.1", args.Length > 1 ? int.Parse(args[1]) : 8888);
        net.Send("Enter;me;0;0;0;2;C# walker");
        net.Send("Say;me;Grüße aus C#");
        Task leaving = Task.Run(() => Console.ReadLine()).ContinueWith(_ => net.Send("Leave;me"));

        // In Unity, the body of this loop goes in Update.
        for (int tick = 0; !net.IsClosed; tick++)
        {
            if (tick % TicksPerSide == 0 && !leaving.IsCompleted)
            {
                int corner = tick / TicksPerSide % 4;
                net.Send(FormattableString.Invariant($"Move;me;{Corners[corner, 0]};0;{Corners[corner, 1]}"));
            }
            net.Update();
            Thread.Sleep(TickMs);
        }
        net.Close(); // In Unity, this goes in OnDestroy.
        return leaving.IsCompleted && !isUnreachable ? 0 : 1;
    }

    static void OnClose(string fields)
    {
        isUnreachable = fields.Split(';')[0] == "unreachable";
        Console.Error.WriteLine($"closed: {fields}");
        if (isUnreachable) Console.Error.WriteLine("Was the relay started with --tcp-port?");
    }

    // Free text comes last and may hold semicolons, so each split stops there.
    static void OnEnter(string fields)
    {
        string[] parts = fields.Split(new[] { ';' }, 6);
        Console.WriteLine($"{parts[0]} entered as {parts[5]}");
    }

    static void OnSay(string fields)
    {
        string[] parts = fields.Split(new[] { ';' }, 2);
        Console.WriteLine($"{parts[0]} says {parts[1]}");
    }

    static void OnMove(string fields)
    {
        string[] parts = fields.Split(';');
        Console.WriteLine($"{parts[0]} walks to x {Number(parts[1])} z {Number(parts[3])}");
    }

    // On a German machine, a bare float.Parse reads "2.5" as 25.
    static float Number(string text) => float.Parse(text, CultureInfo.InvariantCulture);
}
