# The service test checks its unit with systemd's own verifier.
command -v systemd-analyze >/dev/null || apt_install systemd
