#!/bin/sh
# Double-click this file to start Lifeboard. Keep it in the folder that it came in.
exec /bin/sh "$(dirname "$0")/server/launcher/launch.sh" "$@"
