# Shared by the checks whose tools may be out of reach. Failing to install a tool skips the check; failing a test does not.

SKIPPED=77

# Runs one step of an installation. If it fails, the script says that $subject was not tested, and ends with $SKIPPED.
installing() {
  timeout -k 10 300 "$@" </dev/null && return
  printf '\n%s\n*** %s WAS NOT TESTED, because this failed: %s\n%s\n\n' "********" "$subject" "$*" "********" >&2
  exit $SKIPPED
}

debian_packages() {
  [ "$(dpkg-query -W -f '${db:Status-Status}\n' "$@" 2>&1 | sort -u)" != installed ] || return 0
  installing apt-get update -qq
  DEBIAN_FRONTEND=noninteractive installing apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}
