package read

import (
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/finding"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
)

// This file finds what git leaves in the place of a file's own text.

var errPointer = errors.New("it is only a Git LFS pointer")

// isPointer reports whether a text is the stand-in that Git LFS commits for a file.
func isPointer(text string) bool {
	const longest = 1024
	return len(text) < longest && strings.HasPrefix(text, "version https://git-lfs.github.com/spec/") &&
		strings.Contains(text, "\noid ")
}

// isMedia reports whether a file is an image, a recording, a font or a system's own, in which nobody looks for items.
func isMedia(file string) bool {
	return strings.HasPrefix(path.Base(file), ".") || slices.Contains([]string{
		".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".bmp", ".tif", ".tiff", ".ico", ".emf", ".wmf", ".heic",
		".mp4", ".mov", ".webm", ".avi", ".mkv", ".mp3", ".wav", ".ogg", ".woff", ".woff2", ".ttf", ".otf", ".eot",
		".pyc", ".db",
	}, strings.ToLower(path.Ext(file)))
}

// checkConflicts reports the first merge that is left unfinished. An example of one outside every item is none.
func checkConflicts(file *extract.File, text string) {
	if !strings.Contains(text, "<<<<<<<") && !strings.Contains(text, ">>>>>>> ") {
		return
	}
	number := 0
	for line := range strings.Lines(text) {
		number++
		if !strings.HasPrefix(line, "<<<<<<< ") && !strings.HasPrefix(line, ">>>>>>> ") {
			continue
		}
		holds := func(d extract.Declaration) bool { return d.Item.FirstLine <= number && number <= d.Item.LastLine }
		if !extract.Within(file.Examples, number) || slices.ContainsFunc(file.Declarations, holds) {
			file.Findings = append(file.Findings, finding.At(codes.MergeConflict, file.Path, number, "",
				finding.KeyConflict.Say("a merge conflict is left here"), "finish the merge, and remove its markers"))
			return
		}
	}
}
