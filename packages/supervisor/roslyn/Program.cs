// Serves Roslyn's definitions, references and implementations over LSP, for the projects below the current folder.
using System.Runtime.Loader;

var roslynFolder = (string)AppContext.GetData("RoslynFolder")!;
AssemblyLoadContext.Default.Resolving += (context, name) =>
{
    var file = Path.Combine(roslynFolder, $"{name.Name}.dll");
    return File.Exists(file) ? context.LoadFromAssemblyPath(file) : null;
};

// The variables that placed this program's own build must not move what the projects have restored.
var output = Path.Combine(Environment.GetEnvironmentVariable("ArtifactsPath")!, "projects") + Path.DirectorySeparatorChar;
Environment.SetEnvironmentVariable("ArtifactsPath", null);
Server.Run(Directory.GetCurrentDirectory(), output);
