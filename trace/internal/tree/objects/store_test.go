package objects

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-git/go-git/v5/plumbing"

	"github.com/tracemark/tracemark/trace/internal/limit"
)

// history is a repository with some versions of one file, each of which git can store as a delta.
type history struct {
	tb       testing.TB
	dir      string
	versions map[plumbing.Hash]string
}

func newHistory(tb testing.TB, lines int) history {
	tb.Helper()
	h := history{tb, tb.TempDir(), map[plumbing.Hash]string{}}
	h.git("init -q")
	var text strings.Builder
	for i := range lines {
		fmt.Fprintln(&text, "line", i)
	}
	for i := range 4 {
		h.commit(strings.Replace(text.String(), "line", "edited", i*3) + strings.Repeat("more\n", i))
	}
	return h
}

func (h history) must(err error) {
	h.tb.Helper()
	if err != nil {
		h.tb.Fatal(err)
	}
}

func (h history) git(command string) string {
	h.tb.Helper()
	cmd := exec.Command("git", strings.Fields("-c user.name=A -c user.email=a@example.invalid "+command)...)
	cmd.Dir = h.dir
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "GIT_CONFIG_GLOBAL=" + os.DevNull, "GIT_CONFIG_NOSYSTEM=1"}
	out, err := cmd.Output()
	h.must(err)
	return strings.TrimSpace(string(out))
}

func (h history) commit(text string) {
	h.tb.Helper()
	h.must(os.WriteFile(filepath.Join(h.dir, "file"), []byte(text), 0o666))
	h.git("add file")
	h.git("commit -qm next")
	hash := plumbing.NewHash(h.git("rev-parse :file"))
	h.versions[hash] = text
}

func (h history) open() *Store {
	store := NewStore([]string{filepath.Join(h.dir, ".git", "objects")})
	h.tb.Cleanup(func() { h.must(store.Close()) })
	return store
}

func (h history) packFile(extension string) string {
	h.tb.Helper()
	files, err := filepath.Glob(filepath.Join(h.dir, ".git", "objects", "pack", "pack-*"+extension))
	h.must(err)
	return files[0]
}

func (h history) expectAll(store *Store) {
	h.tb.Helper()
	for hash, text := range h.versions {
		object, err := store.Read(hash)
		want := text[:min(len(text), int(limit.File))]
		isBlob := object.Type == plumbing.BlobObject
		if err != nil || !isBlob || object.Size != int64(len(text)) || string(object.Content) != want {
			h.tb.Errorf("%s is misread: %v", hash, err)
		}
		if !slices.Contains(store.WithPrefix(hash.String()[:7]), hash) {
			h.tb.Errorf("%s is not found by its start", hash)
		}
	}
	_, err := store.Read(plumbing.Hash{1})
	if !errors.Is(err, plumbing.ErrObjectNotFound) {
		h.tb.Errorf("for an object that there never was, got %v", err)
	}
}

func TestEachFormOfStorageIsRead(t *testing.T) {
	t.Parallel()
	// The file is long enough for a delta to copy the most that one instruction can.
	h := newHistory(t, 20_000)
	h.expectAll(h.open())
	for _, command := range []string{
		"repack -adf", "-c repack.useDeltaBaseOffset=false repack -adf", "-c pack.compression=0 repack -adF",
		"multi-pack-index write",
	} {
		h.git(command)
		h.expectAll(h.open())
	}
	// This puts offsets in the table that otherwise only a pack of over 2 GiB has.
	h.must(os.Remove(h.packFile(".idx")))
	h.git("index-pack --index-version=2,64 " + h.packFile(".pack"))
	h.expectAll(h.open())
}

func TestAnObjectPastTheLimitIsCutAndStillVerified(t *testing.T) {
	t.Parallel()
	h := newHistory(t, 1)
	h.commit(strings.Repeat("a", int(limit.File)+1))
	h.expectAll(h.open())
	h.git("repack -ad")
	h.expectAll(h.open())
}

// Verifies: REQ-FAULTS
func TestObjectsAreFoundWhereverGitMovesThem(t *testing.T) {
	t.Parallel()
	h := newHistory(t, 100)
	store := h.open()
	for i, command := range []string{"gc", "repack -d", "repack -adf", "gc --prune=now"} {
		h.commit(fmt.Sprint("version ", i))
		h.git(command)
		h.expectAll(store)
	}
}

// Verifies: REQ-FAULTS
func TestAPackMayGoBetweenBeingListedAndOpened(t *testing.T) {
	t.Parallel()
	h := newHistory(t, 100)
	h.git("gc")
	store := h.open()
	store.readDir = func(folder string) ([]fs.DirEntry, error) {
		store.readDir = os.ReadDir
		entries, err := os.ReadDir(folder)
		h.git("commit --allow-empty -m next")
		h.git("repack -ad")
		return entries, err
	}
	h.expectAll(store)
}

func TestAPackThatIsHalfWrittenOrHalfRemovedIsNoDamage(t *testing.T) {
	t.Parallel()
	h := newHistory(t, 100)
	h.git("gc")
	for _, extension := range []string{".idx", ".pack"} {
		whole := h.packFile(extension)
		h.must(os.Link(whole, filepath.Join(filepath.Dir(whole), "half"+extension+extension)))
	}
	h.expectAll(h.open())
}

// FuzzPack holds that whatever a pack and its index hold, an object is read rightly or refused.
func FuzzPack(f *testing.F) {
	h := newHistory(f, 100)
	for _, command := range []string{"-c pack.compression=0", "-c repack.useDeltaBaseOffset=false"} {
		h.git(command + " repack -adF")
		pack, packErr := os.ReadFile(h.packFile(".pack"))
		index, indexErr := os.ReadFile(h.packFile(".idx"))
		h.must(errors.Join(packErr, indexErr))
		f.Add(pack, index)
		f.Add(pack[:len(pack)/2], index)
		f.Add(pack, index[:len(index)-60])
	}
	folder := f.TempDir()
	h.must(os.Mkdir(filepath.Join(folder, "pack"), 0o777))
	f.Fuzz(func(t *testing.T, pack, index []byte) {
		path := filepath.Join(folder, "pack", "a")
		err := errors.Join(os.WriteFile(path+".pack", pack, 0o666), os.WriteFile(path+".idx", index, 0o666))
		if err != nil {
			t.Fatal(err)
		}
		store := NewStore([]string{folder})
		defer store.Close()
		for hash, text := range h.versions {
			store.WithPrefix(hash.String()[:5])
			object, err := store.Read(hash)
			if err == nil && string(object.Content) != text {
				t.Errorf("%s reads as %q", hash, object.Content)
			}
		}
	})
}

// FuzzDelta holds that a delta is refused, or builds only from its base and itself.
func FuzzDelta(f *testing.F) {
	f.Add([]byte("abcdef"), []byte("\x06\x05\x91\x01\x03\x02xy"))
	f.Add([]byte("a"), []byte("\x01\xff\xff\xff\xff\x03\x80"))
	f.Fuzz(func(t *testing.T, base, delta []byte) {
		built, _ := applyDelta(base, delta)
		for _, c := range built {
			if bytes.IndexByte(base, c) < 0 && bytes.IndexByte(delta, c) < 0 {
				t.Fatalf("built %q", built)
			}
		}
	})
}
