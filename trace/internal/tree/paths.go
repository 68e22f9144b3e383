package tree

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// OpenFolder returns the absolute path of a folder, without symlinks.
func OpenFolder(dir string) (string, error) {
	folder, err := filepath.Abs(dir)
	if err == nil {
		folder, err = filepath.EvalSymlinks(folder)
	}
	if info, statErr := os.Stat(folder); err != nil || statErr != nil || !info.IsDir() {
		return "", fmt.Errorf("%s is not a folder that can be opened", dir)
	}
	return folder, nil
}

// Join resolves a path that may be relative to a folder.
func Join(folder, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(folder, filepath.FromSlash(path))
}

// withSeparator returns a folder's path as the paths below it start.
func withSeparator(folder string) string {
	const separator = string(filepath.Separator)
	return strings.TrimSuffix(folder, separator) + separator
}

// RealPath follows the symlinks in as much of a path as exists.
func RealPath(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	if filepath.Dir(path) == path {
		return path
	}
	return filepath.Join(RealPath(filepath.Dir(path)), filepath.Base(path))
}

// IsBelow reports whether a real path lies in or below a folder that exists.
func IsBelow(folder, path string) bool {
	folder, err := filepath.EvalSymlinks(folder)
	if err != nil {
		return false
	}
	relative, err := filepath.Rel(folder, path)
	return err == nil && filepath.IsLocal(relative)
}

// LeadsOut reports whether a file exists, and lies in none of the folders once its symlinks are followed.
func LeadsOut(path string, folders ...string) bool {
	resolved, err := filepath.EvalSymlinks(path)
	return err == nil && !slices.ContainsFunc(folders, func(folder string) bool { return IsBelow(folder, resolved) })
}

// ShownPath names a file from a root or, if it is outside, by its name alone: the rest belongs to one machine.
func ShownPath(root, path string) string {
	if relative, err := filepath.Rel(root, path); err == nil && filepath.IsLocal(relative) {
		return filepath.ToSlash(relative)
	}
	return filepath.Base(path)
}
