//go:build unix

package tree

import (
	"os"
	"syscall"
)

// waitOnReads undoes O_NONBLOCK, which was for the opening alone.
func waitOnReads(file *os.File) error { return syscall.SetNonblock(int(file.Fd()), false) }
