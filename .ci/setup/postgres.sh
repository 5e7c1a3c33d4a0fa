# The team store's tests start their own PostgreSQL with pgvector. Under root they run it as "nobody", so it is
# installed where any user can read it. With CI set, those tests fail instead of being skipped.
export CI=true
if [ -z "${DOCENT_TEST_POSTGRES:-}" ]; then
  export DOCENT_TEST_POSTGRES="/var/tmp/docent-postgres-$(id -u)/bin"
  postgres_prefix="$(dirname "$DOCENT_TEST_POSTGRES")"
  if [ ! -e "$postgres_prefix/installed" ]; then
    if ! command -v micromamba >/dev/null; then
      echo "Install micromamba, or set DOCENT_TEST_POSTGRES to the bin folder of a PostgreSQL with pgvector." >&2
      exit 1
    fi
    rm -rf "$postgres_prefix"
    (umask 022 && micromamba create -q -y --always-copy -p "$postgres_prefix" --override-channels -c conda-forge postgresql 'pgvector>=0.8')
    chmod -R a+rX "$postgres_prefix"
    touch "$postgres_prefix/installed"
  fi
fi
