#!/bin/sh
# Usage: record.sh PROGRAM DIR
# Has PROGRAM, a released tracemark, write into the new folder DIR what a user would store. Needs git, perl and jq.
set -eu
program=$(realpath "$(command -v "$1")")
here=$(cd "$(dirname "$0")" && pwd)
mkdir "$2"
out=$(cd "$2" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1 XDG_CACHE_HOME=/dev/null

"$here/build.sh" "$work" $(ls "$here/repos")
cd "$work"
mkdir exports "$out/fingerprints"

# findings REPO FLAG... prints the JSON of a check, which may fail but has to be made.
findings() {
  repo=$1
  shift
  "$program" -C "$repo" check --format json "$@" || [ $? = 1 ]
}

# review_all REPO FLAG... reviews each suspect that the repository holds.
review_all() {
  repo=$1
  findings "$@" >check.json
  shift
  jq -r '[.findings[] | select(.code == "suspect" and .repo == null) | .id] | unique[]' check.json >suspects
  while read -r id; do
    case $id in
    tests/*) decision=reverified ;;
    src/*) decision=updated ;;
    *) decision=no-impact ;;
    esac
    "$program" -C "$repo" review "$id" "$@" --decision $decision --reason "Holds at <2 s & ±1 %"
  done <suspects
  mkdir -p "$out/$repo"
  cp -R "$repo/.tracemark" "$out/$repo"
}

# fingerprints NAME REPO FLAG...
fingerprints() {
  name=$1
  shift
  findings "$@" >check.json
  jq -r '.findings[] | [.fingerprint, .code, .id, .path, .line] | @tsv' check.json >"$out/fingerprints/$name.tsv"
}

# Requests: one drafted from IDs and one from the diff, then filled in and accepted.
"$program" -C pump request new REQ-1 --title "Stop sooner"
"$program" -C pump request new --against v1.0 --title "Measure to ±1 %, and drop the crank"
perl -pi -e 's/State: draft/State: accepted (by Quality)/; s/(Approved by:).*/$1 Quality/' pump/changes/*.md
mkdir "$out/pump"
cp -R pump/changes "$out/pump"

review_all pump
review_all pruned
review_all panel --across-repos

"$program" -C pump export trace --out ../exports/pump.json
"$program" -C panel export trace --out ../exports/panel.json
"$program" -C valve export trace --results junit.xml --out ../exports/valve.json
"$program" -C valve export code --out ../exports/valve-code.json
"$program" -C faulty export trace --results junit.xml --out ../exports/faulty.json
for repo in oversize reviews-*; do
  "$program" -C "$repo" export trace --out "../exports/$repo.json"
done
cp -R exports "$out"

"$program" -C valve site --out ../site
cp site/.tracemark-site "$out/site-marker"

"$program" -C unconfigured init
mkdir "$out/unconfigured"
cp unconfigured/.tracemark.yaml "$out/unconfigured"
"$program" -C unconfigured export trace --no-provenance --out "$out/exports/unconfigured.json"

fingerprints faulty faulty --results junit.xml --fail-on-skipped
for repo in awkward oversize reviews-*; do
  fingerprints "$repo" "$repo"
done
fingerprints checkouts checkouts --across-repos --results faulty:../faulty/junit.xml --fail-on-skipped
fingerprints exported exported --across-repos
fingerprints exported-with-results exported --across-repos --results faulty:../faulty/junit.xml --fail-on-skipped
