# The scraper's tests render pages in a real browser. With this variable they fail, and are not skipped, without one.
command -v chromium >/dev/null || apt_install chromium
export DOCENT_TEST_BROWSER=1
