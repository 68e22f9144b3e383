package rename

import (
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/read"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
	"github.com/tracemark/tracemark/trace/internal/read/marker"
	"github.com/tracemark/tracemark/trace/internal/repo"
	"github.com/tracemark/tracemark/trace/internal/tree"
)

// This file tells which of several declarations of one ID a line means: the one that its author could see.

// A side is a position among the declarations.
const (
	unknownSide = -1
	renamedSide = 0
)

// sides holds the versions of the repository since the ID was first declared.
type sides struct {
	own       *repo.Repo
	declared  []*trace.Item
	id        string
	documents *read.Documents
	// working is the newest version. Without git it is the only one.
	working  *version
	versions *versions
	byPlace  map[trace.Place]int
}

func newSides(own *repo.Repo, declared []*trace.Item, id string, readsHistory bool) *sides {
	s := &sides{own: own, declared: declared, id: id, byPlace: map[trace.Place]int{}}
	s.documents = read.NewDocuments(own.Config, marker.NewVocabulary(own.Config))
	s.versions = newVersions(own)
	s.working = s.versions.working(readsHistory)
	s.working.count = len(declared)
	s.label()
	return s
}

// label counts the declarations of each version, back to those that have none.
// A lone one that has since been reworded is that of the version after it.
func (s *sides) label() {
	byFile := map[tree.File][]*trace.Item{}
	for todo := []*version{s.working}; len(todo) > 0; todo = todo[1:] {
		for _, parent := range s.versions.parentsOf(todo[0]) {
			isNew := !parent.isCounted
			if isNew {
				s.count(parent, byFile)
			}
			inherits := parent.count == 1 && parent.side == unknownSide && todo[0].side != unknownSide
			if inherits {
				parent.side = todo[0].side
			}
			if parent.count > 0 && (isNew || inherits) {
				todo = append(todo, parent)
			}
		}
	}
}

func (s *sides) count(v *version, byFile map[tree.File][]*trace.Item) {
	var found []*trace.Item
	isRead := map[string]bool{}
	for _, d := range s.declared {
		file := s.versions.fileOf(v, d.Path)
		if isRead[d.Path] || file.Path == "" {
			continue
		}
		isRead[d.Path] = true
		if _, isKnown := byFile[file]; !isKnown {
			byFile[file] = s.declaredIn(file)
		}
		found = append(found, byFile[file]...)
	}
	v.isCounted = true
	v.count = len(found)
	if len(found) == 1 {
		v.side = recognise(s.declared, found[0])
	}
}

// declaredIn passes over what has another form than today's declarations, as a row of an index has.
func (s *sides) declaredIn(file tree.File) []*trace.Item {
	then, err := s.documents.Extract(file.Path, s.versions.text(file))
	if err != nil {
		return nil
	}
	today := s.own.Scanned.File(file.Path).Declarations
	var found []*trace.Item
	for i := range then.Declarations {
		d := &then.Declarations[i]
		isAlike := func(other extract.Declaration) bool {
			side := declarationAt(s.declared, other.Item.Place())
			return side != unknownSide && s.declared[side].Line == other.Item.Line &&
				other.Form == d.Form && other.Tentative == d.Tentative && other.Listed() == d.Listed()
		}
		if ident.Stable(d.Item.ID) == s.id && slices.ContainsFunc(today, isAlike) {
			found = append(found, &d.Item)
		}
	}
	return found
}

// recognise returns the side of the one declaration that has the title, the text or the file of an earlier item.
func recognise(declared []*trace.Item, earlier *trace.Item) int {
	for _, trait := range []func(*trace.Item) string{
		func(item *trace.Item) string { return item.Title },
		func(item *trace.Item) string { return strings.TrimSpace(item.Text) },
		func(item *trace.Item) string { return item.Path },
	} {
		isSame := func(item *trace.Item) bool { return trait(item) != "" && trait(item) == trait(earlier) }
		first := slices.IndexFunc(declared, isSame)
		if first >= 0 && !slices.ContainsFunc(declared[first+1:], isSame) {
			return first
		}
	}
	return unknownSide
}

