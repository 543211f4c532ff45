#!/bin/sh
# If a double click shows you this text, close it, right-click the file, and choose "Run as a Program".

# A file manager gives a script no terminal, so one is opened. The argument keeps that from happening twice.
if [ $# = 0 ] && [ ! -t 0 ] && [ ! -t 1 ] && [ -n "$DISPLAY$WAYLAND_DISPLAY" ]; then
  for terminal in xdg-terminal-exec "gnome-terminal --" "ptyxis --" "konsole -e" "xfce4-terminal -x" \
    "mate-terminal -x" "x-terminal-emulator -e" "xterm -e"; do
    command -v "${terminal% *}" >/dev/null && exec $terminal /bin/sh "$(readlink -f "$0")" --in-terminal
  done
fi
[ "$1" != --in-terminal ] || shift

launch=$(dirname "$(readlink -f "$0")")/server/launcher/launch.sh
[ ! -f "$launch" ] || exec /bin/sh "$launch" "$@"
echo "The rest of Lifeboard is not beside this file. Extract the whole zip, and start it from the new folder." >&2
[ ! -t 0 ] || read -r _
exit 1
