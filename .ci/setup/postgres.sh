# The team store's tests start their own PostgreSQL with pgvector. Under root they run it as "nobody".
if [ -z "${DOCENT_TEST_POSTGRES:-}" ]; then
  export DOCENT_TEST_POSTGRES="/var/tmp/docent-postgres-$(id -u)/bin"
  conda_install "$(dirname "$DOCENT_TEST_POSTGRES")" postgresql 'pgvector>=0.8'
fi
