# gopls with Go, and the .NET SDK, which holds Roslyn. TypeScript's server and pyright are among the dev dependencies.
if [ -z "${DOCENT_TEST_LANGUAGE_SERVERS:-}" ]; then
  export DOCENT_TEST_LANGUAGE_SERVERS="/var/tmp/docent-language-servers-$(id -u)"
  conda_install "$DOCENT_TEST_LANGUAGE_SERVERS" gopls go-nocgo dotnet-sdk
fi