// of returns the side of a line, or of a file's name if the line is 0.
func (s *sides) of(at trace.Place) int {
	side, isKnown := s.byPlace[at]
	if !isKnown {
		side = declarationAt(s.declared, at)
		if side == unknownSide {
			side = s.byHistory(at)
		}
		s.byPlace[at] = side
	}
	return side
}

// byHistory follows a line back to each version that brought it. All must agree.
func (s *sides) byHistory(at trace.Place) int {
	passage, isUnique := s.passageAt(at)
	if !isUnique {
		return unknownSide
	}
	lacks := func(v *version) bool {
		file := s.versions.fileOf(v, at.Path)
		return file.Path == "" || (passage != "" && !strings.Contains("\n"+s.versions.text(file)+"\n", passage))
	}
	var found []int
	isSeen := map[*version]bool{}
	for todo := []*version{s.working}; len(todo) > 0; todo = todo[1:] {
		v := todo[0]
		if isSeen[v] {
			continue
		}
		isSeen[v] = true
		earlier := slices.DeleteFunc(slices.Clone(s.versions.parentsOf(v)), lacks)
		if len(earlier) == 0 || v.count == 0 {
			found = append(found, s.meantIn(v))
		} else {
			todo = append(todo, earlier...)
		}
	}
	if slices.Min(found) != slices.Max(found) {
		return unknownSide
	}
	return found[0]
}

// passageAt returns a line with as many of those around it as tell it from all others of its file.
// They lead to the item or the test that the line belongs to.
func (s *sides) passageAt(at trace.Place) (passage string, isUnique bool) {
	if at.Line == 0 {
		return "", true
	}
	text, _ := s.own.Files.ReadPath(at.Path) // It was read for the line.
	lines := strings.Split(text, "\n")
	text = "\n" + text + "\n"
	first, last := at.Line, at.Line
	isUpward := s.ownerLine(at) < at.Line
	for last <= len(lines) {
		passage = "\n" + strings.Join(lines[first-1:last], "\n") + "\n"
		isAlone := strings.Index(text, passage) == strings.LastIndex(text, passage)
		// A blank line at the edge would tie the passage to whatever happens to stand beside it.
		if isAlone && lines[first-1] != "" && lines[last-1] != "" {
			return passage, true
		}
		switch {
		case first > 1 && (isUpward || last == len(lines)):
			first--
		case last < len(lines):
			last++
		default:
			return "", false
		}
	}
	return "", false
}

// ownerLine returns the line that declares the item or the test which a line writes a link for, or else that line.
func (s *sides) ownerLine(at trace.Place) int {
	for _, link := range s.own.Graph.Links() {
		if link.Place() != at {
			continue
		}
		for _, end := range []trace.Ref{link.Downstream(), link.Upstream()} {
			owner := s.own.Graph.Item(end)
			if owner.Holds(at) {
				return owner.Line
			}
		}
	}
	return at.Line
}

// meantIn returns the side that a line means if a version brought it.
func (s *sides) meantIn(v *version) int {
	if v.count < 2 {
		return v.side
	}
	// A squash or a rebase leaves one line of commits, of which one brings the second declaration.
	second := v
	for {
		parents := s.versions.parentsOf(second)
		if len(parents) != 1 || len(s.declared) != 2 {
			return unknownSide
		}
		if parents[0].count < 2 {
			break
		}
		second = parents[0]
	}
	first := s.versions.parentsOf(second)[0].side
	if first == unknownSide || (v != second && !v.wasReplayedWith(second)) || s.reworded(v) {
		return unknownSide
	}
	return 1 - first
}

// reworded reports whether a version with one parent took away a line with the ID. A line that it seems to bring may
// then be an older one, which was edited or moved.
func (s *sides) reworded(v *version) bool {
	parent := s.versions.parentsOf(v)[0]
	changed, err := s.versions.changedFiles(parent, v)
	for _, path := range changed {
		now := strings.Split(s.versions.text(s.versions.fileOf(v, path)), "\n")
		for line := range strings.SplitSeq(s.versions.text(s.versions.fileOf(parent, path)), "\n") {
			if strings.Contains(partsKey(line), partsKey(s.id)) && !slices.Contains(now, line) {
				return true
			}
		}
	}
	return err != nil
}
