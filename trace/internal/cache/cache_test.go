package cache

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"
)

// misses asks a shelf for one value, saves it, and reports whether the value had to be worked out.
func misses(t *testing.T, f Folder, name, input string) (missed bool) {
	t.Helper()
	s := Open[string](f, name)
	defer s.Save(func(string) bool { return true })
	got, err := s.Get("value", func() (string, error) { missed = true; return "of " + input, nil }, input)
	if err != nil || got != "of "+input {
		t.Fatalf("got %q, %v", got, err)
	}
	return missed
}

// Verifies: REQ-CACHE
func TestAValueIsKeptForOneInputAndOneBuild(t *testing.T) {
	f := Folder{Path: t.TempDir(), Tool: "1"}
	got := []bool{misses(t, f, "a", "x"), misses(t, f, "a", "x"), misses(t, f, "a", "y"), misses(t, Folder{f.Path, "2"}, "a", "y"), misses(t, Folder{}, "a", "y")}
	if want := []bool{true, false, true, true, true}; !slices.Equal(got, want) {
		t.Errorf("the misses are %v, want %v", got, want)
	}
}

// Verifies: REQ-CACHE
func TestAnyDamagedByteIsAMiss(t *testing.T) {
	f := Folder{Path: t.TempDir(), Tool: "1"}
	misses(t, f, "a", "x")
	file := Open[string](f, "a").file
	whole, _ := os.ReadFile(file)
	for i := range whole {
		flipped := slices.Clone(whole)
		flipped[i] ^= 1
		for _, damaged := range [][]byte{flipped, whole[:i]} {
			if err := os.WriteFile(file, damaged, 0o600); err != nil || !misses(t, f, "a", "x") {
				t.Fatalf("damage at byte %d is not seen: %v", i, err)
			}
		}
	}
	if len(whole) == 0 || misses(t, f, "a", "x") {
		t.Error("the shelf is not written again")
	}
}

// Verifies: REQ-CACHE
func TestAValueThatIsNotAskedForStaysWhileItsNameIsInUse(t *testing.T) {
	f := Folder{Path: t.TempDir(), Tool: "1"}
	run := func(unused string, names ...string) (missed []string) {
		s := Open[string](f, "a")
		for _, name := range names {
			_, _ = s.Get(name, func() (string, error) { missed = append(missed, name); return name, nil })
		}
		s.Save(func(name string) bool { return name != unused })
		return missed
	}
	run("", "kept", "deleted")
	run("deleted", "new")
	if missed := run("", "kept", "deleted", "new"); !slices.Equal(missed, []string{"deleted"}) {
		t.Errorf("the misses are %v", missed)
	}
}

func TestAShelfThatStaysOpenIsWrittenAgainOnceMuchIsNew(t *testing.T) {
	f := Folder{Path: t.TempDir(), Tool: "1"}
	s := Open[int](f, "a")
	var stored []int
	next := 0
	for _, count := range []int{100, 1, 10} {
		for range count {
			next++
			s.Put(fmt.Sprint(next), next)
		}
		s.Save(func(string) bool { return true })
		stored = append(stored, len(Open[int](f, "a").entries))
	}
	if want := []int{100, 100, 111}; !slices.Equal(stored, want) {
		t.Errorf("the file held %v values, want %v", stored, want)
	}
}

func TestTheShelvesUsedLongestAgoGoFirst(t *testing.T) {
	f := Folder{Path: t.TempDir(), Tool: "1"}
	var size int64
	for i, name := range []string{"a", "b", "c"} {
		misses(t, f, name, "x")
		file := Open[string](f, name).file
		info, err := os.Stat(file)
		if err != nil || os.Chtimes(file, time.Time{}, time.Unix(int64(i+1), 0)) != nil {
			t.Fatal(err)
		}
		size = info.Size()
	}
	other := filepath.Join(f.Path, "notes.txt")
	if err := os.WriteFile(other, make([]byte, 10*size), 0o600); err != nil {
		t.Fatal(err)
	}
	misses(t, f, "a", "x")
	f.trim(2 * size)
	if _, err := os.Stat(other); err != nil || misses(t, f, "a", "x") || misses(t, f, "c", "x") || !misses(t, f, "b", "x") {
		t.Errorf("the wrong files were removed: %v", err)
	}
}
