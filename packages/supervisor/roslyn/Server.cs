using System.Text;
using System.Text.Json;
using System.Text.Json.Nodes;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.Text;

/// <summary>The part of LSP that Docent speaks.</summary>
static class Server
{
    const int MethodNotFound = -32601;
    const int InternalError = -32603;
    static readonly Stream Output = Console.OpenStandardOutput();

    public static void Run(string root, string outputFolder)
    {
        var projects = new Projects(root, outputFolder);
        var input = new BufferedStream(Console.OpenStandardInput());
        // What concerns the code is done in order, once the projects are loaded. The rest is answered at once.
        var queue = Task.Run(projects.Load);
        while (Read(input) is { } message)
        {
            var method = (string)message["method"]!;
            if (method.StartsWith("textDocument/") || method == "workspace/didChangeWatchedFiles")
                queue = queue.ContinueWith(_ => Handle(projects, message)).Unwrap();
            else if (method == "initialize")
                Reply(message, "result", new { capabilities = new { definitionProvider = true, referencesProvider = true, implementationProvider = true } });
            else
                Reply(message, "error", new { code = MethodNotFound, message = method });
        }
    }

    static async Task Handle(Projects projects, JsonNode message)
    {
        var method = (string)message["method"]!;
        var given = message["params"]!;
        var document = given["textDocument"];
        try
        {
            if (given["changes"] is JsonArray changes)
                await projects.Reread(changes.Select(change => PathOf(change!)).ToList());
            else if (method == "textDocument/didOpen")
                projects.SetText(PathOf(document!), (string)document!["text"]!);
            else if (given["position"] is { } position)
            {
                var place = new LinePosition((int)position["line"]!, (int)position["character"]!);
                var found = await projects.Find(method["textDocument/".Length..], PathOf(document!), place);
                Reply(message, "result", found.Where(location => location.IsInSource || location.IsInMetadata).Select(Describe));
            }
        }
        catch (Exception error)
        {
            Console.Error.WriteLine(error);
            Reply(message, "error", new { code = InternalError, message = error.Message });
        }
    }

    static string PathOf(JsonNode document) => new Uri((string)document["uri"]!).LocalPath;

    static object Describe(Location location)
    {
        var span = location.GetLineSpan();
        var start = new { line = span.StartLinePosition.Line, character = span.StartLinePosition.Character };
        var isFile = location.IsInSource && Path.IsPathRooted(span.Path);
        var uri = isFile ? new UriBuilder("file", "") { Path = span.Path.Replace("%", "%25") }.Uri.AbsoluteUri : "metadata:";
        return new { uri, range = new { start, end = start } };
    }

    static JsonNode? Read(Stream input)
    {
        var header = new StringBuilder();
        while (!header.ToString().EndsWith("\r\n\r\n"))
        {
            var next = input.ReadByte();
            if (next < 0) return null;
            header.Append((char)next);
        }
        var body = new byte[int.Parse(header.ToString().Split(':', '\r')[1])];
        input.ReadExactly(body);
        return JsonNode.Parse(body);
    }

    /// <summary>A notification has no id, and gets no reply.</summary>
    static void Reply(JsonNode request, string field, object value)
    {
        if (request["id"] is not { } id) return;
        var body = JsonSerializer.SerializeToUtf8Bytes(new Dictionary<string, object> { ["jsonrpc"] = "2.0", ["id"] = id, [field] = value });
        lock (Output)
        {
            Output.Write(Encoding.ASCII.GetBytes($"Content-Length: {body.Length}\r\n\r\n"));
            Output.Write(body);
            Output.Flush();
        }
    }
}
