#!/bin/sh
# The dowser command: the app's own program, run as Node. A link to this file works too.
here=$(dirname "$(readlink -f "$0")")
if [ -d "$here/../MacOS" ]; then
  program=$here/../MacOS/Dowser resources=$here
else
  program=$here/dowser-app resources=$here/resources
fi
ELECTRON_RUN_AS_NODE=1 exec "$program" "$resources/app.asar/out/main/cli.js" "$@"
