//go:build !unix

package tree

import (
	"os"
	"time"
)

// stampOf follows symlinks.
func stampOf(path string) stamp {
	info, err := os.Stat(path)
	if err != nil {
		return stamp{}
	}
	s := stamp{exists: true, mode: uint64(info.Mode()), isRegular: info.Mode().IsRegular()}
	if s.isRegular {
		s.size = info.Size()
		s.modified = info.ModTime().UnixNano()
	}
	return s
}

func touchedAt(string) time.Time { return time.Time{} }
