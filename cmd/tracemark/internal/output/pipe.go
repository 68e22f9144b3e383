package output

import (
	"errors"
	"os"
	"syscall"
)

// writeInto writes to a device or a pipe, such as /dev/null, which is not to be replaced.
func writeInto(path string, content []byte) error {
	// A plain open would wait for ever on a pipe that has no reader.
	probe, err := os.OpenFile(path, os.O_WRONLY|syscall.O_NONBLOCK, 0)
	if errors.Is(err, syscall.ENXIO) {
		return errors.New("nothing reads from it; start its reader first, or give a file")
	}
	if err != nil {
		return cause(err)
	}
	defer probe.Close()
	return cause(os.WriteFile(path, content, 0o600))
}

// readRegular is os.ReadFile, but does not wait on a pipe.
func readRegular(path string) ([]byte, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, errors.New("it is not a regular file")
	}
	content, err := os.ReadFile(path)
	return content, cause(err)
}
