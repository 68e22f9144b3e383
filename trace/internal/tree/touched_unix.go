//go:build unix

package tree

import (
	"time"

	"golang.org/x/sys/unix"
)

// stampOf follows symlinks.
func stampOf(path string) stamp {
	var status unix.Stat_t
	if unix.Stat(path, &status) != nil {
		return stamp{}
	}
	s := stamp{exists: true, mode: uint64(status.Mode), inode: status.Ino}
	if status.Mode&unix.S_IFMT == unix.S_IFREG {
		s.isRegular = true
		s.size = status.Size
		s.modified = status.Mtim.Nano()
		s.touched = status.Ctim.Nano()
	}
	return s
}

// touchedAt returns a file's status change time, which unlike its modification time cannot be set back.
// It is zero if unknown.
func touchedAt(path string) time.Time {
	if s := stampOf(path); s.isRegular {
		return time.Unix(0, s.touched)
	}
	return time.Time{}
}
