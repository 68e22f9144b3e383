package change

import (
	"slices"

	"github.com/tracemark/tracemark/trace/internal/syntax"
)

// Unread sorts the changed source files whose code is not wholly known by the cause.
type Unread struct {
	NoParser, Unreadable, Damaged []string
	// Broken holds those that the change itself keeps from being parsed.
	Broken []string
}

// Unread returns the changed source files that were not parsed, or only in part, on a side that has them.
func (d *Diff) Unread() (u Unread) {
	for _, f := range d.Files {
		onASide := func(test func(v view, path string) bool) bool {
			return slices.ContainsFunc(d.views(), func(v view) bool { return v.pathOf(f) != "" && test(v, v.pathOf(f)) })
		}
		switch {
		case !d.isSource(f):
		case d.breaks(f):
			u.Broken = append(u.Broken, f.Path)
		case onASide(func(v view, path string) bool { return v.Code.Units[path] == nil }):
			u.NoParser = append(u.NoParser, f.Path)
		case onASide(func(v view, path string) bool { return v.unit(path) == nil }):
			u.Unreadable = append(u.Unreadable, f.Path)
		case onASide(func(v view, path string) bool { return v.unit(path).Damaged }):
			u.Damaged = append(u.Damaged, f.Path)
		}
	}
	return u
}

// breaks reports whether a file parsed at the base and no longer does. Where the parser cannot tell
// (a new file, one that it never understood, C with its macros), only a new merge conflict counts.
func (d *Diff) breaks(f *File) bool {
	old, now := d.Before.unit(f.old), d.After.unit(f.now)
	switch {
	case f.now == "", now != nil && !now.Damaged && !now.Language().Text.Macros:
		return false
	case now != nil && now.Damaged && old != nil && !old.Damaged:
		return true
	}
	return d.After.hasConflict(f.now) && !d.Before.hasConflict(f.old)
}

func (s Side) hasConflict(path string) bool {
	file, found := s.Files.Find(path)
	if !found {
		return false
	}
	text, _ := s.Files.ReadText(file) // One that cannot be read is reported as that.
	return syntax.HasConflict(text)
}
