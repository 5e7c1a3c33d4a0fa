# The team server is tested with the curl command from its documentation.
command -v curl >/dev/null || apt_install curl
