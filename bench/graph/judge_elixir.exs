# Compiles the files that it is given, and prints each call as: file, line, module and name, with tabs between.
defmodule Judge do
  def trace({kind, meta, module, name, _arity}, env) when kind in [:remote_function, :imported_function] do
    print(env, meta, module, name)
  end

  def trace({:local_function, meta, name, _arity}, env), do: print(env, meta, env.module, name)
  def trace(_event, _env), do: :ok

  defp print(env, meta, module, name) do
    IO.puts(Enum.join([Path.relative_to_cwd(env.file), meta[:line], inspect(module), name], "\t"))
  end
end

Code.put_compiler_option(:tracers, [Judge])
{:ok, _modules, _warnings} = Kernel.ParallelCompiler.compile(System.argv(), return_diagnostics: true)
