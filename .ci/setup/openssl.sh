# A test makes a certificate for its own HTTPS server.
command -v openssl >/dev/null || apt_install openssl
