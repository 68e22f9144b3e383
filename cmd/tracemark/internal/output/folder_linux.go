package output

import (
	"errors"
	"io/fs"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

func hostDisk() disk { return disk{exchange: exchange, duplicate: duplicate} }

func exchange(a, b string) error {
	return unix.Renameat2(unix.AT_FDCWD, a, unix.AT_FDCWD, b, unix.RENAME_EXCHANGE)
}

// duplicate refuses a folder whose like it cannot make, or could not remove again.
func duplicate(from, to string, info fs.FileInfo) error {
	if !info.IsDir() {
		return os.Link(from, to)
	}
	owner, isKnown := info.Sys().(*syscall.Stat_t)
	if !isKnown || info.Mode().Perm()&0o700 != 0o700 {
		return errors.ErrUnsupported
	}
	if err := os.Mkdir(to, 0o700); err != nil {
		return err
	}
	return errors.Join(os.Chown(to, int(owner.Uid), int(owner.Gid)), os.Chmod(to, info.Mode()))
}
