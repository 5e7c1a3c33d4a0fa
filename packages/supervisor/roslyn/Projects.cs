using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.FindSymbols;
using Microsoft.CodeAnalysis.MSBuild;
using Microsoft.CodeAnalysis.Text;

/// <summary>The C# projects below a folder. Changes are kept in memory, and never applied to the files.</summary>
sealed class Projects(string root, string outputFolder)
{
    static readonly string[] BuildFiles = [".csproj", ".props", ".targets"];
    Solution solution = new AdhocWorkspace().CurrentSolution;

    public async Task Load()
    {
        // Loading runs a part of the build, which would write into each project's obj folder.
        var workspace = MSBuildWorkspace.Create(new Dictionary<string, string> { ["IntermediateOutputPath"] = outputFolder, ["OutDir"] = outputFolder });
        var search = new EnumerationOptions { RecurseSubdirectories = true, AttributesToSkip = FileAttributes.Hidden | FileAttributes.ReparsePoint };
        foreach (var file in Directory.EnumerateFiles(root, "*.csproj", search))
        {
            if (workspace.CurrentSolution.Projects.Any(project => project.FilePath == file)) continue;
            try
            {
                await workspace.OpenProjectAsync(file);
            }
            catch (Exception error)
            {
                Console.Error.WriteLine($"{file}: {error.Message}");
            }
        }
        foreach (var diagnostic in workspace.Diagnostics) Console.Error.WriteLine(diagnostic.Message);
        solution = workspace.CurrentSolution;
    }

    public async Task Reread(List<string> paths)
    {
        if (paths.Any(path => BuildFiles.Contains(Path.GetExtension(path))))
        {
            await Load();
            return;
        }
        foreach (var path in paths.Where(path => path.EndsWith(".cs")))
        {
            if (File.Exists(path)) SetText(path, File.ReadAllText(path), mayAdd: true);
            else solution = solution.RemoveDocuments(solution.GetDocumentIdsWithFilePath(path));
        }
    }

    /// <summary>A new file joins the project in the nearest folder above it.</summary>
    public void SetText(string path, string content, bool mayAdd = false)
    {
        var text = SourceText.From(content);
        var known = solution.GetDocumentIdsWithFilePath(path).Where(solution.ContainsDocument).ToList();
        // An equal text is left alone, since any change makes Roslyn compile again.
        var changed = known.Where(id => !solution.GetDocument(id)!.GetTextAsync().Result.ContentEquals(text));
        solution = solution.WithDocumentText(changed.ToList(), text);
        if (known.Count > 0 || !mayAdd) return;
        var nearest = solution.Projects
            .Where(project => path.StartsWith(Path.GetDirectoryName(project.FilePath) + Path.DirectorySeparatorChar))
            .MaxBy(project => Path.GetDirectoryName(project.FilePath)!.Length);
        if (nearest != null) solution = nearest.AddDocument(Path.GetFileName(path), text, filePath: path).Project.Solution;
    }

    public async Task<IEnumerable<Location>> Find(string what, string path, LinePosition place)
    {
        if (solution.GetDocument(solution.GetDocumentIdsWithFilePath(path).FirstOrDefault()) is not { } document) return [];
        var offset = (await document.GetTextAsync()).Lines.GetPosition(place);
        if (await SymbolFinder.FindSymbolAtPositionAsync(document, offset) is not { } symbol) return [];
        if (what == "definition") return symbol.OriginalDefinition.Locations;
        if (what == "implementation") return (await SymbolFinder.FindImplementationsAsync(symbol, solution)).SelectMany(one => one.Locations);
        var references = await SymbolFinder.FindReferencesAsync(symbol, solution);
        return references.SelectMany(one => one.Locations).Select(reference => reference.Location);
    }
}
