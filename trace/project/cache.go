package project

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"

	"github.com/tracemark/tracemark/trace/internal/cache"
	"github.com/tracemark/tracemark/trace/internal/tree"
)

// cacheAt returns no cache for a folder inside the repository, since reading never writes there.
func (l *location) cacheAt(folder string) cache.Folder {
	// Builds from a checkout can share a version, so the program's file tells them apart.
	program, _ := os.Executable()
	info, err := os.Stat(program)
	if err != nil || !filepath.IsAbs(folder) || isBelow(cmp.Or(tree.FindTop(l.root), l.root), realPath(folder)) {
		return cache.Folder{}
	}
	return cache.Folder{Path: folder, Tool: fmt.Sprint(Version(), info.Size(), info.ModTime().UnixNano())}
}
