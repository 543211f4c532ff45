#!/bin/sh
# Finds a Python for launch.py on macOS or Linux. After a failure it keeps the window open.
launch=$(dirname "$0")/launch.py
pythons="python3.13 python3.12 python3.14 python3.15 python3.11"
if [ "$(uname)" = Darwin ]; then
  # A Mac's own python3 is never run: it is too old, or only offers to install Apple's developer tools.
  PATH=$PATH:/usr/local/bin:/opt/homebrew/bin
else
  pythons="$pythons python3"
fi

start() {
  for python in $pythons; do
    if problem=$("$python" -I "$launch" --check-python 2>/dev/null); then
      [ -t 0 ] || exec "$python" -I "$launch" "$@"
      "$python" -I "$launch" "$@"
      return
    fi
    reason=${reason:-$problem}
  done
  echo "${reason:-Lifeboard needs Python, and found none that is recent enough.}" >&2
  echo "If you need a Python, it is free at https://www.python.org/downloads/ or, on Linux, from your package manager." >&2
  echo "Version 3.13 suits every computer. Afterwards, start Lifeboard again." >&2
  return 1
}

reason=
trap : INT # After Ctrl-C the window must stay until Lifeboard has saved.
start "$@"
status=$?
trap - INT
if [ $status != 0 ] && [ $status != 130 ] && [ -t 0 ]; then
  printf '\nPress Enter to close. ' >&2
  read -r _
fi
exit $status
