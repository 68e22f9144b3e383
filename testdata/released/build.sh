#!/bin/sh
# Usage: build.sh DIR NAME...
# Makes DIR/NAME a git repository from repos/NAME: baseline/ is tagged v1.0, and today/ is committed over it.
set -eu
repos=$(cd "$(dirname "$0")/repos" && pwd)
dir=$(cd "$1" && pwd)
shift

export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1
export GIT_AUTHOR_NAME=Quality GIT_AUTHOR_EMAIL=quality@example.com GIT_AUTHOR_DATE=2026-01-01T00:00:00Z
export GIT_COMMITTER_NAME=Quality GIT_COMMITTER_EMAIL=quality@example.com GIT_COMMITTER_DATE=2026-01-01T00:00:00Z

commit() {
  cp -R "$repos/$1/$2/." .
  git add -A
  git commit -qm "$2"
}

for name in "$@"; do
  mkdir "$dir/$name"
  cd "$dir/$name"
  git init -q -b main
  git config user.name Quality
  git config user.email quality@example.com
  if [ -d "$repos/$name/baseline" ]; then
    commit "$name" baseline
    git tag v1.0
  fi
  commit "$name" today
  if [ -f "$repos/$name/finish.sh" ]; then
    sh -eu "$repos/$name/finish.sh"
  fi
done
