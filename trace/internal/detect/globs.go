package detect

import (
	"path"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/read"
)

// globsFor returns a few globs that take in the homes and their future neighbours, and none of the rivals.
func globsFor(homes, rivals []*surveyed, scoped bool) []string {
	rivals = slices.DeleteFunc(slices.Clone(rivals), func(file *surveyed) bool { return slices.Contains(homes, file) })
	slices.SortFunc(homes, func(a, b *surveyed) int { return strings.Compare(a.path, b.path) })
	count := func(glob string, files []*surveyed) int {
		globs := globsOf(glob)
		return len(slices.DeleteFunc(slices.Clone(files), func(file *surveyed) bool { return !globs.Match(file.path) }))
	}
	var chosen []string
	for _, home := range homes {
		if globsOf(chosen...).Match(home.path) {
			continue
		}
		best := literal(home.path)
		for i, glob := range widerGlobs(literal(home.path), scoped) {
			if count(glob, rivals) == 0 && (i == 0 || count(glob, homes) > count(best, homes)) {
				best = glob
			}
		}
		chosen = append(chosen, best)
	}
	return chosen
}

// widerGlobs returns globs that match a file, the narrowest first.
func widerGlobs(file string, scoped bool) []string {
	folder, name := path.Dir(file), path.Base(file)
	alike := "*" + extensionOf(file)
	// Beside a delivered file there is as often a list of parts, or its own earlier version.
	if folder == "." || read.IsDelivered(file) {
		return nil
	}
	if scoped {
		return []string{
			path.Join(path.Dir(folder), "*", name),
			path.Join(path.Dir(folder), "*", alike),
			path.Join(path.Dir(path.Dir(folder)), "**", name),
		}
	}
	globs := []string{folder + "/" + alike}
	for above := folder; above != "."; above = path.Dir(above) {
		globs = append(globs, above+"/**/"+alike)
	}
	for part := range strings.SplitSeq(folder, "/") {
		globs = append(globs, "**/"+part+"/**/"+alike)
	}
	return globs
}
