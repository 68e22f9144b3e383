//go:build unix

package tree

import (
	"time"

	"golang.org/x/sys/unix"
)

// touchedAt returns a file's status change time, which unlike its modification time cannot be set back. It is zero if unknown.
func touchedAt(path string) time.Time {
	var status unix.Stat_t
	if unix.Stat(path, &status) != nil {
		return time.Time{}
	}
	return time.Unix(status.Ctim.Unix())
}
