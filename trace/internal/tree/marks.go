package tree

import (
	"crypto/sha256"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// Mark tells whether a path on disk is still what it was. The zero Mark is that of a path with nothing at it.
type Mark struct {
	info    fs.FileInfo
	touched time.Time
	// content is nil unless the file was so new that a further write might leave its time the same.
	content *[sha256.Size]byte
}

// MarkOf follows symlinks.
func MarkOf(path string) Mark {
	// The coarsest file times in use, those of FAT, go in steps of two seconds.
	const tick = 3 * time.Second
	info, err := os.Stat(path)
	if err != nil {
		return Mark{}
	}
	m := Mark{info: info, touched: touchedAt(path)}
	if info.Mode().IsRegular() && time.Since(info.ModTime()).Abs() < tick {
		m.content = contentOf(path, info)
	}
	return m
}

// Holds reports whether the path is as it was marked. What a folder holds does not count.
func (m Mark) Holds(path string) bool {
	now, err := os.Stat(path)
	switch {
	case err != nil || m.info == nil:
		return err != nil && m.info == nil
	case now.Mode() != m.info.Mode():
		return false
	case !now.Mode().IsRegular():
		return true
	}
	return os.SameFile(now, m.info) && now.Size() == m.info.Size() && now.ModTime().Equal(m.info.ModTime()) &&
		touchedAt(path).Equal(m.touched) && (m.content == nil || *m.content == *contentOf(path, now))
}

func contentOf(path string, info fs.FileInfo) *[sha256.Size]byte {
	raw, _ := readWithin(path, info) // What cannot be read here cannot be read by a scan either.
	return new(sha256.Sum256(raw))
}

// StateFiles returns the paths on disk that say what is checked out, staged, tagged and fetched. Some may not exist.
func (r *Repo) StateFiles() []string {
	paths := []string{filepath.Join(r.gitDir, "HEAD"), filepath.Join(r.gitDir, "index")}
	for _, name := range []string{"packed-refs", "shallow", "config"} {
		paths = append(paths, filepath.Join(r.commonDir, name))
	}
	_ = filepath.WalkDir(filepath.Join(r.commonDir, "refs"), func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && !strings.HasSuffix(path, ".lock") {
			paths = append(paths, path)
		}
		return nil
	})
	return paths
}
