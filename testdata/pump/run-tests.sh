#!/bin/sh
# Runs the automated tests, and ties their report to the commit that they ran on.
set -eu
if [ -n "$(git status --porcelain)" ]; then
  echo "commit first: the report must be of one commit" >&2
  exit 1
fi
status=0
go test -json -count=1 ./... >results.json || status=$?
printf '{"Action":"attr","Key":"commit","Value":"%s"}\n' "$(git rev-parse HEAD)" >>results.json
exit $status
