package main

import (
	"bytes"
	"compress/zlib"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

var rounds = flag.Int("rounds", 6, "how often the tests of damage and of crashes strike")

// historyReaders are the commands that read git's objects: in the service, and in a client that pins it.
func historyReaders() []string {
	return []string{
		"check", "change --format json", "change --staged", "risk src/service/keys.py --against v1",
		"-C ../client check --strict", "-C ../client check --across-repos",
	}
}

func pinnedService(t *testing.T) string {
	t.Helper()
	dir := changedService(t)
	replaceIn(t, filepath.Join(dir, "../client/.tracemark.yaml"), "path: ../service", "path: ../service\n    ref: v1")
	return dir
}

func overwrite(t *testing.T, file string, content []byte) {
	t.Helper()
	must(t, os.Chmod(file, 0o666))
	must(t, os.WriteFile(file, content, 0o666))
}

// Verifies: REQ-FAULTS
func TestDamageInGitChangesNoAnswerUnseen(t *testing.T) {
	t.Parallel()
	for pattern, prepare := range map[string]string{"objects/??/*": "status", "objects/pack/*.pack": "gc -q", "objects/pack/*.idx": "gc -q", "index": "status"} {
		dir := pinnedService(t)
		must(t, git(dir, prepare))
		sound := map[string]outcome{}
		for _, line := range historyReaders() {
			sound[line] = attempt(dir, line)
		}
		files, err := filepath.Glob(filepath.Join(dir, ".git", pattern))
		must(t, err)
		random := rand.New(rand.NewPCG(1, 1))
		for round := range *rounds {
			file := files[random.IntN(len(files))]
			whole, err := os.ReadFile(file)
			must(t, err)
			damaged, at := bytes.Clone(whole), random.IntN(len(whole))
			if damaged[at] ^= 1 << random.IntN(8); round%3 == 0 {
				damaged = damaged[:at]
			}
			overwrite(t, file, damaged)
			for line, want := range sound {
				if got := attempt(dir, line); got != want && !namesDamage(got) {
					t.Errorf("%s, with %s damaged at byte %d of %d: %s", line, pattern, at, len(damaged), got)
				}
			}
			overwrite(t, file, whole)
		}
	}
}

// namesDamage allows a report that says what it could not verify, since only a gate must refuse.
func namesDamage(o outcome) bool {
	isReport := o.exit == 0 && !strings.HasPrefix(o.stdout, "check")
	return (o.exit == 2 || isReport) && strings.Contains(o.text(), "damaged")
}

// Verifies: REQ-FAULTS
func TestAnObjectWithOtherContentIsRefused(t *testing.T) {
	t.Parallel()
	const document = "docs/req/service-srs.md"
	dir := pinnedService(t)
	hash, err := exec.Command("git", "-C", dir, "rev-parse", "v1:"+document).Output()
	must(t, err)
	edited, err := os.ReadFile(filepath.Join(dir, document))
	must(t, err)
	// If this were believed, the edit to a frozen item would pass.
	var object bytes.Buffer
	deflater := zlib.NewWriter(&object)
	fmt.Fprintf(deflater, "blob %d\x00%s", len(edited), edited)
	must(t, deflater.Close())
	overwrite(t, filepath.Join(dir, ".git/objects", string(hash[:2]), string(hash[2:40])), object.Bytes())
	for _, line := range historyReaders() {
		t.Run(line, func(t *testing.T) { attempt(dir, line).expect(t, 2, document+" is damaged") })
	}
}

// Read as no reference at all, each of these would leave nothing frozen.
//
// Verifies: REQ-FAULTS
func TestADamagedReferenceIsRefused(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"HEAD", "refs/heads/main", "refs/tags/v1", "packed-refs"} {
		dir := changedService(t)
		if name == "packed-refs" {
			must(t, git(dir, "pack-refs --all"))
		}
		for _, content := range []string{"", "\x00\x00\x00\x00", "not-a-hash refs/heads/main\n", "12ab\n"} {
			// An empty list of packed references is a sound one.
			if name == "packed-refs" && content == "" {
				continue
			}
			overwrite(t, filepath.Join(dir, ".git", name), []byte(content))
			t.Run(name, func(t *testing.T) { attempt(dir, "check").expect(t, 2, "damaged") })
		}
	}
}
